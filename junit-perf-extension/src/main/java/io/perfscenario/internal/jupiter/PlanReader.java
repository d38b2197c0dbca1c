package io.perfscenario.internal.jupiter;

import io.perfscenario.PerfGrowth;
import io.perfscenario.PerfScenario;
import io.perfscenario.Variant;
import io.perfscenario.internal.PerfException;
import io.perfscenario.internal.plan.Against;
import io.perfscenario.internal.plan.Amounts;
import io.perfscenario.internal.plan.GrowthPlan;
import io.perfscenario.internal.plan.Limit;
import io.perfscenario.internal.plan.Metric;
import io.perfscenario.internal.plan.Plan;
import io.perfscenario.internal.plan.RunSizes;
import io.perfscenario.internal.plan.Settings;
import io.perfscenario.internal.plan.Workload;
import io.perfscenario.internal.platform.LimitReader;
import java.lang.reflect.Method;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.platform.commons.support.AnnotationSupport;

/** Turns a scenario's annotations into a plan, and refuses what makes no sense before anything runs. */
final class PlanReader {
    private static final int MAX_THREADS = 1024;
    private static final int MAX_RUNS = 1000;
    private static final int MAX_FORKS = 999;
    private static final int MAX_VARIANTS = 32;
    private static final int MAX_RATE = 200_000;

    /** Leaves room for the clock, and for a stall at the very end of a fork. */
    private static final double RATE_HELD = 0.99;

    private final Method method;
    private final PerfScenario scenario;
    private final Settings settings;

    private PlanReader(Method method, Settings settings) {
        this.method = method;
        this.settings = settings;
        scenario = AnnotationSupport.findAnnotation(method, PerfScenario.class).orElseThrow();
    }

    static Plan read(Method method, Hooks hooks, Settings settings, double defaultFloor) {
        try {
            return new PlanReader(method, settings).plan(hooks, defaultFloor);
        } catch (PerfException e) {
            String annotation =
                    AnnotationSupport.isAnnotated(method, PerfGrowth.class) ? "@PerfGrowth" : "@PerfScenario";
            throw new PerfException(annotation + " on " + Hooks.describe(method) + ": " + e.getMessage() + ".");
        }
    }

    private Plan plan(Hooks hooks, double defaultFloor) {
        RunSizes sizes = new RunSizes(
                count("warmups", scenario.warmups(), 0, MAX_RUNS),
                count("repeats", scenario.repeats(), 1, MAX_RUNS).or(settings::repeats),
                count("iterations", scenario.iterations(), 1, Integer.MAX_VALUE),
                count("forks", scenario.forks(), 0, MAX_FORKS).or(settings::forks));
        List<Limit> limits = limits(defaultFloor);
        Optional<GrowthPlan> growth = growth(hooks);
        Plan plan = new Plan(
                        workload(sizes, limits),
                        sizes,
                        variants(limits, growth),
                        budget(),
                        hooks.inspectsResult(),
                        !hooks.setUp(false).isEmpty(),
                        hooks.hasRunHooks(),
                        true,
                        List.of(),
                        growth)
                .countedIfThatIsAll(settings);
        plan.requireCallsIn(method.getDeclaringClass().getClassLoader());
        if (sizes.inTestJvm()) {
            require(
                    plan.allowsTiming() && plan.counted(limits).isEmpty(),
                    "forks = 0 starts no JVM in which work or calls could be counted");
            require(
                    !settings.namesAnotherBuild(),
                    "forks = 0 cannot be compared with another build, which needs a JVM of its own");
            require(!plan.hasVariants(), "forks = 0 cannot have variants, which each need a JVM of their own");
            require(plan.variants().get(0).jvmArgs().isEmpty(), "forks = 0 starts no JVM that jvmArgs could apply to");
        }
        return plan;
    }

    private Optional<GrowthPlan> growth(Hooks hooks) {
        Optional<GrowthPlan> growth = AnnotationSupport.findAnnotation(method, PerfGrowth.class)
                .map(it -> new GrowthPlan(Arrays.stream(it.sizes()).boxed().toList(), it.atMost()));
        require(
                growth.isEmpty() || InputSizes.reach(method, hooks),
                "nothing gets the size: add an @InputSize int parameter to the method or to a @BeforeEach method");
        require(
                growth.isPresent() || Arrays.stream(method.getParameters()).noneMatch(InputSizes::isWantedBy),
                "@InputSize needs @PerfGrowth, which gives the sizes");
        return growth;
    }

    private Workload workload(RunSizes sizes, List<Limit> limits) {
        require(scenario.opsPerCall() >= 1, "opsPerCall must be at least 1, but is " + scenario.opsPerCall());
        require(!scenario.unit().isBlank(), "unit must not be blank");
        Optional<Integer> keepFastest = count("keepFastest", scenario.keepFastest(), 1, MAX_RUNS);
        require(
                keepFastest.orElse(1) <= sizes.repeats().orElse(MAX_RUNS),
                "keepFastest must not be above repeats, but is " + scenario.keepFastest() + " of "
                        + sizes.repeats().orElse(MAX_RUNS));
        return new Workload(
                count("threads", scenario.threads(), 1, MAX_THREADS).orElse(1),
                rate(),
                scenario.opsPerCall(),
                scenario.unit(),
                keepFastest,
                rate().isPresent()
                        || limits.stream().anyMatch(limit -> limit.metric().isLatency()));
    }

