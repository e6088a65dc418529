# shellcheck shell=bash disable=SC2154
# ./fallow release [DIR]: an archive that runs without the sources. It holds this platform's native libraries.

[[ $# -le 1 && ${1:-} != -* ]] || fail 'release takes only the folder to write the archive into (default: target/)'
out=${1:-$root/target}
git -C "$root" rev-parse 2>/dev/null || fail 'release needs a Git checkout'
need_build core

version=$("$root/fallow" --version)
name=fallow-${version##* }
archive=$out/$name-$(uname -sm | tr 'A-Z ' 'a-z-').tar.gz
stage=$(mktemp -d)
trap 'rm -rf "$stage" "$archive.part"' EXIT

mkdir -p "$out" "$stage/$name/lib"
cp -R "$build"/{sources.jar,networks-libraries.txt,jars} "$stage/$name/lib"
# Only what Git tracks, so that a user's own notebooks and recordings stay at home.
git -C "$root" ls-files -z fallow jvm.options environment.yml scripts/{setup.sh,build.sh,jit.options} jupyter notebooks data docs \
  lib/python README.md CHANGELOG.md LICENSE | tar -C "$root" --null -T - -cf - | tar -C "$stage/$name" -xf -
tar -C "$stage" -cf - "$name" | gzip -1 >"$archive.part"
mv "$archive.part" "$archive"
echo "$archive"
