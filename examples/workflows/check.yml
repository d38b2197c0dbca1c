# Copy to .github/workflows/. Runs every scenario side by side with the pull request's base.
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
  check:
    runs-on: ubuntu-latest
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v7
        with:
          fetch-depth: 0 # With no credentials left behind, a private repository's history cannot be fetched later.
          persist-credentials: false
      - uses: actions/setup-java@v6
        with:
          distribution: temurin
          java-version: 17
          cache: maven # Or gradle.
      - uses: OWNER/perfscenario@COMMIT # Your copy of the PerfScenario repository.
