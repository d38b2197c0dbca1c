package io.perfscenario.internal.run;

import io.perfscenario.internal.model.Baseline;
import io.perfscenario.internal.model.Differences;
import io.perfscenario.internal.model.Digest;
import io.perfscenario.internal.model.ForkValues;
import io.perfscenario.internal.model.Limit;
import io.perfscenario.internal.model.Machine;
import io.perfscenario.internal.model.Measure;
import io.perfscenario.internal.model.Plan;
import io.perfscenario.internal.model.Workload;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Whether stored values were measured in the way that today's will be. */
final class Comparability {
    /** Reading the clock twice is under 2% of a call that takes longer than this. */
    private static final double CLOCK_MATTERS_UNDER_NANOS = 5000;

    private Comparability() {}

    static List<String> differences(Baseline baseline, Plan plan, Machine machine) {
        List<String> found = new ArrayList<>();
        Workload then = baseline.workload();
        Workload now = plan.workload();
        found.addAll(then.differencesFrom(now));
        Differences.add(found, "Java", baseline.machine().java(), machine.java());
        double throughput = baseline.variants().get(0).forks().get(0).get(Measure.THROUGHPUT);
        if (1e9 * then.opsPerCall() * then.threads() / throughput < CLOCK_MATTERS_UNDER_NANOS) {
            Differences.add(found, "timing each call for latency", then.timesEachCall(), now.timesEachCall());
        }
        for (Plan.Variation variant : plan.variants()) {
            String prefix = plan.hasVariants() ? "variant \"" + variant.name() + "\": " : "";
            Optional<Baseline.Recorded> recorded = baseline.variant(variant.name());
            if (recorded.isEmpty()) {
                found.add(plan.hasVariants() ? prefix + "not recorded" : "it was recorded with variants");
                continue;
            }
            Differences.add(found, prefix + "jvmArgs", recorded.get().jvmArgs(), recordable(variant.jvmArgs()));
            variant.limits().stream()
                    .filter(limit -> limit.basis() == Limit.Basis.REFERENCE)
                    .filter(limit -> !ForkValues.hold(recorded.get().forks(), limit.measure()))
                    .forEach(limit -> found.add(prefix + limit.measure().label() + " is limited but was not recorded"));
        }
        return found;
    }

    /** Leaves out system properties, and hides what may be a path, an address or an agent's options. */
    static List<String> recordable(List<String> jvmArgs) {
        return jvmArgs.stream()
                .filter(argument -> !argument.startsWith("-D"))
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