    private Optional<Double> rate() {
        double rate = scenario.callsPerSecond();
        require(
                rate == PerfScenario.UNSET || (rate >= 0.01 && rate <= MAX_RATE),
                "callsPerSecond must be from 0.01 to 200,000, which is as fast as the timetable can be kept, but is "
                        + rate);
        return rate == PerfScenario.UNSET ? Optional.empty() : Optional.of(rate);
    }

    private List<Limit> limits(double defaultFloor) {
        List<Limit> limits = new ArrayList<>();
        // A @PerfScenario beside a @PerfGrowth gives it threads or jvmArgs, and no floor.
        double floor = AnnotationSupport.isAnnotated(method, PerfGrowth.class)
                        && scenario.minThroughputPercent() == PerfScenario.UNSET
                ? 0
                : scenario.minThroughputPercent() == PerfScenario.UNSET
                        ? defaultFloor
                        : scenario.minThroughputPercent();
        LimitReader.floor(Limit.Basis.REFERENCE, floor).ifPresent(limits::add);
        rate().ifPresent(rate -> limits.add(new Limit(
                Metric.THROUGHPUT, Limit.Basis.TIMETABLE, Limit.Kind.FLOOR, RATE_HELD * rate * scenario.opsPerCall())));
        limits.addAll(LimitReader.on(method));
        return limits;
    }

    private List<Plan.Variant> variants(List<Limit> limits, Optional<GrowthPlan> growth) {
        List<String> jvmArgs = scenario.jvmArgs().length > 0 ? flags(scenario.jvmArgs()) : settings.jvmArgs();
        List<Variant> declared = AnnotationSupport.findRepeatableAnnotations(method, Variant.class);
        require(
                declared.size() <= MAX_VARIANTS,
                "it has more than " + MAX_VARIANTS + " variants, which all run at once");
        if (growth.isPresent()) {
            require(declared.isEmpty(), "@PerfGrowth cannot have a @Variant, since its sizes are its variants");
            require(
                    limits.stream().noneMatch(Limit::needsReference),
                    "@PerfGrowth has no reference, so it takes neither maxPercent nor a floor");
            return growth.get().variants(jvmArgs, limits);
        }
        List<Plan.Variant> variants = new ArrayList<>();
        for (Variant variant : declared) {
            require(!variant.name().isBlank(), "a @Variant needs a name");
            require(
                    variants.stream().noneMatch(other -> other.name().equals(variant.name())),
                    "two variants are named \"" + variant.name() + "\"");
            require(
                    !variants.isEmpty() || variant.minThroughputPercent() == 0,
                    "the first @Variant is what the others are set against, so it has no minThroughputPercent");
            variants.add(new Plan.Variant(
                    variant.name(),
                    properties(variant),
                    Stream.concat(jvmArgs.stream(), flags(variant.jvmArgs()).stream())
                            .toList(),
                    build(variant),
                    Stream.concat(
                                    limits.stream(),
                                    LimitReader.floor(Limit.Basis.FIRST_VARIANT, variant.minThroughputPercent())
                                            .stream())
                            .toList()));
        }
        return variants.isEmpty()
                ? List.of(new Plan.Variant("", Map.of(), jvmArgs, Optional.empty(), limits))
                : variants;
    }

    private static List<String> flags(String[] jvmArgs) {
        require(jvmArgs.length == 0 || jvmArgs[0].startsWith("-"), "jvmArgs must be JVM flags, such as \"-Xmx2g\"");
        require(
                Arrays.stream(jvmArgs).noneMatch(flag -> flag.matches("-X\\S+\\s+-.*")),
                "jvmArgs takes one flag in each element, as in {\"-Xms1g\", \"-Xmx1g\"}");
        return List.of(jvmArgs);
    }

    private static Map<String, String> properties(Variant variant) {
        Map<String, String> properties = new LinkedHashMap<>();
        for (String property : variant.properties()) {
            int equals = property.indexOf('=');
            require(
                    equals > 0 && !property.startsWith("-D"),
                    "the properties of variant \"" + variant.name() + "\" must each be written name=value");
            properties.put(property.substring(0, equals), property.substring(equals + 1));
        }
        return properties;
    }

    private static Optional<Against> build(Variant variant) {
        Optional<Against> build = Against.parse(variant.build()).filter(parsed -> !parsed.usesBaseline());
        require(
                build.isPresent() || variant.build().isEmpty(),
                "the build of variant \"" + variant.name() + "\" is \"" + variant.build() + "\"; allowed: "
                        + Against.FORMS.replaceAll("stored, |baseline-commit, ", ""));
        return build;
    }

    private Duration budget() {
        return scenario.budget().isEmpty()
                ? settings.budget()
                : Amounts.duration(scenario.budget())
                        .orElseThrow(() -> new PerfException(
                                "budget must be a time such as 90s, 10m or 1h, but is \"" + scenario.budget() + "\""));
    }

    private static Optional<Integer> count(String attribute, int value, int least, int most) {
        if (value == PerfScenario.UNSET) {
            return Optional.empty();
        }
        require(value >= least, attribute + " must be at least " + least + ", but is " + value);
        require(value <= most, attribute + " must be at most " + most + ", but is " + value);
        return Optional.of(value);
    }

    private static void require(boolean holds, String otherwise) {
        if (!holds) {
            throw new PerfException(otherwise);
        }
    }
}
