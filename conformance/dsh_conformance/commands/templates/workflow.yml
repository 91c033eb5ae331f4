name: DSH conformance

on:
  pull_request:
  push:
    branches: [main]
  schedule:
    - cron: "23 5 * * 1"

permissions:
  contents: read

jobs:
  check:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
      - uses: OWNER/dsh-conformance@main
        with:
          command: check
          dsh: 0.1.5-rc.1 latest
