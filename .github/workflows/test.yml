name: Test

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-latest
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v4
        with:
          # `cargo install --git` is tested on this checkout, and cannot read a shallow one.
          fetch-depth: 0
      - uses: ./.github/actions/tools
      - run: cargo xtask test
      - uses: actions/upload-artifact@v4
        if: failure()
        with:
          name: test-results
          path: test-results
