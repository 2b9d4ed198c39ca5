# Attaches the one-file page and the npm package to a release, once every test has passed.
name: Release

on:
  release:
    types: [published]

permissions:
  contents: read

jobs:
  build:
    runs-on: ubuntu-24.04
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: ./.github/actions/test
      - run: |
          mkdir build/release
          npm pack --pack-destination build/release
          cp dist/phylodpp.html build/release
      - uses: actions/upload-artifact@v7
        with:
          name: release
          path: build/release
          if-no-files-found: error

  # A job of its own, so that no npm package runs with the right to write.
  attach:
    needs: build
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          name: release
      - run: gh release upload "$TAG" phylodpp.html phylodpp-*.tgz --clobber
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
          TAG: ${{ github.event.release.tag_name }}
