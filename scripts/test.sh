# shellcheck shell=bash disable=SC2154
# ./fallow test: the formatter, the linters, all tests, and a short run of each notebook.

[[ $* == '' || $* == --spark ]] ||
  fail 'test runs all tests and linters, and each notebook briefly.' 'Its one flag, --spark, also downloads and tests Spark.'
cd "$root" || exit

say 'Java: format, lint and tests'
profiles=bench
[[ $* == --spark ]] && profiles+=,spark
# The linters need a later JDK than the library does.
has_env && profiles+=,lint,kernel
# Classes that were compiled without the linters would be taken as checked.
rm -rf {lib/*,jupyter/kernel}/target/{classes,test-classes}
maven "-P$profiles" spotless:check verify

if ! has_env; then
  say 'the Java tests passed. The rest needs micromamba, mamba or conda on PATH.'
  exit
fi

say 'shell and Python: lint'
shellcheck --external-sources fallow .ci/run scripts/*.sh
ruff check --quiet .
ruff format --check --quiet .
mypy --no-error-summary
need_env "$state/python" lib/python/environment.yml
(cd lib/python && mypy --no-error-summary --cache-dir "$state/mypy" --python-executable "$state/python/bin/python")

say 'the Python package'
./fallow python -B -m pytest -q -rs -p no:cacheprovider lib/python/tests

say 'notebooks: a short run of each'
./fallow render --quick --out "$state/quick-pages"

say 'launcher, kernel and browser'
python -B -m pytest -q -rs -p no:cacheprovider tests
