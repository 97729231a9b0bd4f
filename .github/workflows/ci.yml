name: CI
on: [push, pull_request]
permissions:
  contents: read
jobs:
  ci:
    runs-on: ubuntu-latest
    container: debian:12
    steps:
      - run: apt-get update && apt-get install -y git npm && git config --system safe.directory '*'
      - uses: actions/checkout@v4
        with:
          fetch-depth: 0 # for the last release's examples
      - uses: mamba-org/setup-micromamba@v2
      - run: .ci/run
