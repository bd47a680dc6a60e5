#!/usr/bin/env bash
# Installs what is missing, builds refute, and runs it with these arguments.
set -euo pipefail
# shellcheck source=scripts/build.sh
source "$(dirname "${BASH_SOURCE[0]}")/build.sh"

# shellcheck disable=SC2119 # nothing beyond what the build needs
need_build_packages
[[ -f $build/CMakeCache.txt ]] || configure -DBUILD_TESTING=OFF
[[ -x $build/refute ]] || echo "Building refute in $build; the first time takes a few minutes." >&2
compile refute
REFUTE_COMMAND=$0 exec "$build/refute" "$@"
