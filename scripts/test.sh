# shellcheck shell=bash disable=SC2154
# ./fallow test: the formatter, the linters, all tests, and a short run of each notebook. Or one stage of that.

# Two run at a time. The longest comes first, and the notebooks last, since they alone can keep both cores busy.
stages=(java scripts jupyter launcher python notebooks)
launcher_tests=(tests/test_{launcher,release}.py)

# Formats, lints and tests the modules that Maven's further arguments choose, or else all.
test_java() {
  local profiles=bench${spark:+,spark} jit=
  # The linters and the compiler's flags need a later JDK than the library does.
  has_env && profiles+=,lint,kernel jit="\"@$jit_options\""
  maven "-P$profiles" "-Djit.options=$jit" "$@" spotless:check verify
}

# Classes that were compiled without the linters would be taken as checked.
forget_classes() {
  local folder
  for folder; do
    rm -rf "$folder"/target/{classes,test-classes}
  done
}

# The modules below it are built, and their tests left out.
test_module() {
  forget_classes "lib/$1"
  test_java --projects "lib/$1" --also-make -Dsurefire.failIfNoSpecifiedTests=false \
    "-Dtest=$(cd "lib/$1/src/test/java" && find fallow -name '*Test.java' | tr '\n' ,)"
}

lint_scripts() {
  shellcheck --external-sources fallow .ci/run scripts/*.sh
  ruff check --quiet .
  ruff format --check --quiet .
  mypy --no-error-summary
  need_env "$state/python" lib/python/environment.yml
  (cd lib/python && mypy --no-error-summary --cache-dir "$state/mypy" --python-executable "$state/python/bin/python")
}

run_stage() {
  local pytest=(-B -m pytest -q -rs -p no:cacheprovider --durations 5)
  case $1 in
    core | networks | signals | dl4j | workbench) test_module "$1" ;;
    spark) spark=true test_module spark ;;
    java) forget_classes lib/* jupyter/kernel && test_java ;;
    build) need_build core ;;
    scripts) lint_scripts ;;
    python) ./fallow python "${pytest[@]}" lib/python/tests ;;
    notebooks) ./fallow render --quick --out "$state/quick-pages" ;;
    launcher) python "${pytest[@]}" "${launcher_tests[@]}" ;;
    jupyter) python "${pytest[@]}" tests "${launcher_tests[@]/#/--ignore=}" ;;
    *) fail "test has no stage called $1." "Give a module (${modules[*]} spark), one of ${stages[*]}, or nothing." ;;
  esac
}

# Holds a stage's output back until it ends, so that the lines of two stages do not mix.
report_stage() {
  local log=$logs/$1.log verdict=passed TIMEFORMAT='%0R s, with %0U+%0S s of CPU'
  { time ./fallow test ${spark:+--spark} "$1" >"$log" 2>&1 || verdict=FAILED; } 2>"$log.time"
  cat "$log"
  printf 'fallow: %-9s %s in %s\n' "$1" "$verdict" "$(<"$log.time")" | tee -a "$logs/summary"
  [[ $verdict == passed ]]
}

# Unlike &, xargs leaves Ctrl-C to the stages.
side_by_side() {
  say "testing $*"
  printf '%s\n' "$@" | xargs -n 1 -P 2 bash -c "report_stage \$1" bash
}

test_all() {
  local status=0
  export logs=$state/test-logs spark
  export -f report_stage
  rm -rf "$logs" && mkdir "$logs"
  echo "fallow: the conda environment took $SECONDS s" >"$logs/summary"
  { side_by_side build && side_by_side "${stages[@]}"; } || status=1
  say "testing took $SECONDS s, and $logs has the output of each stage"
  cat "$logs/summary" >&2
  return $status
}

spark=
[[ ${1:-} == --spark ]] && spark=true && shift
[[ $# -le 1 && ${1:-} != -* ]] || fail 'Usage: ./fallow test [--spark] [STAGE]' \
  "It runs all tests and linters, or those of one module (${modules[*]} spark)" \
  "or other stage (${stages[*]}). --spark also downloads and tests Spark."
cd "$root" || exit

if [[ $# == 1 ]]; then
  run_stage "$1"
elif has_env; then
  test_all
else
  run_stage java
  say 'the Java tests passed. The rest needs micromamba, mamba or conda on PATH.'
fi
