package io.perfscenario.internal.jmh;

import io.perfscenario.internal.PerfException;
import io.perfscenario.internal.build.Reference;
import io.perfscenario.internal.compare.ModuleUnderTest;
import io.perfscenario.internal.compare.ScenarioCode;
import io.perfscenario.internal.plan.Plan;
import io.perfscenario.internal.plan.ScenarioName;
import io.perfscenario.internal.platform.Discovery;
import io.perfscenario.internal.platform.Planned;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Reads the benchmarks that another commit gates from its compiled classes, without running any of their code. */
final class BaseBenchmarks {
    private final Map<String, ScenarioCode.Copy> copies = new HashMap<>();

    /** Reads the base's version of today's suite, since a benchmark's full name starts with that of its suite. */
    BaseBenchmarks(Reference.Base base, ModuleUnderTest today, Class<?> suite) {
        Discovery.of(base)
                .ifPresent(tests -> tests.enabled()
                        .map(Planned::testClass)
                        .filter(type -> type.getName().equals(suite.getName()) && JmhEntry.isSuite(type))
                        .findFirst()
                        .ifPresent(old ->
                                read(old, base, today, tests.defaultFloor(suite.getClassLoader(), today.settings()))));
    }

    private void read(Class<?> suite, Reference.Base base, ModuleUnderTest today, double floor) {
        List<Path> classPath = base.ownCopy().classPath();
        ClassPathScan scan = new ClassPathScan(classPath, suite.getClassLoader());
        BenchmarkCode code = new BenchmarkCode(scan, classPath, today.project(), base.module());
        for (Suite.Entry entry : Suite.entriesOf(suite, () -> scan)) {
            try {
                BenchmarkCase one = entry.benchmark().get();
                ScenarioName name = entry.name();
                Plan plan = one.plan(suite, today.settings(), floor);
                copies.put(name.key(), new ScenarioCode.Copy(name, Optional.of(plan), code.of(one), name.method()));
            } catch (PerfException couldNotRunThere) {
                // The benchmark gated nothing in the base.
            }
        }
    }

    Optional<ScenarioCode.Copy> find(ScenarioName name) {
        return Optional.ofNullable(copies.get(name.key()));
    }
}
