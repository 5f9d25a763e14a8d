# Checks every test and judges every solution. README.md says where the judge comes from.
name: judge

on:
  push:
  pull_request:

permissions:
  contents: read

jobs:
  all:
    runs-on: ubuntu-24.04
    # The system that the judge's package was built on.
    container: ${{ vars.JUDGE_IMAGE || '@IMAGE@' }}
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - run: sh ci/install-judge.sh
        env:
          JUDGE_DEB_URL: ${{ vars.JUDGE_DEB_URL }}
      # Builds and results go by content, so any earlier cache is safe to start from.
      - uses: actions/cache@v6
        with:
          path: ~/.cache/judge
          key: judge-${{ github.run_id }}-${{ github.run_attempt }}
          restore-keys: judge-
      - run: judge all --strict --junit junit.xml
      - uses: actions/upload-artifact@v7
        if: always()
        with:
          name: junit
          path: junit.xml
          if-no-files-found: ignore
