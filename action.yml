name: PerfScenario check
description: Fails a pull request that makes a scenario slower than its base. Needs a checkout, Maven, and JDK 17 or later.

inputs:
  against:
    description: A git ref, or a value of perf.against. The default is the target of the pull request or merge queue.
    default: ""
  shard:
    description: One of n parts of the suite, as i/n.
    default: 1/1
  project:
    description: The root of the Maven or Gradle build, or one of its modules.
    default: .
  task:
    description: The Maven phase or Gradle task to run, such as verify for scenarios under Failsafe.
    default: ""
  options:
    description: Options for Maven or Gradle, one on each line.
    default: ""
  artifact:
    description: The name of the artifact that keeps the report. A shard's number is added to it.
    default: perf-report
  comment:
    description: With true, keeps the summary in one comment of the pull request. It needs the permission pull-requests write.
    default: "false"
  install-only:
    description: With true, installs the extension and the command line, and checks nothing.
    default: "false"

outputs:
  cli:
    description: The path of junit-perf-cli.jar.
    value: ${{ steps.install.outputs.cli }}

runs:
  using: composite
  steps:
    - name: Install PerfScenario
      id: install
      shell: bash
      run: |
        cd "$GITHUB_ACTION_PATH"
        mvn --batch-mode --quiet install -Dquick -Dmaven.test.skip=true --projects '!derby-scenarios,!examples,!compatibility'
        cp junit-perf-cli/target/junit-perf-cli.jar "$RUNNER_TEMP/"
        echo "cli=$RUNNER_TEMP/junit-perf-cli.jar" >> "$GITHUB_OUTPUT"

    - name: Restore the built base
      id: base
      if: inputs.install-only != 'true'
      uses: actions/cache/restore@v6
      with:
        path: ${{ runner.temp }}/perfscenario-cache
        key: perfscenario-${{ runner.os }}-${{ inputs.artifact }}-${{ inputs.shard }}-${{ github.event.pull_request.base.sha || github.event.merge_group.base_sha || github.sha }}

    - name: Compare with the base
      id: check
      if: inputs.install-only != 'true'
      shell: bash
      # Inputs come in as variables, so the shell never reads them as code.
      env:
        CLI: ${{ steps.install.outputs.cli }}
        AGAINST: ${{ inputs.against }}
        SHARD: ${{ inputs.shard }}
        PROJECT: ${{ inputs.project }}
        TASK: ${{ inputs.task }}
        OPTIONS: ${{ inputs.options }}
      run: |
        if [[ $SHARD != 1/1 && $SHARD =~ ^([0-9]+)/ ]]; then echo "suffix=-${BASH_REMATCH[1]}" >> "$GITHUB_OUTPUT"; fi
        arguments=(--fetch "--shard=$SHARD" "--project=$PROJECT" "--output=$RUNNER_TEMP/perf-report")
        if [[ -n $AGAINST ]]; then arguments+=("--against=$AGAINST"); fi
        if [[ -n $TASK ]]; then arguments+=("--task=$TASK"); fi
        # In a container, ~ is not the home that Java knows, so the cache gets a folder that both can name.
        arguments+=(-- "-Dperf.cache=$RUNNER_TEMP/perfscenario-cache")
        while read -r option; do
          if [[ -n $option ]]; then arguments+=("$option"); fi
        done <<< "$OPTIONS"
        java -jar "$CLI" check "${arguments[@]}"

    # A step of its own, so that the build under test never sees the token.
    - name: Comment on the pull request
      if: ${{ !cancelled() && inputs.comment == 'true' && inputs.shard == '1/1' && steps.check.outcome != 'skipped' }}
      shell: bash
      env:
        CLI: ${{ steps.install.outputs.cli }}
        NAME: ${{ inputs.artifact }}
        GITHUB_TOKEN: ${{ github.token }}
      # The step before has given the verdict.
      run: java -jar "$CLI" report "$RUNNER_TEMP/perf-report" "--name=$NAME" "--output=$RUNNER_TEMP/perf-comment" --comment > /dev/null || true

    # Also after a red check, which is the one that is run again.
    - name: Keep the built base
      if: ${{ !cancelled() && steps.base.outcome == 'success' && steps.base.outputs.cache-hit != 'true' }}
      uses: actions/cache/save@v6
      with:
        path: ${{ runner.temp }}/perfscenario-cache
        key: ${{ steps.base.outputs.cache-primary-key }}

    - name: Keep the report
      if: ${{ !cancelled() && steps.check.outcome != 'skipped' }}
      uses: actions/upload-artifact@v7
      with:
        name: ${{ inputs.artifact }}${{ steps.check.outputs.suffix }}
        path: ${{ runner.temp }}/perf-report
        if-no-files-found: ignore
        overwrite: true
