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

jobs:
  measure:
    runs-on: ubuntu-latest
    timeout-minutes: 120
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: actions/setup-java@v6
        with:
          distribution: temurin
          java-version: 17
          cache: maven
      - uses: OWNER/perfscenario@COMMIT # Your copy of the PerfScenario repository.
        id: perfscenario
        with:
          install-only: true
      - name: Measure
        env:
          CLI: ${{ steps.perfscenario.outputs.cli }}
        # In report mode a scenario is measured even with no baseline, and never fails on speed.
        # Maven goes on after one that is broken, and the last line fails the step for it.
        run: |
          mvn --batch-mode --no-transfer-progress test -Dgroups=perf -Dmaven.test.failure.ignore \
            -Dperf.mode=report -Dperf.forks=5 -Dperf.history="$RUNNER_TEMP/tonight"
          java -jar "$CLI" report . --json > "$RUNNER_TEMP/report.json" || test $? -ne 2
          jq --exit-status '.errors == []' "$RUNNER_TEMP/report.json"
      - if: ${{ !cancelled() }}
        uses: actions/upload-artifact@v7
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
      - uses: actions/checkout@v7
      - uses: actions/download-artifact@v8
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
      - uses: actions/checkout@v7
        with:
          ref: perf-history
          path: history
          persist-credentials: false
      - uses: actions/setup-java@v6
        with:
          distribution: temurin
          java-version: 17
      - uses: OWNER/perfscenario@COMMIT # Your copy of the PerfScenario repository.
        id: perfscenario
        with:
          install-only: true
      - name: Look for changes
        env:
          CLI: ${{ steps.perfscenario.outputs.cli }}
        # Exit code 3 means that the history is still too short.
        run: java -jar "$CLI" history history --days 14 --min-change 5 || test $? -eq 3
      - if: ${{ !cancelled() }}
        uses: actions/upload-artifact@v7
        with:
          name: perf-trends
          path: perf-trends.html
