package io.perfscenario.internal.platform;

import io.perfscenario.internal.PerfException;
import io.perfscenario.internal.build.Project;
import io.perfscenario.internal.compare.ModuleUnderTest;
import io.perfscenario.internal.compare.Scenario;
import io.perfscenario.internal.compare.ScenarioCode;
import io.perfscenario.internal.flow.Conclusion;
import io.perfscenario.internal.flow.Outcome;
import io.perfscenario.internal.flow.ScenarioRun;
import io.perfscenario.internal.os.TempFolders;
import io.perfscenario.internal.plan.Plan;
import io.perfscenario.internal.plan.ScenarioName;
import io.perfscenario.internal.plan.Settings;
import io.perfscenario.internal.plan.Shard;
import io.perfscenario.internal.protocol.UserFailure;
import io.perfscenario.internal.report.CoverageText;
import io.perfscenario.internal.report.PlainText;
import io.perfscenario.internal.report.output.Reports;
import io.perfscenario.internal.report.text.Heartbeat;
import io.perfscenario.internal.result.Coverage;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.opentest4j.AssertionFailedError;
import org.opentest4j.TestAbortedException;

/**
 * One module's run under JUnit, for any front end: runs its scenarios, ends their tests, and tells the reports, which
 * closing it writes. Jupiter's is kept in its store until it has finished.
 */
public final class Session implements ExtensionContext.Store.CloseableResource, AutoCloseable {
    private static final ExtensionContext.Namespace NAMESPACE = ExtensionContext.Namespace.create(Session.class);
    private static final AtomicBoolean SWEPT = new AtomicBoolean();
    private static final AtomicReference<Optional<Outcome>> REPORTED = new AtomicReference<>(Optional.empty());

    private final ModuleUnderTest module;
    private final Map<String, String> owners = new ConcurrentHashMap<>();
    private @Nullable Reports reports;
    private boolean covers;

    /** Touches no file yet. The harness also gets the class path entries of {@code frontEnd}'s classes. */
    public Session(Class<?> testClass, Function<String, Optional<String>> parameters, List<String> frontEnd) {
        this(testClass, TestJvm.project(testClass), new SettingsReader(parameters), frontEnd);
    }

    private Session(Class<?> testClass, Project project, SettingsReader reader, List<String> frontEnd) {
        this(testClass, project, reader.read(project, System.getenv()), frontEnd);
    }

    Session(Class<?> testClass, Project project, Settings settings, List<String> frontEnd) {
        List<Path> harness = TestClassPath.harness(testClass, frontEnd);
        module = new ModuleUnderTest(
                project,
                settings,
                TestClassPath.build(testClass, harness),
                harness,
                Session::print,
                Heartbeat.OF_SCENARIOS);
    }

    public static Session of(ExtensionContext context) {
        return context.getRoot()
                .getStore(NAMESPACE)
                .getOrComputeIfAbsent(
                        TestClassPath.location(context.getRequiredTestClass()),
                        classes -> new Session(
                                context.getRequiredTestClass(), context::getConfigurationParameter, List.of()),
                        Session.class);
    }

    public ModuleUnderTest module() {
        return module;
    }

    public Settings settings() {
        return module.settings();
    }

    public boolean isSmoke() {
        return settings().mode() == Settings.Mode.SMOKE;
    }

    /** False if a scenario is only called once. */
    public boolean measures() {
        return !isSmoke() && !TestJvm.isDebugged();
    }

    /** Prints a line of progress. */
    @SuppressWarnings("SystemOut")
    public static void print(String line) {
        System.out.println("[perf] " + PlainText.logLine(line));
        Heartbeat.OF_SCENARIOS.heard();
    }

    /** Why the scenario with this key is not to run, if it is not. */
    public Optional<String> whySkipped(String key) {
        if (settings().mode() == Settings.Mode.OFF) {
            return Optional.of("perf.mode is off");
        }
        Optional<Shard> other = settings().shard().filter(shard -> !shard.owns(key));
        if (other.isPresent() && !isSmoke()) {
            // Even a shard with no scenario of its own must not keep an earlier build's reports.
            reports();
        }
        return other.map(shard -> "it is not in shard " + shard);
    }

    public void requireUnique(ScenarioName name, String uniqueId) {
        if (!owners.computeIfAbsent(name.key(), key -> uniqueId).equals(uniqueId)) {
            throw new PerfException("Two scenarios are both named " + name.key() + ", so they would share a baseline."
                    + " Give them different baseline attributes, or arguments that print differently.");
        }
    }

