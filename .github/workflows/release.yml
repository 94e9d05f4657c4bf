name: Release

on:
  release:
    types: [published]
  workflow_dispatch:

permissions:
  contents: write

jobs:
  download:
    strategy:
      fail-fast: false
      matrix:
        include:
          # A Linux build needs a C library at least as new as the one that it was built with.
          - os: ubuntu-22.04
            program: musterfield
          - os: windows-latest
            program: musterfield-cli.exe
          - os: macos-latest
            program: Musterfield.app/Contents/MacOS/musterfield-cli
    runs-on: ${{ matrix.os }}
    timeout-minutes: 30
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: astral-sh/setup-uv@v7
        with:
          python-version: "3.11"
      - name: Build
        run: uv run --isolated --no-project --with-requirements .ci/release/requirements.txt .ci/release/build.py --archive
      - name: Try it
        run: bash .ci/release/try-download "dist/Musterfield/${{ matrix.program }}"
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.os }}
          path: dist/Musterfield-*
      - name: Attach it to the release
        if: github.event_name == 'release'
        env:
          GH_TOKEN: ${{ github.token }}
          TAG: ${{ github.event.release.tag_name }}
        run: gh release upload "$TAG" dist/Musterfield-* --clobber --repo "$GITHUB_REPOSITORY"
