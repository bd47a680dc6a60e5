#!/usr/bin/env bash
# Installs what is missing, builds everything and runs the tests. Arguments go to ctest.
set -euo pipefail
# shellcheck source=scripts/build.sh
source "$(dirname "${BASH_SOURCE[0]}")/build.sh"

frameworks=(libgtest-dev libgmock-dev librapidcheck-dev)
toolchains=(valgrind pypy3 default-jdk-headless kotlin mono-mcs libmono-system-numerics4.0-cil golang-go)
command -v node >/dev/null || toolchains+=(nodejs)
command -v rustc >/dev/null || toolchains+=(rustc)
cluster=(parallel openssh-server openssh-client)
shipping=(chromium zsh groff-base strace file dpkg-dev)
need_build_packages "${frameworks[@]}" "${toolchains[@]}" "${cluster[@]}" "${shipping[@]}"

echo "Building in $build" >&2
configure -DBUILD_TESTING=ON -DREFUTE_WERROR=ON
compile all
ctest --test-dir "$build" -j "$(nproc)" --output-on-failure --no-tests=error "$@"
