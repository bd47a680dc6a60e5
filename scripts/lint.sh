#!/usr/bin/env bash
# Installs what is missing, and runs every linter and the Python type checker.
set -euo pipefail
# shellcheck source=scripts/build.sh
source "$(dirname "${BASH_SOURCE[0]}")/build.sh"
cd "$root"

need_build_packages git clang-format-19 clang-tidy-22 shellcheck flake8 mypy \
  libgtest-dev libgmock-dev librapidcheck-dev libbenchmark-dev

# The corpus and the examples imitate contestants' programs, so their mistakes are intended.
own() { git ls-files -z -- "$@" ':!bench/corpus' ':!examples' ':!fuzz/corpus'; }

echo "clang-format" >&2
own '*.cpp' '*.c' '*.h' '*.java' | xargs -0 clang-format-19 --dry-run -Werror
echo "shellcheck" >&2
own '*.sh' .ci/run | xargs -0 shellcheck -x
echo "flake8" >&2
own '*.py' | xargs -0 flake8
echo "mypy" >&2
own '*.py' ':!tests' | xargs -0 mypy --strict --scripts-are-modules
echo "actionlint" >&2
scripts/lint-workflows.sh

echo "clang-tidy" >&2
build=$build/lint
configure -DBUILD_TESTING=ON -DREFUTE_BENCHMARKS=ON
# The units are those of the build, so each is a folder's files together.
run-clang-tidy-22 -p "$build" -j "$(nproc)" -quiet -config-file .clang-tidy \
  -extra-arg=-Wno-unknown-warning-option '^(?!.*/embedded_)' >"$build/findings.log" 2>&1 || {
  cat "$build/findings.log" >&2
  exit 1
}
