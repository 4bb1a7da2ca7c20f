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
      - uses: actions/setup-node@v4
        with:
          node-version: 22
      - uses: actions/cache@v4
        with:
          path: |
            ~/.cache/oddsmith
            ~/.cache/trunk
            ~/.cargo/registry
            target
          key: test-${{ hashFiles('Cargo.lock', 'crate/xtask/src/tools.rs') }}
          restore-keys: test-
      # A newer clippy brings new warnings, and warnings are denied.
      - run: rustup toolchain install 1.96.0 --component clippy,rustfmt && rustup default 1.96.0
      - run: cargo xtask test
      - uses: actions/upload-artifact@v4
        if: failure()
        with:
          name: test-results
          path: test-results
