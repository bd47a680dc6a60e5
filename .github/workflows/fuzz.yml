# A short run on each pull request, and a long one each night that keeps what it learns.
name: fuzz
on:
  pull_request:
  schedule:
    - cron: "17 2 * * *"
  workflow_dispatch:
permissions:
  contents: read
jobs:
  fuzz:
    runs-on: ubuntu-24.04
    container: debian:12
    timeout-minutes: 300
    env:
      SECONDS_EACH: ${{ github.event_name == 'pull_request' && 30 || 1800 }}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/cache/restore@v4
        with:
          path: build-fuzz/corpus
          key: corpus-${{ github.run_id }}-${{ github.run_attempt }}
          restore-keys: corpus-
      - run: scripts/fuzz.sh "$SECONDS_EACH"
      - uses: actions/cache/save@v4
        if: always() && github.event_name != 'pull_request'
        with:
          path: build-fuzz/corpus
          key: corpus-${{ github.run_id }}-${{ github.run_attempt }}
      - uses: actions/upload-artifact@v4
        if: failure()
        with:
          name: findings
          path: |
            build-fuzz/findings
            build-fuzz/logs/*.log
  # Whether the fuzzers still bite, and the corpora still cover the solvers.
  strength:
    if: github.event_name != 'pull_request'
    runs-on: ubuntu-24.04
    container: debian:12
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v4
      - run: scripts/fuzz-coverage.sh
      - run: scripts/plant-faults.py
