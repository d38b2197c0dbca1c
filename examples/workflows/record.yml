# Copy to .github/workflows/. Records baselines on main and commits them.
name: Record baselines

# Not on every push: a baseline that follows each commit lets small losses add up unseen.
on:
  workflow_dispatch:
  push:
    branches: [main]
    paths: ["**/*PerfTest.java"]

permissions:
  contents: read

concurrency: record-baselines

jobs:
  record:
    if: github.ref == 'refs/heads/main'
    runs-on: ubuntu-latest
    timeout-minutes: 60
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
        with:
          install-only: true
      - name: Record
        run: mvn --batch-mode --no-transfer-progress test -Dgroups=perf -Dperf.mode=record
      - name: Collect the baselines
        run: |
          git add --all
          git diff --cached -- '*src/test/perf-baselines/*' > "$RUNNER_TEMP/baselines.patch"
      - uses: actions/upload-artifact@v7
        with:
          name: baselines
          path: ${{ runner.temp }}/baselines.patch

  # Only this job may write, and it runs none of the project's code.
  commit:
    needs: record
    runs-on: ubuntu-latest
    timeout-minutes: 10
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v7
        with:
          ref: main
      - uses: actions/download-artifact@v8
        with:
          name: baselines
          path: ${{ runner.temp }}
      - name: Commit the baselines
        run: |
          test -s "$RUNNER_TEMP/baselines.patch" || exit 0
          git apply --index --include='*src/test/perf-baselines/*' "$RUNNER_TEMP/baselines.patch"
          git config user.name 'github-actions[bot]'
          git config user.email '41898282+github-actions[bot]@users.noreply.github.com'
          git commit --message "Record performance baselines at $GITHUB_SHA"
          git push
