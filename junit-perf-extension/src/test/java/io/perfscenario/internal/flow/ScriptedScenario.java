package io.perfscenario.internal.flow;

import static org.assertj.core.api.Assertions.assertThat;

import io.perfscenario.PerfResult;
import io.perfscenario.Verdict;
import io.perfscenario.internal.build.Build;
import io.perfscenario.internal.build.Project;
import io.perfscenario.internal.build.Reference;
import io.perfscenario.internal.build.WorkTree;
import io.perfscenario.internal.compare.Comparison;
import io.perfscenario.internal.compare.Comparisons;
import io.perfscenario.internal.compare.ModuleUnderTest;
import io.perfscenario.internal.compare.Scenario;
import io.perfscenario.internal.compare.ScenarioCode;
import io.perfscenario.internal.fork.worker.LocalWorker;
import io.perfscenario.internal.plan.Against;
import io.perfscenario.internal.plan.CallPattern;
import io.perfscenario.internal.plan.GrowthPlan;
import io.perfscenario.internal.plan.Limit;
import io.perfscenario.internal.plan.OwnCode;
import io.perfscenario.internal.plan.Plan;
import io.perfscenario.internal.plan.RunSizes;
import io.perfscenario.internal.plan.ScenarioName;
import io.perfscenario.internal.plan.Settings;
import io.perfscenario.internal.plan.Sharing;
import io.perfscenario.internal.plan.Workload;
import io.perfscenario.internal.protocol.Assignment;
import io.perfscenario.internal.report.text.Heartbeat;
import io.perfscenario.internal.result.Result;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;

/** A scenario that runs the whole flow on {@link ScriptedForks}, with its baselines in a folder. */
final class ScriptedScenario implements ScenarioCode {
    static final Limit FLOOR = Limit.throughputFloor(Limit.Basis.REFERENCE, 90);
    private static final ScenarioName NAME =
            new ScenarioName("shop.CartTest#total", "CartTest.total", "shop.CartTest", "total");

    final List<String> console = new ArrayList<>();
    final List<Consumer<PerfResult>> hooks = new ArrayList<>();
    ScriptedForks forks = new ScriptedForks();
    List<Limit> limits = List.of(FLOOR);
    List<String> variants = List.of("");
    RunSizes sizes = new RunSizes(Optional.empty(), Optional.empty(), Optional.empty(), Optional.empty());
    Optional<GrowthPlan> growth = Optional.empty();
    boolean hasRunHooks;
    boolean isInBase = true;
    boolean isEdited;
    boolean isolates;
    Settings.Mode mode = Settings.Mode.CHECK;
    Settings.Measure measure = Settings.Measure.TIME;
    Settings.Missing missing = Settings.Missing.RECORD;
    Settings.Unchanged unchanged = Settings.Unchanged.PASS;
    Settings.Profiling profile = Settings.Profiling.REGRESSED;

    private final Path folder;
    private final Build build;

    ScriptedScenario(Path folder) {
        this.folder = folder;
        build = new Build(Path.of("jdk"), List.of());
    }

    /** Runs it against whichever baselines earlier runs have left, on new forks afterwards. */
    Conclusion againstStored() {
        Scenario scenario = scenario();
        Conclusion conclusion = ScenarioRun.run(scenario, new Comparisons(scenario).choose(), experiment -> forks);
        conclusion.saveBaselines(scenario.settings());
        return conclusion;
    }

    /** Records baselines, and leaves the scenario ready for a check. */
    void record() {
        mode = Settings.Mode.RECORD;
        againstStored();
        mode = Settings.Mode.CHECK;
        forks = new ScriptedForks();
    }

    /** Runs it against the base, and asserts its verdict and the steps that it took. */
    Result check(Verdict verdict, String steps) {
        Result result = againstBase().result();
        assertThat(forks.log()).isEqualTo(steps);
        assertThat(result.verdict()).isEqualTo(verdict);
        return result;
    }

    Conclusion againstBase() {
        Reference.Base base = new Reference.Base(
                "3fa9c1e0",
                folder.resolve("base"),
                List.of(),
                build,
                new WorkTree(folder, folder, Set.of(), Set.of(), Map.of()));
        return against("git:main", new Reference("main at 3fa9c1e", build, List.of(), Optional.of(base)));
    }

    /** Against a build that is made another by these class path entries. */
    Conclusion against(String named, Path... entries) {
        return against(named, new Reference(named, build, List.of(entries), Optional.empty()));
    }

    private Conclusion against(String named, Reference reference) {
        Optional<Copy> own = isEdited ? Optional.empty() : reference.base().flatMap(this::inBase);
        Comparison.Live live =
                new Comparison.Live(Against.parse(named).orElseThrow(), reference, own, own.isEmpty(), false);
        return ScenarioRun.run(scenario(), Comparison.with(live), experiment -> forks);
    }

    private Scenario scenario() {
        Settings settings = new Settings(
                mode,
                measure,
                Optional.empty(),
                Optional.empty(),
                Optional.of("It is worth it"),
                folder.resolve("baselines"),
                folder.resolve("perf"),
                missing,
                false,
                unchanged,
                List.of(),
                isolates,
                Duration.ofMinutes(3),
                Duration.ofMinutes(10),
                Optional.empty(),
                90,
                Optional.empty(),
                Optional.empty(),
                List.of(),
                profile,
                Optional.empty(),
                Optional.empty(),
                folder.resolve("cache"),
                List.of(),
                Map.of());
        Project project = new Project(folder, folder, folder, Project.Tool.MAVEN);
        return new Scenario(
                NAME,
                plan().countedIfThatIsAll(settings),
                this,
                new ModuleUnderTest(project, settings, build, List.of(), console::add, new Heartbeat(() -> 0)));
    }

    private Plan plan() {
        List<Plan.Variant> all = growth.map(sizes -> sizes.variants(List.of(), List.of()))
                .orElseGet(() -> variants.stream()
                        .map(name -> new Plan.Variant(name, Map.of(), List.of(), Optional.empty(), limits))
                        .toList());
        return new Plan(
                Workload.PLAIN,
                sizes,
                all,
                Duration.ofMinutes(3),
                !hooks.isEmpty(),
                false,
                hasRunHooks,
                true,
                List.of(),
                growth);
    }

    @Override
    public Optional<Copy> inBase(Reference.Base base) {
        return isInBase ? Optional.of(new Copy(NAME, Optional.of(plan()), ownCode(), "its own id")) : Optional.empty();
    }

    @Override
    public OwnCode ownCode() {
        return OwnCode.of(NAME);
    }

    @Override
    public Sharing sharing() {
        throw new UnsupportedOperationException("Only real forks need it");
    }

    @Override
    public List<Consumer<PerfResult>> resultHooks() {
        return hooks;
    }

    @Override
    public List<Path> entriesForEverySide() {
        return List.of();
    }

    @Override
    public void requireMethods(CallPattern pattern) {}

    @Override
    public Assignment assignment() {
        throw new UnsupportedOperationException("Only a real fork needs it");
    }

    @Override
    public List<String> jvmFlags() {
        throw new UnsupportedOperationException("Only a real fork needs them");
    }

    @Override
    public void setUpHere() {
        throw new UnsupportedOperationException("Only real forks need it");
    }

    @Override
    public LocalWorker worker(Workload workload) {
        throw new UnsupportedOperationException("Only a real run needs it");
    }
}
