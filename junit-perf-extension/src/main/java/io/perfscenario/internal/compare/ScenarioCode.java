package io.perfscenario.internal.compare;

import io.perfscenario.PerfResult;
import io.perfscenario.internal.build.Reference;
import io.perfscenario.internal.fork.worker.LocalWorker;
import io.perfscenario.internal.plan.CallPattern;
import io.perfscenario.internal.plan.OwnCode;
import io.perfscenario.internal.plan.Plan;
import io.perfscenario.internal.plan.ScenarioName;
import io.perfscenario.internal.plan.Sharing;
import io.perfscenario.internal.plan.Workload;
import io.perfscenario.internal.protocol.Assignment;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

/** A scenario's own code, as the front end that found it offers it to the engine. */
public interface ScenarioCode {
    /**
     * A commit's own copy of the scenario.
     *
     * @param plan empty if its annotations cannot be read today
     * @param testId what tells a fork of that commit's tests to look for it, whatever its arguments' position
     */
    record Copy(ScenarioName name, Optional<Plan> plan, OwnCode code, String testId) {}

    /** What tells a fork to run it. */
    Assignment assignment();

    /** Flags that all of its forks need, and that are no part of what a baseline records. */
    List<String> jvmFlags();

    OwnCode ownCode();

    Sharing sharing();

    /** Class path entries with today's version of its own code outside the test source set, for the other side. */
    List<Path> entriesForEverySide();

    /** Runs the set-up that is for each build in this JVM, unless it has run. */
    void setUpHere();

    /** Throws unless the scenario's class path has methods that match. */
    void requireMethods(CallPattern pattern);

    /** Calls it in this JVM. */
    LocalWorker worker(Workload workload);

    /** The user's methods that take the result. */
    List<Consumer<PerfResult>> resultHooks();

    /** Looks it up among a commit's own tests. */
    Optional<Copy> inBase(Reference.Base base);
}
