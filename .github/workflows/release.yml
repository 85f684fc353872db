# Builds, tests and packages Pitcrew and its Python wheel on each system.
name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  program:
    strategy:
      fail-fast: false
      matrix:
        system: [ubuntu-24.04, macos-15, windows-2025]
    runs-on: ${{ matrix.system }}
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v7
      - name: Install Rust
        run: rustup toolchain install 1.95 --profile minimal && rustup default 1.95
      - name: Install ffmpeg
        if: runner.os != 'Linux'
        run: ${{ runner.os == 'macOS' && 'brew install ffmpeg' || 'choco install ffmpeg' }}
      - name: Package
        run: scripts/release
      - uses: actions/upload-artifact@v7
        with:
          name: pitcrew-${{ matrix.system }}
          path: target/dist/*.tar.gz
      - name: Test
        if: runner.os == 'Linux'
        run: scripts/test
      - name: Test all that needs no OpenCASCADE
        if: runner.os != 'Linux'
        run: "scripts/test --no-fail-fast -- --skip step:: --skip the_doctor"

  wheel:
    strategy:
      fail-fast: false
      matrix:
        system: [ubuntu-24.04, macos-15, windows-2025]
    runs-on: ${{ matrix.system }}
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"
      - uses: PyO3/maturin-action@v1
        with:
          working-directory: python
          rust-toolchain: "1.95"
          manylinux: auto
          args: --release --locked --out dist
      - name: Test
        working-directory: python
        run: |
          pip install -r requirements.txt dist/*.whl
          pytest tests
      - uses: actions/upload-artifact@v7
        with:
          name: wheel-${{ matrix.system }}
          path: python/dist
