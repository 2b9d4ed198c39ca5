name: Build and test
description: Builds lib/ and dist/, and runs every test on them.

runs:
  using: composite
  steps:
    - uses: actions/setup-node@v6
      with:
        node-version: 22
        package-manager-cache: false
    # The build installs its compilers with micromamba.
    - uses: mamba-org/setup-micromamba@v3
      with:
        init-shell: none
    # The runner has Chromium and Firefox already.
    - run: |
        sudo apt-get -qq update
        sudo apt-get -qq install --no-install-recommends fonts-inter webkit2gtk-driver xvfb xauth \
          r-base-core r-cran-jsonlite
      shell: bash
    - run: npm test
      shell: bash
