package io.perfscenario.internal.platform;

import io.perfscenario.internal.PerfException;
import io.perfscenario.internal.build.Project;
import io.perfscenario.internal.build.reference.Projects;
import io.perfscenario.internal.compare.ModuleUnderTest;
import io.perfscenario.internal.flow.Outcome;
import io.perfscenario.internal.plan.ScenarioName;
import io.perfscenario.internal.plan.Settings;
import io.perfscenario.internal.report.PlainText;
import io.perfscenario.internal.report.output.Reports;
import io.perfscenario.internal.result.CheckFolder;
import io.perfscenario.internal.result.NotRun;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.platform.engine.TestExecutionResult;
import org.junit.platform.launcher.TestExecutionListener;
import org.junit.platform.launcher.TestIdentifier;
import org.junit.platform.launcher.TestPlan;

/**
 * Hears from JUnit how each scenario of one module ends, and completes the module's reports. No extension is called
 * for a scenario that is disabled, or whose class cannot be set up, so only a listener can give those a row.
 */
final class Outcomes implements TestExecutionListener {
    private final PlannedScenarios plan;
    private final Optional<Path> classes;
    private final Session session;
    private final Optional<CheckFolder> check;
    private final Set<Planned> ended = new HashSet<>();
    private final Set<String> announced = new HashSet<>();
    private final List<BaseScenarios.Skipped> skipped = new ArrayList<>();
    private int total;

    private Outcomes(PlannedScenarios plan, Class<?> testClass, Session session, Optional<CheckFolder> check) {
        this.plan = plan;
        this.classes = TestClassPath.location(testClass);
        this.session = session;
        this.check = check;
    }

    /** A listener for each module that has scenarios in the launch, and that writes reports. */
    static List<TestExecutionListener> of(TestPlan started) {
        PlannedScenarios plan = new PlannedScenarios(started);
        SettingsReader reader = new SettingsReader(started.getConfigurationParameters()::get);
        Map<Optional<Path>, List<Planned>> modules = plan.all().stream()
                .collect(Collectors.groupingBy(scenario -> TestClassPath.location(scenario.testClass())));
        if (modules.isEmpty()) {
            lookForRemovals(reader);
        }
        List<TestExecutionListener> listeners = new ArrayList<>();
        if (!modules.isEmpty() && !TestJvm.isDebugged()) {
            listeners.add(new HeartbeatListener(plan));
        }
        for (List<Planned> scenarios : modules.values()) {
            Class<?> testClass = scenarios.get(0).testClass();
            open(TestJvm.project(testClass), testClass, reader).ifPresent(session -> {
                Outcomes outcomes = new Outcomes(plan, testClass, session, reader.checkFolder());
                outcomes.expectAll();
                listeners.add(outcomes);
            });
        }
        return listeners;
    }

    /** Empty where nothing is measured, and so no reports are written. */
    private static Optional<Session> open(Project project, Class<?> testClass, SettingsReader reader) {
        Settings settings;
        try {
            settings = reader.read(project, System.getenv());
        } catch (PerfException raisedAgainInEachScenario) {
            settings = reader.onlyForReports().read(project, Map.of());
        }
        return settings.mode() == Settings.Mode.OFF || settings.mode() == Settings.Mode.SMOKE || TestJvm.isDebugged()
                ? Optional.empty()
                : Optional.of(new Session(testClass, project, settings, List.of()));
    }

    /** Reports a module that has lost all of its scenarios. The {@code check} command looks for those itself. */
    private static void lookForRemovals(SettingsReader reader) {
        if (!System.getProperty("perf.against", "").startsWith("git:")
                || reader.checkFolder().isPresent()) {
            return;
        }
        Path folder = TestJvm.workingFolder();
        Stream.of(System.getProperty("java.class.path", "").split(File.pathSeparator))
                .map(folder::resolve)
                .filter(entry -> entry.startsWith(folder) && Files.isDirectory(entry))
                .findFirst()
                .map(classes -> Projects.containing(classes, folder))
                .filter(project -> project.tool() != Project.Tool.UNKNOWN)
                .flatMap(project -> open(project, Outcomes.class, reader))
                .ifPresent(Outcomes::reportRemovals);
    }

    private static void reportRemovals(Session session) {
        ModuleUnderTest module = session.module();
        List<NotRun> removed = module.change()
                .map(change -> new BaseScenarios(module, change).removedIfNoneIsLeft())
                .orElse(List.of());
        if (!removed.isEmpty()) {
            removed.forEach(old -> Session.print(old.title() + " was removed, and this module has no scenario left."));
            session.reports().addNotRun(removed);
            session.close();
        }
    }

