# Runs the newest release of each command-line client on what mcpconf writes. A failure points at a stale fact.
name: Real clients

on:
  schedule:
    - cron: "17 5 * * 1"
  workflow_dispatch:

permissions:
  contents: read

jobs:
  newest:
    runs-on: ubuntu-latest
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: actions/setup-python@v7
        with:
          python-version: "3.12"
      - uses: actions/setup-node@v7
        with:
          node-version: "24"
      - run: python -m pip install --no-deps --requirement requirements.lock
      - name: Allow network namespaces, without which every test is skipped
        run: |
          sudo sysctl --write kernel.apparmor_restrict_unprivileged_userns=0
          unshare --map-root-user --net --pid --fork --mount-proc true
      - run: python -m pytest -m real_clients -ra tests/real_clients
        env:
          MCPCONF_CLIENTS: newest
