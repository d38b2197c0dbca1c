package io.perfscenario.internal.platform;

import io.perfscenario.internal.build.Project;
import io.perfscenario.internal.build.reference.Projects;
import io.perfscenario.internal.flow.Outcome;
import io.perfscenario.internal.measure.JvmArguments;
import io.perfscenario.internal.plan.ScenarioName;
import io.perfscenario.internal.platform.PlannedScenarios.Planned;
import io.perfscenario.internal.report.output.Reports;
import io.perfscenario.internal.result.NotRun;
import java.io.File;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.junit.platform.engine.TestExecutionResult;
import org.junit.platform.launcher.TestExecutionListener;
import org.junit.platform.launcher.TestIdentifier;
import org.junit.platform.launcher.TestPlan;

/**
 * Hears from JUnit how each scenario ends. No extension is called for one that is disabled, or whose class cannot be
 * set up, so only a listener can keep those from vanishing from the reports.
 */
final class Outcomes implements TestExecutionListener {
    private final PlannedScenarios plan;
    private final SettingsReader reader;
    private final Map<Optional<Path>, Optional<ModuleOutcomes>> modules = new HashMap<>();
    private final Set<Planned> ended = new HashSet<>();

    static TestExecutionListener of(TestPlan started) {
        return new Outcomes(started);
    }

    private Outcomes(TestPlan started) {
        plan = new PlannedScenarios(started);
        reader = new SettingsReader(started.getConfigurationParameters()::get);
        List<Planned> scenarios = plan.all();
        if (scenarios.isEmpty()) {
            lookForRemovals();
        } else if (!JvmArguments.hasDebugger(
                ManagementFactory.getRuntimeMXBean().getInputArguments())) {
            scenarios.forEach(scenario -> modules.computeIfAbsent(
                    TestClassPath.location(scenario.testClass()),
                    any -> ModuleOutcomes.open(TestJvm.project(scenario.testClass()), scenario.testClass(), reader)));
            modules.values().forEach(module -> module.ifPresent(ModuleOutcomes::begin));
        }
    }

    /** The {@code check} command looks itself, also where no JVM starts. */
    private void lookForRemovals() {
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
                .flatMap(project -> ModuleOutcomes.open(project, Outcomes.class, reader))
                .ifPresent(ModuleOutcomes::finishEmpty);
    }

    @Override
    public synchronized void executionStarted(TestIdentifier node) {
        if (node.isTest()) {
            plan.at(node).ifPresent(scenario -> {
                ModuleRun.takeReported();
                in(scenario, module -> module.started(scenario.name()));
            });
        }
    }

    @Override
    public synchronized void executionSkipped(TestIdentifier node, String reason) {
        for (Planned scenario : plan.under(node)) {
            if (reason.contains("is not in shard ")) {
                end(scenario, Reports.Turn.IN_OTHER_SHARD);
            } else {
                skip(scenario, node, NotRun.Reason.DISABLED);
            }
        }
    }

    @Override
    public synchronized void executionFinished(TestIdentifier node, TestExecutionResult result) {
        if (node.isTest()) {
            plan.at(node).ifPresent(scenario -> testFinished(scenario, node, result));
            return;
        }
        if (result.getStatus() == TestExecutionResult.Status.SUCCESSFUL) {
            return;
        }
        List<Planned> all = plan.under(node);
        List<Planned> left = all.stream().filter(it -> !ended.contains(it)).toList();
        left.forEach(scenario -> addRow(scenario, node, result));
        if (left.isEmpty() && !all.isEmpty() && result.getStatus() == TestExecutionResult.Status.FAILED) {
            // Such as @AfterAll, or a source of arguments that breaks off.
            ScenarioName name = new ScenarioName(node.getUniqueId(), node.getDisplayName(), "", "");
            in(all.get(0), module -> module.failed(name, result.getThrowable().orElseThrow()));
        }
    }

    private void testFinished(Planned scenario, TestIdentifier node, TestExecutionResult result) {
        boolean failed = result.getStatus() == TestExecutionResult.Status.FAILED;
        // Another extension may fail the test after its verdict.
        boolean hasRow = ModuleRun.takeReported()
                        .filter(outcome -> !failed || outcome == Outcome.FAILURE)
                        .isPresent()
                || Reruns.isRefused(node.getUniqueId());
        if (hasRow || result.getStatus() == TestExecutionResult.Status.SUCCESSFUL) {
            end(scenario, failed ? Reports.Turn.FAILED : Reports.Turn.ENDED);
        } else {
            addRow(scenario, node, result);
        }
    }

    private void addRow(Planned scenario, TestIdentifier node, TestExecutionResult result) {
        if (result.getStatus() == TestExecutionResult.Status.ABORTED) {
            skip(scenario, node, NotRun.Reason.ASSUMPTION);
        } else {
            in(
                    scenario,
                    module -> module.failed(
                            plan.nameOf(scenario, node), result.getThrowable().orElseThrow()));
            end(scenario, Reports.Turn.FAILED);
        }
    }

    private void skip(Planned scenario, TestIdentifier node, NotRun.Reason reason) {
        in(
                scenario,
                module -> module.skipped(
                        new BaseScenarios.Skipped(scenario.name(), plan.nameOf(scenario, node), reason)));
        end(scenario, Reports.Turn.ENDED);
    }

    private void end(Planned scenario, Reports.Turn turn) {
        ended.add(scenario);
        in(scenario, module -> {
            if (turn != Reports.Turn.IN_OTHER_SHARD) {
                module.started(scenario.name());
            }
            module.ended(scenario.name(), turn);
        });
    }

    private void in(Planned scenario, Consumer<ModuleOutcomes> work) {
        modules.getOrDefault(TestClassPath.location(scenario.testClass()), Optional.empty())
                .ifPresent(work);
    }

    @Override
    public synchronized void testPlanExecutionFinished(TestPlan finished) {
        modules.values().forEach(module -> module.ifPresent(ModuleOutcomes::finish));
    }
}
