package io.perfscenario.internal.report;

import io.perfscenario.internal.os.Machine;
import io.perfscenario.internal.result.Baseline;
import io.perfscenario.internal.result.WorkBaseline;
import java.time.LocalDate;
import java.util.List;
import java.util.Optional;

/** What messages and results call the things that are compared. */
public final class Phrases {
    private Phrases() {}

    /** As in "56% of <i>its baseline</i> throughput". */
    public static String reference(boolean stored) {
        return stored ? "its baseline" : "the reference's";
    }

    public static String baseline(Baseline baseline) {
        return "the baseline " + recorded(baseline.date(), baseline.commit());
    }

    public static String baseline(WorkBaseline baseline) {
        return "the work baseline " + recorded(baseline.date(), baseline.commit());
    }

    public static String recorded(LocalDate date, Optional<String> commit) {
        return "recorded " + date + commit.map(" at "::concat).orElse("");
    }

    public static String build(Optional<String> reference, Optional<String> variantsBuild) {
        return reference.orElse("this build")
                + variantsBuild.map(" with "::concat).orElse("");
    }

    public static String withVariant(String name, String variant) {
        return variant.isEmpty() ? name : name + " (" + variant + ")";
    }

    public static String some(List<String> names) {
        return some(names, 3);
    }

    /** The first names, and how many more there are. */
    public static String some(List<String> names, int most) {
        int more = names.size() - most;
        return more > 0
                ? String.join(", ", names.subList(0, most)) + " and " + more + " more"
                : String.join(", ", names);
    }

    public static String hardware(Machine machine) {
        return machine.cpu() + ", " + Figures.count(machine.cores(), "core") + ", " + machine.os();
    }
}
