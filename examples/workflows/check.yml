# Copy to .github/workflows/. Runs every scenario side by side with the pull request's base.
name: Performance

on: pull_request

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

jobs:
  check:
    runs-on: ubuntu-latest
    timeout-minutes: 60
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
        # --fail-never also runs the modules that depend on a failed one, but exits with 0.
        # The last line fails the step unless Maven itself reported success.
        run: |
          mvn --batch-mode --no-transfer-progress --fail-never test -Dgroups=perf \
            -Dperf.against="git:origin/$GITHUB_BASE_REF" | tee "$RUNNER_TEMP/perf.log"
          grep -oE 'BUILD (SUCCESS|FAILURE)' "$RUNNER_TEMP/perf.log" | tail -n 1 | grep SUCCESS
      - name: Keep the reports
        if: ${{ !cancelled() }}
        uses: actions/upload-artifact@v4
        with:
          name: perf-reports
          path: "**/target/perf/"
          if-no-files-found: ignore
