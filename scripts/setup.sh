# shellcheck shell=bash disable=SC2034,SC2154
# The launcher's set-up: the conda environment and the build. It reads $root, and sets $state, $env, $build and
# $classpath. Each step writes its mark last, so a step that was cut short is done again.

state=$root/.fallow
if [[ ! -w $root && ! -d $state/builds ]]; then
  state=${XDG_CACHE_HOME:-$HOME/.cache}/fallow/$(cksum <<<"$root" | cut -d ' ' -f 1)
fi
env=$state/env
jit_options=
modules=(core networks signals dl4j workbench)

# On Linux the JVM can name files with accents only under a UTF-8 locale that is installed. This one always is.
[[ $OSTYPE == linux* ]] && export LC_ALL=C.UTF-8

say() {
  printf 'fallow: %s\n' "$@" >&2
}

fail() {
  say "$@"
  exit 1
}

# Runs a command while no other launcher sets up. The lock is a link that names its holder.
locked() {
  local lock=$state/lock holder tries=5 told=false
  mkdir -p "$state" 2>/dev/null || true
  until ln -s "$HOSTNAME:$$" "$lock" 2>/dev/null; do
    if ! holder=$(readlink "$lock"); then
      # Either the holder has just left, or no link can be made here.
      ((--tries)) || fail "set-up is needed, but $state cannot be written"
    elif [[ $holder == "$HOSTNAME":* ]] && ! kill -0 "${holder##*:}" 2>/dev/null; then
      [[ $(readlink "$lock") == "$holder" ]] && rm -f "$lock"
    else
      $told || say "waiting for the set-up by process $holder (if there is none, delete $lock)"
      told=true
      sleep 0.3
    fi
  done
  trap 'rm -f "$state/lock"' EXIT
  "$@"
  rm -f "$lock"
  trap - EXIT
}

conda_tool() {
  type -P micromamba || type -P mamba || type -P conda
}

# An environment holds its own path, so one that has moved is stale. A link to your own is taken as it is.
env_is_current() {
  [[ -L $1 ]] || { [[ -f $1/fallow-made-from && $(<"$1/fallow-made-from") == "$1 $(<"$2")" ]]; }
}

create_env() {
  env_is_current "$1" "$2" && return
  local tool packages
  tool=$(conda_tool) || fail "$1 needs micromamba, mamba or conda on PATH"
  say "creating $1 with ${tool##*/}; this happens once and takes a few minutes"
  read -r -d '' -a packages < <(sed -n '/^dependencies:/,$s/^ *- *\([^ #]*\).*/\1/p' "$2") || true
  rm -rf "$1"
  "$tool" create --yes --quiet --prefix "$1" --override-channels --channel conda-forge "${packages[@]}" >&2 </dev/null ||
    fail "${tool##*/} could not create $1; the same command tries again"
  printf '%s %s' "$1" "$(<"$2")" >"$1/fallow-made-from"
}

need_env() {
  env_is_current "$1" "$2" || locked create_env "$1" "$2"
}

has_env() {
  env_is_current "$env" "$root/environment.yml" || conda_tool >/dev/null
}

need_java() {
  if has_env; then
    need_env "$env" "$root/environment.yml"
    export JAVA_HOME=$env/lib/jvm PATH=$env/lib/jvm/bin:$env/bin:$PATH
    jit_options=$root/scripts/jit.options
  elif ! type -P java >/dev/null; then
    fail 'found neither a conda tool nor Java.' 'Install micromamba, mamba or conda, or else a JDK (17 or later) and Maven.'
  fi
}

need_jupyter() {
  has_env || fail "$1 needs Jupyter, which Fallow installs with a conda tool, and none is on PATH." \
    'Install micromamba, mamba or conda (Miniforge has the last two), then run this again.'
  need_java
  export JUPYTER_PATH=$root/jupyter${JUPYTER_PATH:+:$JUPYTER_PATH} JUPYTER_PREFER_ENV_PATH=1 PYTHONNOUSERSITE=1
  export JUPYTER_CONFIG_PATH=$root/jupyter/config
  unset PYTHONPATH PYTHONHOME
}

# The Python package has an environment of its own, and runs from its sources on the current build.
need_python() {
  python=${FALLOW_PYTHON:-$state/python/bin/python}
  [[ -n ${FALLOW_PYTHON:-} ]] || need_env "$state/python" "$root/lib/python/environment.yml"
  local callers_path=$PATH
  need_java
  need_build core
  PATH=$callers_path
  export FALLOW_LIBRARY=$build PYTHONPATH=$root/lib/python/src${PYTHONPATH:+:$PYTHONPATH}
}

need_sources() {
  [[ -f $root/pom.xml ]] || fail "$1 needs a checkout of the sources, and this is a release"
}

maven() {
  type -P mvn >/dev/null || fail 'found neither a conda tool nor Maven.' 'Install micromamba, mamba or conda, or else Maven.'
  local store trust=
  # Conda's JDK does not know the certificates that this system trusts, such as a proxy's.
  for store in /etc/ssl/certs/java/cacerts /etc/pki/java/cacerts; do
    [[ -f $store ]] && trust=-Djavax.net.ssl.trustStore=$store
  done
  MAVEN_OPTS="$trust -Dsun.misc.unsafe.memory.access=allow ${MAVEN_OPTS:-}" mvn --batch-mode --no-transfer-progress "$@" </dev/null
}

# Whether the build that the file $state/$1 names is whole, and later than every source.
build_is_current() {
  local name
  [[ -f $state/$1 ]] && read -r name <"$state/$1" && [[ -f $state/builds/$name/jars/fallow-core.jar ]] || return 1
  [[ -f $root/pom.xml ]] || return 0
  [[ -z $(find "$root"/{pom.xml,jvm.options} "$root"/lib/{core,networks,signals,dl4j,workbench,"$1"}/{pom.xml,src/main} "$root"/data/{published,weights} \
    -newer "$state/$1" -print -quit 2>/dev/null) ]]
}

need_build() {
  build_is_current "$1" || {
    # shellcheck source=scripts/build.sh
    . "$root/scripts/build.sh"
    locked make_build "$1"
  }
  use_build "$state/builds/$(<"$state/$1")"
}

# Adds the kernel to the build in use. Maven cannot compile it, since IJava comes from conda alone.
need_kernel() {
  kernel_is_current || locked compile_kernel
  classpath=$(with_ijava):$build/kernel.jar
}

# IJava comes after Fallow's libraries, because it holds old copies of some. It fails where there is no IJava.
with_ijava() {
  local ijava=("$env"/share/jupyter/kernels/java/ijava-*.jar)
  [[ -f ${ijava[0]} ]] && echo "$classpath:${ijava[0]}"
}

kernel_is_current() {
  [[ -f $build/kernel.jar && -z $(find "$root/jupyter/kernel/src" -newer "$build/kernel.jar" -print -quit) ]]
}

compile_kernel() {
  kernel_is_current && return
  # The JVM would neither use nor replace an archive of the old jar's classes.
  rm -f "$build/kernel.jsa"
  {
    javac -J-XX:TieredStopAtLevel=1 -J-XX:+UseSerialGC -proc:none -cp "$(with_ijava)" -d "$build/kernel" "$root"/jupyter/kernel/src/main/java/fallow/kernel/*.java &&
      jar --create --file "$build/kernel.part" --manifest "$root/jupyter/kernel/manifest.txt" -C "$build/kernel" . &&
      mv "$build/kernel.part" "$build/kernel.jar"
  } >&2 || fail 'the kernel could not be compiled'
}

use_build() {
  build=$1
  classpath="$build/jars/*"
}
