name: Test

on:
  pull_request:
  workflow_call:

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: actions/setup-python@v7
        with:
          python-version: "3.11"
      - uses: actions/setup-node@v7
        with:
          node-version: "20"
      - run: bash .ci/run
      - uses: actions/upload-artifact@v7
        with:
          name: dist
          path: dist/

  library-and-command:
    strategy:
      fail-fast: false
      matrix:
        os: [windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    # The page is the same on every system, so a failure here does not keep it from being published.
    continue-on-error: ${{ github.ref_type == 'branch' && github.event_name == 'push' }}
    steps:
      - name: Keep the line ends of the test cases
        run: git config --global core.autocrlf false
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: actions/setup-python@v7
        with:
          python-version: "3.11"
      - uses: actions/setup-node@v7
        with:
          node-version: "20"
      - run: python -m pip install --no-deps --requirement requirements.lock
      - run: python -m pip install --no-deps --no-build-isolation --editable .
      - name: Fetch the SARIF schema
        run: npm ci --ignore-scripts --no-audit --no-fund
      - run: python -m pytest --numprocesses=auto --dist=loadfile --ignore=tests/browser --ignore=tests/building
