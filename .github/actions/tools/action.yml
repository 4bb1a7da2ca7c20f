name: Tools
description: Node.js, Rust, and a cache of what `cargo xtask` installs and builds

runs:
  using: composite
  steps:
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
        key: ${{ github.job }}-${{ hashFiles('Cargo.lock', 'crate/xtask/src/tools.rs') }}
        restore-keys: ${{ github.job }}-
    # A newer clippy brings new warnings, and warnings are denied.
    - run: rustup toolchain install 1.96.0 --component clippy,rustfmt && rustup default 1.96.0
      shell: bash
