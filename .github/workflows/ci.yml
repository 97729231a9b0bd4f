name: CI
on:
  push:
    branches: [main]
  pull_request:
permissions:
  contents: read
concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: ${{ github.event_name == 'pull_request' }}
jobs:
  ci:
    name: ${{ matrix.part }}
    runs-on: ubuntu-latest
    container: debian:12
    strategy:
      fail-fast: false
      matrix:
        part: [lint, test, exhaustive, releases, toolchains]
    steps:
      - run: apt-get update && apt-get install -y git npm && git config --system safe.directory '*'
      - uses: actions/checkout@v7
        with:
          fetch-depth: 0 # for the examples of the releases
      - uses: mamba-org/setup-micromamba@v3
      - run: .ci/run ${{ matrix.part }}