    /** Under the {@code check} command, which selects every scenario, each counts as never run until its turn. */
    private void expectAll() {
        if (check.isEmpty()) {
            return;
        }
        addNotRun(() -> {
            Discovery today = Discovery.today(session.module());
            Map<String, String> titles = today.titles();
            Set<String> enabled = today.enabled().map(it -> it.name().key()).collect(Collectors.toSet());
            total = (int) titles.keySet().stream().filter(this::isInThisShard).count();
            session.reports().addListed(titles);
            List<NotRun> rows = new ArrayList<>();
            titles.forEach(
                    (key, title) -> rows.add(new NotRun(key, title, NotRun.Reason.NEVER_RUN, enabled.contains(key))));
            return rows;
        });
    }

    private boolean isInThisShard(String key) {
        return session.settings().shard().map(shard -> shard.owns(key)).orElse(true);
    }

    @Override
    public synchronized void executionStarted(TestIdentifier node) {
        if (node.isTest()) {
            for (Planned scenario : under(node)) {
                Session.takeReported();
                announce(scenario.name());
            }
        }
    }

    @Override
    public synchronized void executionSkipped(TestIdentifier node, String reason) {
        for (Planned scenario : under(node)) {
            if (isInThisShard(scenario.name().key())) {
                skip(scenario, node, NotRun.Reason.DISABLED);
            } else {
                end(scenario, Reports.Turn.IN_OTHER_SHARD);
            }
        }
    }

    @Override
    public synchronized void executionFinished(TestIdentifier node, TestExecutionResult result) {
        if (node.isTest()) {
            under(node).forEach(scenario -> testFinished(scenario, node, result));
            return;
        }
        if (result.getStatus() == TestExecutionResult.Status.SUCCESSFUL) {
            return;
        }
        List<Planned> all = under(node);
        List<Planned> left = all.stream().filter(it -> !ended.contains(it)).toList();
        left.forEach(scenario -> addRow(scenario, node, result));
        if (left.isEmpty() && !all.isEmpty() && result.getStatus() == TestExecutionResult.Status.FAILED) {
            // Such as @AfterAll, or a source of arguments that breaks off.
            ScenarioName name = new ScenarioName(node.getUniqueId(), node.getDisplayName(), "", "");
            session.reportError(name, result.getThrowable().orElseThrow());
        }
    }

    @Override
    public synchronized void testPlanExecutionFinished(TestPlan finished) {
        addNotRun(() -> session.module()
                .change()
                .map(change -> new BaseScenarios(session.module(), change).notRun(skipped))
                .orElseGet(() -> skipped.stream().map(it -> it.flagged(false)).toList()));
        session.close();
    }

    private List<Planned> under(TestIdentifier node) {
        return plan.under(node).stream()
                .filter(scenario -> classes.equals(TestClassPath.location(scenario.testClass())))
                .toList();
    }

    private void testFinished(Planned scenario, TestIdentifier node, TestExecutionResult result) {
        boolean failed = result.getStatus() == TestExecutionResult.Status.FAILED;
        Optional<Outcome> reported = Session.takeReported();
        // Another extension may fail the test after its verdict.
        boolean hasRow = failed ? reported.equals(Optional.of(Outcome.FAILURE)) : reported.isPresent();
        if (hasRow
                || Reruns.isRefused(node.getUniqueId())
                || result.getStatus() == TestExecutionResult.Status.SUCCESSFUL) {
            end(scenario, failed ? Reports.Turn.FAILED : Reports.Turn.ENDED);
        } else {
            addRow(scenario, node, result);
        }
    }

    private void addRow(Planned scenario, TestIdentifier node, TestExecutionResult result) {
        if (result.getStatus() == TestExecutionResult.Status.ABORTED) {
            skip(scenario, node, NotRun.Reason.ASSUMPTION);
        } else {
            session.reportError(
                    plan.nameOf(scenario, node), result.getThrowable().orElseThrow());
            end(scenario, Reports.Turn.FAILED);
        }
    }

    private void skip(Planned scenario, TestIdentifier node, NotRun.Reason reason) {
        skipped.add(new BaseScenarios.Skipped(scenario.name(), plan.nameOf(scenario, node), reason));
        end(scenario, Reports.Turn.ENDED);
    }

    private void end(Planned scenario, Reports.Turn turn) {
        ended.add(scenario);
        if (turn != Reports.Turn.IN_OTHER_SHARD) {
            announce(scenario.name());
        }
        session.reports().addTurn(scenario.name().key(), turn);
    }

    private void announce(ScenarioName scenario) {
        if (check.isPresent() && announced.add(scenario.key())) {
            String module = PlainText.visible(session.module().project().path());
            check.get().add(new CheckFolder.Started(module, total, PlainText.visible(scenario.title())));
        }
    }

    /** JUnit only logs what a listener throws, and a list with gaps must not pass for a whole one. */
    private void addNotRun(Supplier<List<NotRun>> rows) {
        try {
            session.reports().addNotRun(rows.get());
        } catch (RuntimeException | LinkageError e) {
            Session.print("Cannot list the module's scenarios: " + e);
            session.reportError(new ScenarioName("list of scenarios", "The list of scenarios", "", ""), e);
        }
    }
}