    /** Comes before a scenario and its set-up, and removes what an earlier build left in {@code perf.output}. */
    public void begin() {
        if (measures()) {
            reports();
        }
    }

    /**
     * Measures a scenario, or else calls it once and returns nothing. Throws what the user's code threw.
     *
     * @param callsHere whether a single call is made in this JVM, and not in a fork for each variant
     */
    public Optional<Conclusion> run(ScenarioName name, Plan plan, ScenarioCode code, boolean callsHere)
            throws Throwable {
        Scenario scenario = new Scenario(name, plan, code, module);
        try {
            if (measures()) {
                return Optional.of(ScenarioRun.run(scenario));
            } else if (callsHere) {
                ScenarioRun.callOnce(scenario);
            } else {
                ScenarioRun.callEachVariantOnce(scenario);
            }
            return Optional.empty();
        } catch (UserFailure failure) {
            throw failure.thrown();
        }
    }

    /**
     * Saves what {@link #run} concluded, once the user's clean-up has succeeded, and returns or throws as a test method
     * would. A scenario that was only called passes only in smoke mode.
     */
    public void end(ScenarioName name, String uniqueId, Optional<Conclusion> concluded) {
        if (concluded.isPresent()) {
            end(name, uniqueId, concluded.get());
        } else if (!isSmoke()) {
            String reason = name.title() + " was called once and not measured, because a debugger is attached.";
            print(reason);
            throw new TestAbortedException(PlainText.logLine(reason));
        }
    }

    @SuppressWarnings("SystemOut")
    private void end(ScenarioName name, String uniqueId, Conclusion conclusion) {
        Reruns.note(uniqueId, conclusion);
        try {
            conclusion.saveBaselines(settings());
            reports().add(conclusion.result());
            conclusion.coverage().ifPresent(this::cover);
            REPORTED.set(Optional.of(conclusion.outcome()));
        } catch (PerfException e) {
            reportError(name, e);
            throw e;
        }

        // Maven shows a failure's message, but not why a test was aborted.
        if (conclusion.outcome() == Outcome.FAILURE) {
            throw new AssertionFailedError(conclusion.message());
        }
        System.out.println("[perf] " + conclusion.message());
        if (conclusion.outcome() == Outcome.ABORTED) {
            throw new TestAbortedException(conclusion.message());
        }
    }

    private synchronized void cover(Coverage coverage) {
        reports().add(coverage);
        covers = true;
    }

    /** Reports a scenario that ended with no verdict. */
    public void reportError(ScenarioName name, Throwable thrown) {
        if (thrown instanceof TestAbortedException) {
            print(name.title() + " was aborted: " + thrown.getMessage());
        } else if (measures()) {
            try {
                reports()
                        .addError(
                                name,
                                thrown instanceof PerfException ours
                                        ? ours.kind()
                                        : thrown.getClass().getSimpleName());
                REPORTED.set(Optional.of(Outcome.FAILURE));
            } catch (PerfException unwritable) {
                // The test is failing already, and this must not take the place of its reason.
                print(String.valueOf(unwritable.getMessage()));
            }
        }
    }

    /** How the test is to end whose scenario got a row in this JVM since the last call, if one did. */
    static Optional<Outcome> takeReported() {
        return REPORTED.getAndSet(Optional.empty());
    }

    /** Makes a message safe to print, since ours may quote names, arguments and a fork's output. */
    public static PerfException forTheLog(PerfException problem) {
        String message = String.valueOf(problem.getMessage());
        String safe = PlainText.logLines(message);
        if (safe.equals(message)) {
            return problem;
        }
        PerfException copy = new PerfException(safe).as(problem.kind());
        copy.setStackTrace(problem.getStackTrace());
        return copy;
    }

    /** The first call opens the reports, and so removes what an earlier build left. */
    synchronized Reports reports() {
        if (reports == null) {
            if (!SWEPT.getAndSet(true)) {
                TempFolders.sweep();
            }
            Project project = module.project();
            String name = project.path().isEmpty()
                    ? String.valueOf(project.root().getFileName())
                    : project.shown(project.module());
            Reports opened = Reports.open(settings().output(), name, System.getenv());
            settings().history().ifPresent(folder -> opened.keepHistory(folder, project.path()));
            opened.index(project.path(), settings().shard(), false);
            reports = opened;
        }
        return reports;
    }

    @Override
    public synchronized void close() {
        try (module) {
            if (reports != null) {
                reports.finish();
                if (covers) {
                    reports.coverage()
                            .ifPresent(all -> new CoverageText(all).lines().forEach(Session::print));
                }
            }
        }
    }
}
