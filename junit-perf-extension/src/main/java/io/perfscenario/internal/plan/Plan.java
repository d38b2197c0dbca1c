package io.perfscenario.internal.plan;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * What a scenario's annotations ask for, checked and with the settings filled in.
 *
 * @param variants at least one; a scenario without variants has one with an empty name
 * @param inspectsResult whether the user's own code is given the result
 * @param setsUpEachBuild whether the user's own code prepares something on each build that is compared
 * @param hasRunHooks whether the user's own code runs between runs
 * @param allowsTiming otherwise it is only counted
 * @param untimed the limits that were left out, or became limits on work, because it is not timed
 */
public record Plan(
        Workload workload,
        RunSizes sizes,
        List<Variant> variants,
        Duration budget,
        boolean inspectsResult,
        boolean setsUpEachBuild,
        boolean hasRunHooks,
        boolean allowsTiming,
        List<Limit> untimed,
        Optional<GrowthPlan> growth) {

    /**
     * One variant.
     *
     * @param jvmArgs the scenario's, then its own
     * @param limits the scenario's, then its own
     */
    public record Variant(
            String name,
            Map<String, String> properties,
            List<String> jvmArgs,
            Optional<Against> build,
            List<Limit> limits) {

        public Variant with(List<Limit> others) {
            return new Variant(name, properties, jvmArgs, build, others);
        }

        public Variant whenCounting() {
            return with(limits.stream()
                    .flatMap(limit -> limit.whenCounting().stream())
                    .toList());
        }
    }

    /** The same plan with no timing, if the settings say so or nothing in it needs any. */
    public Plan countedIfThatIsAll(Settings settings) {
        boolean onlyLimitsCounts = variants.size() == 1
                && !inspectsResult
                && limits().findAny().isPresent()
                && limits().allMatch(limit -> limit.metric().isCounted());
        if (settings.measure() == Settings.Measure.TIME && growth.isEmpty() && !onlyLimitsCounts) {
            return this;
        }
        return with(
                variants.stream().map(Variant::whenCounting).toList(),
                false,
                limits().filter(limit -> !limit.canBeCounted()).toList());
    }

    public Plan timedWith(List<Variant> timed) {
        return with(timed, true, untimed);
    }

    private Plan with(List<Variant> others, boolean timed, List<Limit> left) {
        return new Plan(
                workload, sizes, others, budget, inspectsResult, setsUpEachBuild, hasRunHooks, timed, left, growth);
    }

    /** The limits that nothing judges, because it is not timed. */
    public List<Limit> unchecked() {
        return untimed.stream().filter(limit -> limit.whenCounting().isEmpty()).toList();
    }

    /** The limits on work that stand in for floors on throughput. */
    public List<Limit> floorsAsWork() {
        return untimed.stream().flatMap(limit -> limit.whenCounting().stream()).toList();
    }

    /** Throws unless each limit on calls names methods that the loader has. */
    public void requireCallsIn(ClassLoader loader) {
        List<CallPattern> patterns = limits().flatMap(limit -> limit.metric().pattern().stream())
                .distinct()
                .toList();
        if (patterns.size() > CallPattern.MAX_PER_SCENARIO) {
            throw CallPattern.tooMany();
        }
        patterns.forEach(pattern -> pattern.requireIn(loader));
    }

    public boolean hasVariants() {
        return !variants.get(0).name().isEmpty();
    }

    public boolean hasVariantBuilds() {
        return variants.stream().anyMatch(variant -> variant.build().isPresent());
    }

    /** Whether another build than this one may take part. In a pull request that depends on the baselines. */
    public boolean mayCompareBuilds(Settings settings) {
        return hasVariantBuilds()
                || settings.namesAnotherBuild()
                || (settings.comparesWithTarget() && !sizes.inTestJvm());
    }

    public Stream<Limit> limits() {
        return variants.stream().flatMap(variant -> variant.limits().stream());
    }

    /** Those of the limits that counting forks judge. */
    public List<Limit> counted(List<Limit> limits) {
        return limits.stream().filter(this::isCounted).toList();
    }

    public List<Limit> timed(List<Limit> limits) {
        return limits.stream().filter(limit -> !isCounted(limit)).toList();
    }

    private boolean isCounted(Limit limit) {
        return !allowsTiming || limit.metric().isCounted();
    }

    public boolean needsCountedReference() {
        return limits().filter(this::isCounted).anyMatch(Limit::needsReference);
    }

    /** Someone who has fixed the total number of calls gets no forks that their limits do not need. */
    public boolean allowsExtraForks() {
        return !sizes.inTestJvm() && !sizes.areAllGiven();
    }

    /** Whether a limit covers the computing of threads other than the callers. */
    public boolean limitsBackground() {
        return limits().anyMatch(limit -> limit.metric().equals(Metric.PROCESS_CPU_TIME));
    }

    public boolean needsReference() {
        return limits().anyMatch(Limit::needsReference);
    }
}
