#!/usr/bin/env bash
# Checks the GitHub Actions workflows with actionlint, which Debian 12 does not package.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."

prefix=$PWD/.cache/actionlint
PATH=$PATH:$prefix/bin
if ! command -v actionlint >/dev/null; then
  if ! command -v micromamba >/dev/null; then
    echo "Skipping the workflows: install actionlint, or micromamba to get it from conda-forge." >&2
    exit 0
  fi
  echo "Installing: actionlint, in $prefix" >&2
  micromamba create --quiet --yes --prefix "$prefix" --channel conda-forge actionlint >&2
fi
actionlint .github/workflows/*.yml
