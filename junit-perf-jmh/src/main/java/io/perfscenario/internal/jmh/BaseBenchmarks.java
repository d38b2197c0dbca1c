package io.perfscenario.internal.jmh;

import io.perfscenario.internal.PerfException;
import io.perfscenario.internal.build.Project;
import io.perfscenario.internal.build.Reference;
import io.perfscenario.internal.compare.ScenarioCode;
import io.perfscenario.internal.plan.ScenarioName;
import io.perfscenario.internal.plan.Settings;
import io.perfscenario.internal.platform.BaseClasses;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Reads the benchmarks that another commit gates from its compiled classes, without running any of their code. */
final class BaseBenchmarks {
    private final Map<String, ScenarioCode.Copy> copies = new HashMap<>();

    /** The loader is today's. */
    BaseBenchmarks(Reference.Base base, Settings today, Project project, ClassLoader loader) {
        if (base.testClasses().isEmpty()) {
            return;
        }
        try (URLClassLoader old = BaseClasses.loader(base)) {
            double floor = BaseClasses.defaultFloor(old, loader, today);
            List<Path> classPath = base.ownCopy().classPath();
            ClassPathScan scan = new ClassPathScan(classPath, old);
            BenchmarkCode code = new BenchmarkCode(scan, classPath, project, base.module());
            for (Class<?> suite : BaseClasses.enabledIn(base.testClasses().get(), old)
                    .filter(JmhEntry::isSuite)
                    .toList()) {
                for (Suite.Entry entry : Suite.entriesOf(suite, () -> scan)) {
                    try {
                        BenchmarkCase one = entry.benchmark().get();

                        copies.put(
                                entry.name().key(),
                                new ScenarioCode.Copy(
                                        entry.name(),
                                        Optional.of(one.plan(suite, today, floor)),
                                        code.of(one),
                                        entry.name().method()));
                    } catch (PerfException couldNotRunThere) {
                        // It gated nothing.
                    }
                }
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    Optional<ScenarioCode.Copy> find(ScenarioName name) {
        return Optional.ofNullable(copies.get(name.key()));
    }
}
