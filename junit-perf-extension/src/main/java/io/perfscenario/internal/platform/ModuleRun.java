package io.perfscenario.internal.platform;

import io.perfscenario.internal.PerfException;
import io.perfscenario.internal.build.Build;
import io.perfscenario.internal.build.Project;
import io.perfscenario.internal.build.git.Change;
import io.perfscenario.internal.compare.ModuleUnderTest;
import io.perfscenario.internal.flow.Conclusion;
import io.perfscenario.internal.flow.Outcome;
import io.perfscenario.internal.measure.ForkLauncher;
import io.perfscenario.internal.os.SetUpLock;
import io.perfscenario.internal.plan.ScenarioName;
import io.perfscenario.internal.plan.Settings;
import io.perfscenario.internal.report.output.Reports;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** What the scenarios of one module share in one test JVM. Closing it writes the reports. */
public final class ModuleRun implements AutoCloseable {
    private static final AtomicBoolean SWEPT = new AtomicBoolean();
    private static final AtomicReference<Optional<Outcome>> REPORTED = new AtomicReference<>(Optional.empty());

    private final Project project;
    private final Settings settings;
    private final Build build;
    private final List<Path> harness;
    private final Consumer<String> console;
    private @Nullable Reports reports;

    /**
     * Touches no file yet.
     *
     * @param build the JDK and class path of the test's JVM
     * @param harness the entries of that class path that hold the front end and this engine, which all sides share
     */
    public ModuleRun(Project project, Settings settings, Build build, List<Path> harness, Consumer<String> console) {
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

    public Build build() {
        return build;
    }

    public List<Path> harness() {
        return harness;
    }

    public ModuleUnderTest underTest() {
        return new ModuleUnderTest(project, settings, build, harness, console);
    }

    public Optional<Change> change() {
        return underTest().change();
    }

    void print(String line) {
        console.accept(line);
    }

    /** For a scenario with set-up of its own: waits until no other JVM of this build is running such a scenario. */
    public SetUpLock lockSetUp(ScenarioName name) throws InterruptedException {
        return SetUpLock.acquire(
                project.root(),
                () -> print(name.title() + " waits for a scenario with @BeforeScenario in another JVM of this build"));
    }

    /** Removes what an earlier build left in {@code perf.output}. */
    public void claimOutput() {
        reports();
    }

    /** Writes the result, and the baseline or acceptance if one is due. */
    public void save(Conclusion conclusion) {
        conclusion.saveBaselines(settings);
        reports().add(conclusion.result());
        REPORTED.set(Optional.of(conclusion.outcome()));
    }

    /** Reports a scenario that ended with no verdict. */
    public void saveError(ScenarioName name, Throwable thrown) {
        try {
            reports().addError(name, thrown.getClass().getSimpleName());
            REPORTED.set(Optional.of(Outcome.FAILURE));
        } catch (PerfException unwritable) {
            // The test is failing already, and this must not take the place of its reason.
            print(String.valueOf(unwritable.getMessage()));
        }
    }

    /** How the test of the scenario that was last reported in this JVM is to end, if there is one since the last call. */
    public static Optional<Outcome> takeReported() {
        return REPORTED.getAndSet(Optional.empty());
    }

    /** Opens them, and so removes what an earlier build left. */
    public synchronized Reports reports() {
        if (reports == null) {
            if (!SWEPT.getAndSet(true)) {
                ForkLauncher.sweep();
            }
            String name = project.path().isEmpty()
                    ? String.valueOf(project.root().getFileName())
                    : project.shown(project.module());
            Reports opened = Reports.open(settings.output(), name, System.getenv());
            opened.begin();
            settings.history().ifPresent(folder -> opened.keepHistory(folder, project.path()));
            opened.index(project.path(), settings.shard(), false);
            reports = opened;
        }
        return reports;
    }

    @Override
    public synchronized void close() {
        if (reports != null) {
            reports.finish();
            reports.index(project.path(), settings.shard(), true);
        }
    }
}
