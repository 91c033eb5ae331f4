# Checks each plugin of plugins.txt whenever DSH has a new release.
# Replace OWNER with the account that holds dsh-conformance.
name: Plugins on a new DSH

on:
  schedule:
    - cron: "41 * * * *"
  workflow_dispatch:

permissions:
  contents: read

concurrency: plugins-on-a-new-dsh

jobs:
  release:
    runs-on: ubuntu-latest
    outputs:
      old: ${{ steps.versions.outputs.old }}
      new: ${{ steps.versions.outputs.new }}
      swept: ${{ steps.swept.outputs.cache-hit }}
    steps:
      - id: versions
        run: |
          npm view @deepseek-ai/dsh dist-tags versions --json |
            jq -r '.["dist-tags"].latest as $new | "new=\($new)", "old=\(.versions[(.versions | index($new)) - 1])"' |
            tee swept >> "$GITHUB_OUTPUT"
      # A cache entry marks the release as swept. Each hourly restore keeps it from expiring.
      - id: swept
        uses: actions/cache@v6
        with:
          path: swept
          key: swept-${{ steps.versions.outputs.new }}

  shard:
    needs: release
    if: needs.release.outputs.swept != 'true' || github.event_name == 'workflow_dispatch'
    runs-on: ubuntu-latest
    strategy:
      fail-fast: false
      matrix:
        shard: [1, 2, 3, 4]
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: OWNER/dsh-conformance@main
        continue-on-error: true # the merged report decides
        with:
          command: check
          list: plugins.txt
          shard: ${{ matrix.shard }}/${{ strategy.job-total }}
          dsh: ${{ needs.release.outputs.old }} ${{ needs.release.outputs.new }}
          artifact: shard-${{ matrix.shard }}

  report:
    needs: shard
    runs-on: ubuntu-latest
    steps:
      - uses: actions/download-artifact@v8
        with:
          pattern: shard-*
          path: shards
      - name: Require every shard
        run: test "$(find shards -maxdepth 2 -name report.json | wc -l)" = 4
      - uses: OWNER/dsh-conformance@main
        with:
          command: report
          reports: shards
          artifact: plugins
