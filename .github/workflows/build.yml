# Builds, tests and packs each system with the project's own targets. `make lint-workflow` checks this file.
name: build

on:
  push:
    branches: [main]
    tags: ['v*']
  pull_request:

permissions:
  contents: read

jobs:
  linux:
    name: ${{ matrix.name }}
    runs-on: ubuntu-latest
    # The targets install their tools by Debian 12's names.
    container: rust:1-bookworm
    strategy:
      fail-fast: false
      matrix:
        include:
          - name: checks
            command: .ci/run
          - name: packages
            command: make test-targets test-packages
    steps:
      - uses: actions/checkout@v4
      - uses: mamba-org/setup-micromamba@v2
        with:
          micromamba-binary-path: /usr/local/bin/micromamba
          init-shell: none
      - run: git config --global --add safe.directory "$GITHUB_WORKSPACE"
      - run: rustup component add clippy rustfmt
      - run: ${{ matrix.command }}
      - if: matrix.name == 'packages'
        uses: actions/upload-artifact@v4
        with:
          name: built-on-linux
          path: dist

  native:
    strategy:
      fail-fast: false
      matrix:
        os: [windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    defaults:
      run:
        shell: bash
    steps:
      # The tests count the bytes of their fixtures.
      - run: git config --global core.autocrlf false
      - uses: actions/checkout@v4
      - run: cmake -S . -B build/native
      - run: cmake --build build/native --config Release
      - run: cmake --install build/native --config Release --prefix build/prefix
      - run: cmake -S tests/c -B build/tests -DCMAKE_PREFIX_PATH="$GITHUB_WORKSPACE/build/prefix"
      - run: cmake --build build/tests --config Release
      - run: ctest --test-dir build/tests --build-config Release --output-on-failure
      - run: cmake --build build/native --config Release --target package
      - uses: actions/upload-artifact@v4
        with:
          name: built-on-${{ matrix.os }}
          path: |
            build/native/shoshi-*.zip
            build/native/shoshi-*.tar.gz
