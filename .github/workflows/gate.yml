name: Release gate

on:
  pull_request:
  push:
    branches: [main]
    tags: ["v*"]

permissions:
  contents: read

jobs:
  checks:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
      - run: bash .ci/run

  cell:
    runs-on: ubuntu-latest
    strategy:
      fail-fast: false
      matrix:
        dsh: [0.1.0-rc.8, 0.1.2-rc.1, 0.1.5-rc.1, 0.2.1-rc.2]
        node: ["22.13", "22.22", "25"]
    steps:
      - uses: actions/checkout@v7
      - uses: ./
        with:
          dsh: ${{ matrix.dsh }}
          node: ${{ matrix.node }}
          browser: true
          baseline: reports/matrix
          artifact: cell-${{ matrix.dsh }}-${{ matrix.node }}

  merge:
    needs: cell
    if: ${{ !cancelled() }}
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
      - uses: actions/download-artifact@v8
        with:
          pattern: cell-*
          path: shards
      - uses: ./
        with:
          command: report
          reports: shards
          artifact: dsh-conformance
      # A cell that died without a report is missing from the merge, and must not go unnoticed.
      - if: needs.cell.result != 'success'
        run: exit 1
