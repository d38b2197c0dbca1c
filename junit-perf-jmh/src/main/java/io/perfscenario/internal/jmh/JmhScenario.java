package io.perfscenario.internal.jmh;

import io.perfscenario.PerfResult;
import io.perfscenario.internal.build.Reference;
import io.perfscenario.internal.compare.ScenarioCode;
import io.perfscenario.internal.fork.worker.LocalWorker;
import io.perfscenario.internal.plan.CallPattern;
import io.perfscenario.internal.plan.OwnCode;
import io.perfscenario.internal.plan.ScenarioName;
import io.perfscenario.internal.plan.Sharing;
import io.perfscenario.internal.plan.Workload;
import io.perfscenario.internal.platform.TestJvm;
import io.perfscenario.internal.protocol.Assignment;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;

/** One test of a {@link JmhScenarios} class, as the engine sees it. */
record JmhScenario(SuiteRun run, ScenarioName name, BenchmarkCase one, Workload workload) implements ScenarioCode {
    @Override
    public Assignment assignment() {
        return new Assignment(
                JmhFrontEnd.class,
                name.method(),
                "",
                JmhFrontEnd.configuration(one, one.groups(run.suite())),
                TestJvm.properties(),
                Map.of());
    }

    @Override
    public List<String> jvmFlags() {
        return CompilerFlags.of(
                one.benchmark(), ClassPathScan.around(run.suite()).compilerCommands());
    }

    @Override
    public OwnCode ownCode() {
        return run.code().of(one);
    }

    /** Each benchmark has states of its own. */
    @Override
    public Sharing sharing() {
        return new Sharing(name.key(), one.benchmark().type().getName());
    }

    @Override
    public List<Path> entriesForEverySide() {
        return run.entriesForEverySide();
    }

    @Override
    public void setUpHere() {}

    @Override
    public void requireMethods(CallPattern pattern) {
        pattern.requireIn(run.suite().getClassLoader());
    }

    @Override
    public LocalWorker worker(Workload calling) {
        return new LocalWorker(new BenchmarkTrial(one, one.groups(run.suite())).bound(), calling);
    }

    @Override
    public List<Consumer<PerfResult>> resultHooks() {
        return List.of();
    }

    @Override
    public Optional<Copy> inBase(Reference.Base base) {
        return run.benchmarksOf(base).find(name);
    }
}
