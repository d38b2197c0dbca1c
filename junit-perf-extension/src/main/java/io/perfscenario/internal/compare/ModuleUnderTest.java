package io.perfscenario.internal.compare;

import io.perfscenario.internal.PerfException;
import io.perfscenario.internal.build.Build;
import io.perfscenario.internal.build.Project;
import io.perfscenario.internal.build.Reference;
import io.perfscenario.internal.build.git.Change;
import io.perfscenario.internal.build.git.Repository;
import io.perfscenario.internal.measure.BaseFolder;
import io.perfscenario.internal.measure.KeptForks;
import io.perfscenario.internal.plan.Against;
import io.perfscenario.internal.plan.Settings;
import io.perfscenario.internal.report.text.Heartbeat;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;

/** The module whose scenarios run, as this test JVM has it, with what they share until the last has ended. */
public final class ModuleUnderTest implements AutoCloseable {
    private static final Map<List<Object>, Optional<Change>> CHANGES = new ConcurrentHashMap<>();

    private final Project project;
    private final Settings settings;
    private final Build build;
    private final List<Path> harness;
    private final Consumer<String> console;
    private final Heartbeat heartbeat;
    private final Map<Reference.Base, BaseFolder> baseFolders = new ConcurrentHashMap<>();
    private final KeptForks keptForks = new KeptForks();

    public ModuleUnderTest(
            Project project,
            Settings settings,
            Build build,
            List<Path> harness,
            Consumer<String> console,
            Heartbeat heartbeat) {
        this.heartbeat = heartbeat;
        this.project = project;
        this.settings = settings;
        this.build = build;
        this.harness = harness;
        this.console = console;
    }

    public Project project() {
        return project;
    }

    public Settings settings() {
        return settings;
    }

    /** The JDK and class path of the test's JVM. */
    public Build build() {
        return build;
    }

    /** The entries of the class path that hold the front end and this engine, which all sides share. */
    public List<Path> harness() {
        return harness;
    }

    public KeptForks keptForks() {
        return keptForks;
    }

    BaseFolder folderOf(Reference.Base base) {
        List<Path> shared = List.of(settings.cache(), settings.output());
        return baseFolders.computeIfAbsent(base, absent -> new BaseFolder(project, build, base, shared));
    }

    /** The change under test, if {@code perf.against} or a pull request names its base and this clone has that. */
    public Optional<Change> change() {
        return settings.target()
                .flatMap(target ->
                        CHANGES.computeIfAbsent(List.of(project.root(), target), unknown -> changeFrom(target)));
    }

    private Optional<Change> changeFrom(Against target) {
        try {
            return Optional.of(new Change(Repository.around(project.module(), settings.timeout()), target.value()));
        } catch (PerfException lacksTheBase) {
            print("Cannot tell whether this change removes scenarios or records baselines, without " + target.value()
                    + ": "
                    + String.valueOf(lacksTheBase.getMessage())
                            .lines()
                            .findFirst()
                            .orElse(""));
            return Optional.empty();
        }
    }

    public Heartbeat heartbeat() {
        return heartbeat;
    }

    public void print(String line) {
        console.accept(line);
    }

    @Override
    public void close() {
        keptForks.close();
        baseFolders.values().forEach(BaseFolder::close);
    }
}
