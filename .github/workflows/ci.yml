name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  check:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    strategy:
      fail-fast: false
      matrix:
        node: [20, 24]
    # Debian, whose packages .ci/run installs.
    container: node:${{ matrix.node }}-bookworm
    steps:
      - uses: actions/checkout@v4
      - run: bash .ci/run
        env:
          # The reference sets are other projects' data, kept outside this repository. The tests that
          # read them do not run here, and the log names each. Any other skip fails.
          MAY_SKIP: "^the reference set .* is not beside this checkout$"
