# Copy to .github/workflows/. Spreads the check over several machines; each comparison stays on one.
name: Performance

on: pull_request

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

env:
  PERF_CLI: io.perfscenario:junit-perf-cli:0.1.0-SNAPSHOT # The version of your junit-perf-extension.

jobs:
  shard:
    runs-on: ubuntu-latest
    timeout-minutes: 60
    strategy:
      fail-fast: false
      matrix:
        shard: [1, 2, 3, 4] # Count from 1, with no gaps.
    steps:
      - uses: actions/checkout@v5
        with:
          fetch-depth: 0 # The base is built from history.
          persist-credentials: false
      - uses: actions/setup-java@v5
        with:
          distribution: temurin
          java-version: 17
          cache: maven
      - name: Keep the built base
        uses: actions/cache@v4
        with:
          path: ~/.cache/perfscenario
          key: perfscenario-${{ runner.os }}-${{ github.event.pull_request.base.sha }}
      - name: Compare with the base
        shell: bash
        env:
          SHARD: ${{ matrix.shard }}/${{ strategy.job-total }}
        # --fail-never also runs the modules that depend on a failed one, but exits with 0.
        # The last line fails the step unless Maven itself reported success.
        run: |
          mvn --batch-mode --no-transfer-progress --fail-never test -Dgroups=perf \
            -Dperf.against="git:origin/$GITHUB_BASE_REF" -Dperf.shard="$SHARD" | tee "$RUNNER_TEMP/perf.log"
          grep -oE 'BUILD (SUCCESS|FAILURE)' "$RUNNER_TEMP/perf.log" | tail -n 1 | grep SUCCESS
      - name: Keep the reports
        if: ${{ !cancelled() }}
        uses: actions/upload-artifact@v4
        with:
          name: perf-reports-${{ matrix.shard }}
          path: "**/target/perf/"
          if-no-files-found: ignore

  # One name for branch protection to require, however many shards there are.
  check:
    needs: shard
    if: ${{ always() }}
    runs-on: ubuntu-latest
    permissions: {}
    steps:
      - env:
          RESULT: ${{ needs.shard.result }}
        run: test "$RESULT" = success

  report:
    needs: shard
    if: ${{ !cancelled() }}
    runs-on: ubuntu-latest
    timeout-minutes: 10
    permissions: {}
    steps:
      - uses: actions/download-artifact@v4
        with:
          pattern: perf-reports-*
          path: shards
      - uses: actions/setup-java@v5
        with:
          distribution: temurin
          java-version: 17
      - name: Merge the shards' reports
        # The verdict is the shards' to give, so only a missing shard or a damaged file, exit code 2, fails this step.
        run: |
          mvn --batch-mode --quiet dependency:copy -Dartifact="$PERF_CLI" -DoutputDirectory=. -Dmdep.stripVersion
          java -jar junit-perf-cli.jar report shards --name "$GITHUB_REPOSITORY" || test $? -ne 2
          cat perf-report/summary.md >> "$GITHUB_STEP_SUMMARY"
      - uses: actions/upload-artifact@v4
        with:
          name: perf-merged-report
          path: perf-report/
