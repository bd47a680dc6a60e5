# shellcheck shell=bash
# Sourced by the other scripts: sets $root and $build, and builds there.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
build=${REFUTE_BUILD:-$root/build}
# shellcheck source=scripts/deps.sh
source "$root/scripts/deps.sh"

# Shows a command's output only if it fails.
quietly() {
  local output
  output=$("$@" 2>&1) || {
    echo "$output" >&2
    return 2
  }
}

# configure [CMAKE_OPTION...]
configure() {
  quietly cmake -S "$root" -B "$build" "$@"
}

# compile [TARGET]
compile() {
  mkdir -p "$build"
  quietly flock "$build" cmake --build "$build" -j "$(nproc)" --target "${1:-all}"
}
