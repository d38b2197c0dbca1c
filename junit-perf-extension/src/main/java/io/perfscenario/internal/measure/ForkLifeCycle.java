package io.perfscenario.internal.measure;

import io.perfscenario.internal.os.Io;
import io.perfscenario.internal.plan.Workload;
import io.perfscenario.internal.protocol.Assignment;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/**
 * Takes the forks of one scenario from their start to their end, whatever their job.
 *
 * @param freeMemory what the container had to spare before any of these JVMs started
 */
record ForkLifeCycle(
        Assignment assignment, JvmArguments arguments, Duration timeout, boolean setsUpEachBuild, long freeMemory) {
    /** Set-up may take as much as the test's JVM, where it runs when there is one build. */
    private static final List<String> SET_UP_HEAP =
            List.of("-Xmx" + (Runtime.getRuntime().maxMemory() >> 20) + "m");

    /**
     * How some forks start.
     *
     * @param flags they come last, so that they hold, and so that an agent among them sees what other agents changed
     * @param sparesMemory whether their heaps stay untouched even if these forks alone would fit
     */
    record Launch(
            Assignment.Job job, Workload workload, List<String> flags, boolean logsClasses, boolean sparesMemory) {}

    /**
     * Runs one fork of each side at once. The function gives them their orders when all are ready. What it returns is
     * run when they have ended in good order, and their files and set-up JVMs are still there.
     */
    <T> T run(List<Side> sides, Launch launch, SetUpJvms setUps, Function<List<Fork>, Io<T>> orders) {
        boolean sparesMemory = launch.sparesMemory() || lacksMemoryFor(sides);
        if (setsUpEachBuild) {
            List<String> flags = launch.job() == Assignment.Job.WATCH ? launch.flags() : List.of();
            Launch setUp = new Launch(Assignment.Job.SET_UP, Workload.PLAIN, flags, true, sparesMemory);
            for (Side side : sides) {
                Side plain = new Side(side.label(), side.isReference(), side.environment(), SET_UP_HEAP, Map.of());
                setUps.startFor(
                        side,
                        () -> start(List.of(plain), setUp, sparesMemory, setUps).get(0));
            }
        }
        List<Fork> forks = start(sides, launch, sparesMemory, setUps);
        T outcome;
        try {
            Io<T> reading = orders.apply(forks);
            forks.forEach(Fork::finish);
            outcome = Io.get(reading);
        } finally {
            forks.forEach(Fork::close);
        }
        setUps.finishServers();
        return outcome;
    }

    /** True if the container would kill one of the JVMs, were these sides to run at once. */
    boolean lacksMemoryFor(List<Side> sides) {
        long ofSetUp = setsUpEachBuild ? arguments.footprint(SET_UP_HEAP) : 0;
        return sides.stream()
                        .mapToLong(side -> arguments.footprint(side.jvmArgs()) + ofSetUp)
                        .sum()
                > freeMemory;
    }

    /** Returns the forks when all are ready, and leaves none if one fails. */
    private List<Fork> start(List<Side> sides, Launch launch, boolean sparesMemory, SetUpJvms setUps) {
        List<Fork> forks = new ArrayList<>();
        try {
            for (Side side : sides) {
                List<String> jvmArgs = new ArrayList<>(arguments.with(side.jvmArgs()));
                side.ownFolder().ifPresent(folder -> jvmArgs.replaceAll(folder::relocatedFlag));
                if (sparesMemory) {
                    jvmArgs.add("-XX:-AlwaysPreTouch");
                }
                jvmArgs.addAll(launch.flags());
                forks.add(new Fork(side, jvmArgs, launch.logsClasses(), timeout));
            }
            forks.forEach(fork -> fork.assign(assignmentOf(fork.side(), launch, setUps)));
            forks.forEach(Fork::awaitReady);
            return forks;
        } catch (RuntimeException | Error e) {
            forks.forEach(Fork::close);
            throw e;
        }
    }

    private Assignment assignmentOf(Side side, Launch launch, SetUpJvms setUps) {
        Map<String, String> overrides = side.relocated(assignment.properties());
        overrides.putAll(assignment.overrides());
        overrides.putAll(setUps.properties(side));
        overrides.putAll(side.properties());
        String test = side.environment().testId().orElse(assignment.uniqueId());
        return assignment.with(test, overrides, launch.workload(), launch.job());
    }
}
