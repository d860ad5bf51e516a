# Runs the stages of .ci/run side by side: the usual ones on each change, and all of them weekly.
name: CI

on:
  push:
    branches: [main]
  pull_request:
  schedule:
    - cron: '17 3 * * 1'
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.event_name }}-${{ github.ref }}
  cancel-in-progress: true

jobs:
  stages:
    runs-on: ubuntu-24.04
    outputs:
      names: ${{ steps.list.outputs.names }}
    steps:
      - uses: actions/checkout@v4
      - id: list
        env:
          DEPTH: ${{ (github.event_name == 'schedule' || github.event_name == 'workflow_dispatch') && '--thorough' || '' }}
        run: echo "names=$(.ci/run --list "$DEPTH" | jq -cRn '[inputs]')" >> "$GITHUB_OUTPUT"

  stage:
    name: ${{ matrix.stage }}
    needs: stages
    runs-on: ubuntu-24.04
    container:
      image: debian:12
      # The sanitizers turn off address randomization, which Docker's default filter forbids.
      options: --init --security-opt seccomp=unconfined
    timeout-minutes: 45
    strategy:
      fail-fast: false
      matrix:
        stage: ${{ fromJSON(needs.stages.outputs.names) }}
    env:
      STAGE: ${{ matrix.stage }}
      CCACHE_DIR: /tmp/ccache
      CCACHE_MAXSIZE: 1G
      LANG: C.UTF-8
    steps:
      - name: Install what the actions need
        run: |
          apt-get update -qq
          apt-get install -qq -y --no-install-recommends ca-certificates git zstd
          git config --system --add safe.directory "$GITHUB_WORKSPACE"
      - uses: actions/checkout@v4
      - uses: mamba-org/setup-micromamba@v2
        with:
          init-shell: none
      - uses: actions/cache@v4
        with:
          path: /tmp/ccache
          key: ccache-${{ matrix.stage }}-${{ github.sha }}
          restore-keys: ccache-${{ matrix.stage }}-
      - run: .ci/run "$STAGE"
