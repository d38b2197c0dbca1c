package io.perfscenario.internal.plan;

import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * The {@code perf.*} configuration parameters, checked and with their defaults filled in.
 *
 * @param against empty if not set
 * @param pullRequest the target, in a pull-request build
 * @param ignoredResources class path resources that differ in every build, and count as no change
 * @param isolates whether each scenario gets JVMs of its own
 * @param repeated the settings from the command line that a suggested command must repeat to mean the same
 */
public record Settings(
        Mode mode,
        Measure measure,
        Optional<Against> against,
        Optional<Against> pullRequest,
        Optional<String> reason,
        Path baselines,
        Path output,
        Missing missing,
        boolean failsInconclusive,
        Unchanged unchanged,
        List<String> ignoredResources,
        boolean isolates,
        Duration budget,
        Duration timeout,
        Optional<String> machine,
        double minThroughputPercent,
        Optional<Integer> forks,
        Optional<Integer> repeats,
        List<String> jvmArgs,
        Profiling profile,
        Optional<Path> history,
        Optional<Shard> shard,
        Path cache,
        List<String> buildArgs,
        Map<String, String> repeated) {

    public static final double DEFAULT_FLOOR = 90;

    public enum Mode {
        CHECK,
        RECORD,
        ACCEPT,
        REPORT,
        SMOKE,
        OFF
    }

    public enum Measure {
        TIME,
        WORK
    }

    public enum Missing {
        RECORD,
        FAIL,
        SKIP
    }

    public enum Unchanged {
        PASS,
        MEASURE,
        LIST
    }

    public enum Profiling {
        REGRESSED,
        ALWAYS,
        NEVER
    }

    /** Whether {@code perf.against} names a build to run beside this one. */
    public boolean namesAnotherBuild() {
        return against.filter(other -> other.kind() != Against.Kind.STORED).isPresent();
    }

    /** What the change under test starts from: the {@code git:} reference, or else the pull request's target. */
    public Optional<Against> target() {
        return against.filter(other -> other.kind() == Against.Kind.GIT).or(() -> pullRequest);
    }

    /** Whether a scenario with no baseline that fits is compared with the pull request's target. */
    public boolean comparesWithTarget() {
        return against.isEmpty() && pullRequest.isPresent() && mode != Mode.RECORD;
    }
}
