package io.perfscenario.internal.jupiter;

import io.perfscenario.internal.measure.Forks;
import io.perfscenario.internal.model.Against;
import io.perfscenario.internal.model.Build;
import io.perfscenario.internal.model.PerfException;
import io.perfscenario.internal.model.Plan;
import io.perfscenario.internal.model.Project;
import io.perfscenario.internal.model.Reference;
import io.perfscenario.internal.model.ScenarioName;
import io.perfscenario.internal.model.Settings;
import io.perfscenario.internal.protocol.Assignment;
import io.perfscenario.internal.report.PlainText;
import io.perfscenario.internal.report.Reports;
import io.perfscenario.internal.run.Scenario;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.extension.ExtensionContext;

/** What the scenarios of one module share during one run of the engine. Closing it writes the reports. */
final class Session implements ExtensionContext.Store.CloseableResource, AutoCloseable {
    private static final ExtensionContext.Namespace NAMESPACE = ExtensionContext.Namespace.create(Session.class);
    private static final AtomicBoolean SWEPT = new AtomicBoolean();

    private final Project project;
    private final Settings settings;
    private final List<Path> harness;
    private final Build build;
    private final ClassLoader loader;
    private final Map<String, String> owners = new ConcurrentHashMap<>();
    private final Map<String, BaseTests> bases = new ConcurrentHashMap<>();

    private @Nullable Reports reports;

    private Session(ExtensionContext context, Project project) {
        this.project = project;
        SettingsReader reader = new SettingsReader(context::getConfigurationParameter);
        reader.refuseSlips();
        settings = reader.read(project, System.getenv());
        Class<?> testClass = context.getRequiredTestClass();
        loader = testClass.getClassLoader();
        harness = TestClassPath.harness(testClass);
        build = TestClassPath.build(testClass, harness);
    }

    static Session of(ExtensionContext context) {
        Project project = TestJvm.project(context.getRequiredTestClass());
        return context.getRoot()
                .getStore(NAMESPACE)
                .getOrComputeIfAbsent(project, key -> new Session(context, project), Session.class);
    }

    Settings settings() {
        return settings;
    }

    /** Prints a line of progress. */
    @SuppressWarnings("SystemOut")
    static void print(String line) {
        System.out.println("[perf] " + PlainText.logLine(line));
    }

    synchronized Reports reports() {
        if (reports == null) {
            if (!SWEPT.getAndSet(true)) {
                Forks.sweep();
            }
            Path root = project.root();
            Path name = root.equals(project.module()) ? root.getFileName() : root.relativize(project.module());
            Reports opened = Reports.open(settings.output(), String.valueOf(name), System.getenv());
            opened.begin();
            if (settings.history().isPresent()) {
                opened.keepHistory(settings.history().get(), project.path());
            }
            opened.index(project.path(), settings.shard(), false);
            reports = opened;
        }
        return reports;
    }

    Scenario scenario(ExtensionContext context, Plan plan, ScenarioName name, String arguments, Hooks hooks) {
        String owner = owners.putIfAbsent(name.key(), context.getUniqueId());
        if (owner != null && !owner.equals(context.getUniqueId())) {
            throw new PerfException("Two scenarios are both named " + name.key() + ", so they would share a baseline."
                    + " Give them different baseline attributes, or arguments that print differently.");
        }
        Assignment assignment = new Assignment(
                context.getUniqueId(),
                arguments,
                TestJvm.junitParameters(context),
                TestJvm.properties(),
                Map.of(),
                plan.workload(),
                false);
        return new Scenario(
                name,
                plan,
                settings,
                project,
                build,
                harness,
                assignment,
                hooks.inspectsResult(),
                hooks.hasRunHooks(),
                base -> testsOf(base).find(context.getRequiredTestClass(), context.getRequiredTestMethod()),
                Session::print);
    }

    private BaseTests testsOf(Reference.Base base) {
        return bases.computeIfAbsent(base.commit(), commit -> {
            BaseTests tests = new BaseTests(base, settings, project, loader);
            if (!(settings.against().orElse(null) instanceof Against.BaselineCommit)) {
                reports().addLoosened(tests.removed());
            }
            return tests;
        });
    }

    @Override
    public synchronized void close() {
        if (reports != null) {
            reports.finish();
            reports.index(project.path(), settings.shard(), true);
        }
    }
}
