package io.perfscenario.internal.result;

import io.perfscenario.internal.Differences;
import io.perfscenario.internal.Digest;
import io.perfscenario.internal.plan.Limit;
import io.perfscenario.internal.plan.Metric;
import io.perfscenario.internal.plan.Plan;
import io.perfscenario.internal.plan.Workload;
import io.perfscenario.internal.stats.ForkValues;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Whether stored values were measured in the way that today's will be. */
public final class Comparability {
    /** Reading the clock twice is under 2% of a call that takes longer than this. */
    private static final double CLOCK_MATTERS_UNDER_NANOS = 5000;

    private Comparability() {}

    /** A list to add to, which says so if the scenario is known to have changed. */
    static List<String> ofCode(Optional<Fingerprint> then, Optional<Fingerprint> now) {
        boolean changed = then.isPresent() && now.isPresent() && !then.get().matches(now.get());
        return new ArrayList<>(changed ? List.of("the scenario changed, in its test code or test data") : List.of());
    }

    /** The function gives one variant's differences, or nothing if that was not recorded. */
    static List<String> ofVariants(Plan plan, Function<Plan.Variant, Optional<List<String>>> differences) {
        List<String> found = new ArrayList<>();
        for (Plan.Variant variant : plan.variants()) {
            String prefix = plan.hasVariants() ? "variant \"" + variant.name() + "\": " : "";
            differences
                    .apply(variant)
                    .orElse(List.of(plan.hasVariants() ? "not recorded" : "it was recorded with variants"))
                    .forEach(difference -> found.add(prefix + difference));
        }
        return found;
    }

    /** Each way in which forks that were measured under one workload cannot be compared under another. */
    public static List<String> differences(Workload then, Workload now, List<ForkValues> forks) {
        List<String> found = new ArrayList<>();
        Differences.add(found, "threads", then.threads(), now.threads());
        Differences.add(found, "callsPerSecond", then.callsPerSecond(), now.callsPerSecond());
        Differences.add(found, "opsPerCall", then.opsPerCall(), now.opsPerCall());
        Differences.add(found, "keepFastest", then.keepFastest(), now.keepFastest());
        if (forks.get(0).has(Metric.THROUGHPUT)
                && 1e9 * then.opsPerCall() * then.threads() / forks.get(0).get(Metric.THROUGHPUT)
                        < CLOCK_MATTERS_UNDER_NANOS) {
            Differences.add(found, "timing each call for latency", then.timesEachCall(), now.timesEachCall());
        }
        return found;
    }

    /** The limits that these forks cannot serve as a reference for. */
    public static List<String> unmeasured(List<Limit> limits, Workload workload, List<ForkValues> forks) {
        return limits.stream()
                .filter(Limit::needsReference)
                .map(limit -> limit.metric().comparedAs(workload))
                .filter(metric -> !ForkValues.hold(forks, metric))
                .map(metric -> metric.label() + " is limited but was not recorded")
                .toList();
    }

    public static List<String> differences(Conditions then, Conditions now) {
        List<String> found = ofCode(then.fingerprint(), now.fingerprint());
        Differences.add(found, "jvmArgs", then.jvmArgs(), now.jvmArgs());
        return found;
    }

    /** Leaves out system properties, and hides what may be a path, an address or an agent's options. */
    public static List<String> recordable(List<String> jvmArgs) {
        return masked(
                jvmArgs.stream().filter(argument -> !argument.startsWith("-D")).toList());
    }

    /** Puts a hash in place of each value that is more than a size or a switch. */
    public static List<String> masked(List<String> jvmArgs) {
        return jvmArgs.stream()
                .map(argument -> {
                    if (argument.matches("-XX:[+-]\\w+|-XX:\\w+=[\\d.]+[kKmMgG]?|-\\w+|--[\\w-]+|-X\\w+:\\w+")) {
                        return argument;
                    }
                    Matcher flag = Pattern.compile("-XX:\\w+|-[\\w-]+").matcher(argument);
                    // Only a path's last part counts, so that it may lie elsewhere on another machine of the kind.
                    String portable = argument.replaceAll("(?<=[:=])[^:=,]*[/\\\\]", "");
                    return (flag.lookingAt() ? flag.group() : "") + "=#"
                            + Digest.of(portable).substring(0, 6);
                })
                .toList();
    }
}
