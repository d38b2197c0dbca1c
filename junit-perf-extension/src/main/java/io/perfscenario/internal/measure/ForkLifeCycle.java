package io.perfscenario.internal.measure;

import io.perfscenario.internal.os.Io;
import io.perfscenario.internal.plan.Workload;
import io.perfscenario.internal.protocol.Assignment;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.regex.Pattern;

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

    /** The JDK fills these in when they are first needed, and each connection pool counts the last one up. */
    private static final Pattern SET_BY_USE =
            Pattern.compile("sun\\..*|user\\.timezone|com\\.zaxxer\\.hikari\\.pool_number");

    /**
     * How some forks start.
     *
     * @param flags they come last, so that they hold, and so that an agent among them sees what other agents changed
     * @param sparesMemory whether their heaps stay untouched even if these forks alone would fit
     */
    record Launch(
            Assignment.Job job, Workload workload, List<String> flags, boolean logsClasses, boolean sparesMemory) {}

    /**
     * Runs one fork of each side at once: the group's, if it has forks already. The function gives them their orders
     * when all are ready. What it returns is run after their clean-up, when their files and set-up JVMs are still there.
     */
    <T> T run(List<Side> sides, ForkGroup group, Launch launch, SetUpJvms setUps, Function<List<Fork>, Io<T>> orders) {
        boolean sparesMemory = launch.sparesMemory() || lacksMemoryFor(sides);
        if (setsUpEachBuild) {
            List<String> flags = launch.job() == Assignment.Job.WATCH ? launch.flags() : List.of();
            Launch setUp = new Launch(Assignment.Job.SET_UP, Workload.PLAIN, flags, true, sparesMemory);
            for (Side side : sides) {
                Side plain = new Side(side.label(), side.isReference(), side.environment(), SET_UP_HEAP, Map.of());
                setUps.startFor(
                        side,
                        () -> start(plain, setUp, sparesMemory),
                        fork -> ready(List.of(fork), setUp, setUps, false));
            }
        }
        if (!group.isReused()) {
            sides.forEach(side -> group.forks().add(start(side, launch, sparesMemory)));
        }
        ready(group.forks(), launch, setUps, group.mayBeKept());
        Io<T> reading = orders.apply(group.forks());
        group.endScenario();
        T outcome = Io.get(reading);
        if (!group.isWaiting()) {
            group.forks().forEach(Fork::close);
        }
        setUps.finishServers();
        return outcome;
    }

    /** The memory that forks of these sides take as they start, with their set-up JVMs. */
    long footprint(List<Side> sides) {
        long ofSetUp = setsUpEachBuild ? arguments.footprint(SET_UP_HEAP) : 0;
        return sides.stream()
                .mapToLong(side -> arguments.footprint(side.jvmArgs()) + ofSetUp)
                .sum();
    }

    /** True if the container would kill one of the JVMs, were these sides to run at once. */
    boolean lacksMemoryFor(List<Side> sides) {
        return footprint(sides) > freeMemory;
    }

    private Fork start(Side side, Launch launch, boolean sparesMemory) {
        List<String> jvmArgs = new ArrayList<>(arguments.with(side.jvmArgs()));
        side.ownFolder().ifPresent(folder -> jvmArgs.replaceAll(folder.relocation()::ofFlag));
        if (sparesMemory) {
            jvmArgs.add("-XX:-AlwaysPreTouch");
        }
        if (launch.job() == Assignment.Job.COUNT) {
            jvmArgs.add(JvmArguments.largerStack(jvmArgs));
        }
        jvmArgs.addAll(launch.flags());
        return new Fork(side, jvmArgs, launch.logsClasses(), timeout);
    }

    /** Assigns the scenario, and waits until all have set it up. */
    private void ready(List<Fork> forks, Launch launch, SetUpJvms setUps, boolean mayBeKept) {
        for (Fork fork : forks) {
            Side side = fork.side();
            Map<String, String> overrides = side.relocated(assignment.properties());
            overrides.putAll(assignment.overrides());
            overrides.putAll(setUps.properties(side));
            overrides.putAll(side.properties());
            String test = side.environment().testId().orElse(assignment.uniqueId());
            fork.assign(assignment.with(test, overrides, launch.workload(), launch.job(), mayBeKept));
        }
        forks.forEach(Fork::awaitReady);
    }

    /** All that must be equal for two scenarios to share forks of these sides. */
    List<Object> conditionsOf(List<Side> sides) {
        Map<String, String> properties = new HashMap<>(assignment.properties());
        properties.keySet().removeIf(SET_BY_USE.asMatchPredicate());
        return List.of(sides, arguments.with(List.of()), assignment.frontEnd(), properties);
    }
}
