# Checks every test and judges every solution. Surprises appear as annotations and in the summary.
name: judge

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

env:
  JUDGE_CMAKE_OPTIONS: -DJUDGE_WERROR=ON

jobs:
  all:
    runs-on: ubuntu-24.04
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      # Builds and results go by content, so any earlier cache is safe to start from.
      - uses: actions/cache@v6
        with:
          path: |
            ~/.cache/judge
            ~/.cache/ccache
          key: judge-${{ github.run_id }}-${{ github.run_attempt }}
          restore-keys: judge-
      - run: sudo apt-get -qq update && sudo apt-get -qq install -y ccache
      - run: scripts/judge all --strict --junit build/junit.xml
        env:
          CMAKE_CXX_COMPILER_LAUNCHER: ccache
          CCACHE_MAXSIZE: 200M
      - uses: actions/upload-artifact@v7
        if: always()
        with:
          name: junit
          path: build/junit.xml
          if-no-files-found: ignore

  engine:
    runs-on: ubuntu-24.04
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      # Ubuntu restricts user namespaces, without which level `full` cannot be tested.
      - run: sudo sysctl kernel.apparmor_restrict_unprivileged_userns=0
      - run: scripts/test
        env:
          JUDGE_TEST_STRICT: 1
      - run: scripts/lint
