name: Other Nodes

on:
  schedule:
    - cron: "29 4 * * 1"
  workflow_dispatch:

permissions:
  contents: read

jobs:
  cell:
    runs-on: ubuntu-latest
    strategy:
      fail-fast: false
      matrix:
        dsh: [0.1.0-rc.8, 0.1.2-rc.1, 0.1.5-rc.1, 0.2.1-rc.2]
        node: ["24", "26"]
    steps:
      - uses: actions/checkout@v7
      - uses: ./
        with:
          dsh: ${{ matrix.dsh }}
          node: ${{ matrix.node }}
