# Copy to .github/workflows/. Spreads the check over several machines; each comparison stays on one.
name: Performance

on:
  pull_request:
  merge_group:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

jobs:
  shard:
    runs-on: ubuntu-latest
    timeout-minutes: 60
    strategy:
      fail-fast: false
      matrix:
        shard: [1, 2, 3, 4] # Count from 1, with no gaps.
    steps:
      - uses: actions/checkout@v7
        with:
          fetch-depth: 0 # With no credentials left behind, a private repository's history cannot be fetched later.
          persist-credentials: false
      - uses: actions/setup-java@v6
        with:
          distribution: temurin
          java-version: 17
          cache: maven
      - uses: OWNER/perfscenario@COMMIT # Your copy of the PerfScenario repository.
        with:
          shard: ${{ matrix.shard }}/${{ strategy.job-total }}

  # One name for branch protection to require, however many shards there are.
  check:
    needs: shard
    if: ${{ always() }}
    runs-on: ubuntu-latest
    timeout-minutes: 10
    steps:
      - uses: actions/download-artifact@v8
        with:
          pattern: perf-report-*
          path: shards
      - uses: actions/setup-java@v6
        with:
          distribution: temurin
          java-version: 17
      - uses: OWNER/perfscenario@COMMIT # Your copy of the PerfScenario repository.
        id: perfscenario
        with:
          install-only: true
      - name: Merge the shards' reports
        env:
          CLI: ${{ steps.perfscenario.outputs.cli }}
          RESULT: ${{ needs.shard.result }}
        # A shard's job can also fail before it has written anything.
        run: |
          status=0
          java -jar "$CLI" report shards --name "$GITHUB_REPOSITORY" || status=$?
          cat perf-report/summary.md >> "$GITHUB_STEP_SUMMARY"
          test "$status" -eq 0
          test "$RESULT" = success
      - if: ${{ !cancelled() }}
        uses: actions/upload-artifact@v7
        with:
          name: perf-merged-report
          path: perf-report/
