# Copy to .github/workflows/. Measures main every night, keeps the results in the branch perf-history, and fails when
# they show a new loss.
name: Nightly performance

on:
  schedule:
    - cron: "17 3 * * *"
  workflow_dispatch:

permissions:
  contents: read

concurrency: perf-history

env:
  PERF_CLI: io.perfscenario:junit-perf-cli:0.1.0-SNAPSHOT # The version of your junit-perf-extension.

jobs:
  measure:
    runs-on: ubuntu-latest
    timeout-minutes: 120
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-java@v5
        with:
          distribution: temurin
          java-version: 17
          cache: maven
      - name: Measure
        shell: bash
        # In report mode a scenario is measured even with no baseline, and never fails on speed.
        # --fail-never also runs the modules that depend on a failed one, but exits with 0.
        # The last line fails the step unless Maven itself reported success.
        run: |
          mvn --batch-mode --no-transfer-progress --fail-never test -Dgroups=perf -Dperf.mode=report \
            -Dperf.forks=5 -Dperf.history="$RUNNER_TEMP/tonight" | tee "$RUNNER_TEMP/perf.log"
          grep -oE 'BUILD (SUCCESS|FAILURE)' "$RUNNER_TEMP/perf.log" | tail -n 1 | grep SUCCESS
      - if: ${{ !cancelled() }}
        uses: actions/upload-artifact@v4
        with:
          name: tonight
          path: ${{ runner.temp }}/tonight
          if-no-files-found: error

  # Only this job may write, and it runs none of the project's code.
  keep:
    needs: measure
    if: ${{ !cancelled() }} # One broken scenario must not cost the others their night.
    runs-on: ubuntu-latest
    timeout-minutes: 10
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v5
      - uses: actions/download-artifact@v4
        with:
          name: tonight
          path: ${{ runner.temp }}/tonight
      - name: Add to the branch perf-history
        run: |
          if git fetch --depth=1 origin perf-history; then
            git switch --create perf-history FETCH_HEAD
          else
            git switch --orphan perf-history
          fi
          cp -R "$RUNNER_TEMP"/tonight/[0-9]* .
          git add --all
          git config user.name 'github-actions[bot]'
          git config user.email '41898282+github-actions[bot]@users.noreply.github.com'
          git commit --message "Add the results of $GITHUB_SHA"
          git push origin perf-history

  trends:
    needs: keep
    if: ${{ !cancelled() && needs.keep.result == 'success' }}
    runs-on: ubuntu-latest
    timeout-minutes: 10
    steps:
      - uses: actions/checkout@v5
        with:
          ref: perf-history
          path: history
          persist-credentials: false
      - uses: actions/setup-java@v5
        with:
          distribution: temurin
          java-version: 17
      - name: Look for changes
        # Exit code 3 means that the history is still too short.
        run: |
          mvn --batch-mode --quiet dependency:copy -Dartifact="$PERF_CLI" -DoutputDirectory=. -Dmdep.stripVersion
          java -jar junit-perf-cli.jar history history --days 14 --min-change 5 || test $? -eq 3
      - if: ${{ !cancelled() }}
        uses: actions/upload-artifact@v4
        with:
          name: perf-trends
          path: perf-trends.html
