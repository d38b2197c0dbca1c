package io.perfscenario.internal.jmh;

import io.perfscenario.internal.PerfException;
import io.perfscenario.internal.build.Disk;
import io.perfscenario.internal.build.Project;
import io.perfscenario.internal.build.Reference;
import io.perfscenario.internal.flow.Conclusion;
import io.perfscenario.internal.os.Folders;
import io.perfscenario.internal.os.TempFolders;
import io.perfscenario.internal.plan.Plan;
import io.perfscenario.internal.plan.ScenarioName;
import io.perfscenario.internal.platform.Reruns;
import io.perfscenario.internal.platform.Session;
import io.perfscenario.internal.platform.TestClassPath;
import io.perfscenario.internal.platform.TestJvm;
import io.perfscenario.jmh.JmhScenarios;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Runs the tests of one {@link JmhScenarios} class, from the test's own JVM. Closing it writes the reports. */
final class SuiteRun implements AutoCloseable {
    /** Today's benchmark code needs today's JMH on every side. */
    private static final List<String> HARNESS = List.of("org.openjdk.jmh.infra.Blackhole");

    private final Class<?> suite;
    private final Session session;
    private final Map<String, BaseBenchmarks> bases = new HashMap<>();
    private @Nullable BenchmarkCode code;
    private @Nullable List<Path> entries;
    private @Nullable Path scratch;

    SuiteRun(Class<?> suite, Function<String, Optional<String>> parameters) {
        this.suite = suite;
        session = new Session(suite, parameters, HARNESS);
    }

    Optional<String> whySkipped(Suite.Entry test) {
        Optional<String> reason = session.whySkipped(test.name().key());
        reason.ifPresent(why -> Session.print(test.name().title() + " was skipped: " + why));
        return reason;
    }

    /** Returns or throws as a test method would. */
    void run(Suite.Entry test, String uniqueId) throws Throwable {
        ScenarioName name = test.name();
        Reruns.refuseSecondChance(uniqueId);
        session.begin();
        Optional<Conclusion> concluded;
        try {
            BenchmarkCase one = test.benchmark().get();
            Plan plan = plan(name, one);
            // Even a single call is made in a fork, since a benchmark may count on its flags and on a fresh JVM.
            concluded =
                    session.run(name, plan, new JmhScenario(this, name, one, plan.workload()), TestJvm.isDebugged());
        } catch (Throwable thrown) {
            session.reportError(name, thrown);
            throw thrown;
        }
        session.end(name, uniqueId, concluded);
    }

    private Plan plan(ScenarioName name, BenchmarkCase one) {
        try {
            return one.plan(suite, session.settings(), session.settings().minThroughputPercent());
        } catch (PerfException e) {
            throw new PerfException("@JmhScenarios on " + suite.getSimpleName() + ", for " + name.title() + ": "
                    + e.getMessage() + ".");
        }
    }

    Class<?> suite() {
        return suite;
    }

    BenchmarkCode code() {
        if (code == null) {
            Project project = session.module().project();
            code = new BenchmarkCode(
                    ClassPathScan.around(suite),
                    TestClassPath.build(suite, List.of()).classPath(),
                    project,
                    project.module());
        }
        return code;
    }

    /** The same for all tests, so that two builds are compared once. */
    List<Path> entriesForEverySide() {
        if (entries == null) {
            Path folder = Disk.real(Disk.get(TempFolders::create));
            scratch = folder;
            entries = Disk.get(
                    () -> code().entries(session.module().project().testClasses(), folder.resolve("benchmarks")));
        }
        return entries;
    }

    BaseBenchmarks benchmarksOf(Reference.Base base) {
        return bases.computeIfAbsent(base.commit(), commit -> new BaseBenchmarks(base, session.module(), suite));
    }

    @Override
    public void close() {
        try (session) {
            if (scratch != null) {
                Folders.delete(scratch);
            }
        }
    }
}
