package io.perfscenario.internal.measure;

import io.perfscenario.internal.measure.ForkLifeCycle.Launch;
import io.perfscenario.internal.os.ControlGroups;
import io.perfscenario.internal.os.Io;
import io.perfscenario.internal.protocol.Assignment;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/**
 * Gives one scenario its forks and set-up JVMs. A step with a slot may take the forks that an earlier scenario left in
 * that slot, and leave its own there.
 */
public final class ForkLauncher implements AutoCloseable {
    private final ForkLifeCycle lifeCycle;
    private final SetUpJvms setUps = new SetUpJvms();
    private final KeptForks kept;

    /** With {@code setsUpEachBuild}, each build's {@code @BeforeScenario} runs in a JVM of its own. */
    public ForkLauncher(
            Assignment assignment, JvmArguments arguments, Duration timeout, boolean setsUpEachBuild, KeptForks kept) {
        long freeMemory = ControlGroups.ofThisProcess().freeMemory().orElse(Long.MAX_VALUE);
        lifeCycle = new ForkLifeCycle(assignment, arguments, timeout, setsUpEachBuild, freeMemory);
        this.kept = kept;
    }

    ForkLifeCycle lifeCycle() {
        return lifeCycle;
    }

    /** Scenarios share forks only under equal keys. */
    Optional<Object> key(Optional<Integer> slot, List<Side> sides, Object job) {
        return slot.map(number -> List.of(number, job, lifeCycle.conditionsOf(sides)));
    }

    <T> T use(Optional<Object> key, List<Side> sides, Function<ForkGroup, T> work) {
        return kept.use(key, lifeCycle.footprint(sides), work);
    }

    <T> T run(List<Side> sides, ForkGroup group, Launch launch, Function<List<Fork>, Io<T>> orders) {
        return lifeCycle.run(sides, group, launch, setUps, orders);
    }

    boolean startedProcess(Fork fork) {
        return setUps.startedProcess(fork.side());
    }

    List<ProcessHandle> handles(Fork fork) {
        return setUps.processesOf(fork).map(ForkProcess::handle).toList();
    }

    Map<Path, List<String>> loaded(Fork fork) {
        return ClassLog.read(
                setUps.processesOf(fork).map(ForkProcess::classLog).toList(),
                fork.side().build().classPath(),
                fork.side()::located);
    }

    @Override
    public void close() {
        setUps.close();
    }
}
