package io.perfscenario.internal.run;

import io.perfscenario.internal.measure.Side;
import io.perfscenario.internal.model.Build;
import io.perfscenario.internal.model.Plan;
import io.perfscenario.internal.model.Reference;
import io.perfscenario.internal.model.Settings;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * The sides that take turns: for each variant, this build and perhaps a reference.
 *
 * @param references empty, or one for each variant
 */
record Lineup(List<Entry> now, List<Entry> references) {

    /**
     * A side with what results say of it.
     *
     * @param swapped the entries of the variant's own {@code build}, of which it must load one
     */
    record Entry(String variant, String build, Side side, List<Path> swapped) {}

    static Lineup of(Scenario scenario, Yardstick yardstick) {
        List<Entry> now = new ArrayList<>();
        List<Entry> references = new ArrayList<>();
        for (Plan.Variation variant : scenario.plan().variants()) {
            now.add(entry(scenario, variant, scenario.thisBuild(), Optional.empty()));
            if (yardstick instanceof Yardstick.Live live) {
                Reference reference = live.reference();
                Build build = live.ownCopy() ? reference.base().orElseThrow().ownCopy() : reference.build();
                references.add(entry(scenario, variant, build, Optional.of(reference.description())));
            }
        }
        return new Lineup(now, references);
    }

    List<Side> sides() {
        return Stream.concat(now.stream(), references.stream()).map(Entry::side).toList();
    }

    boolean isReference(Side side) {
        return references.stream().anyMatch(entry -> entry.side().equals(side));
    }

    private static Entry entry(Scenario scenario, Plan.Variation variant, Build from, Optional<String> reference) {
        Optional<Reference> own = variant.build()
                .filter(build -> !scenario.isIn(Settings.Mode.SMOKE))
                .map(build -> scenario.references().resolve(build, from));
        String description = reference.orElse("this build")
                + own.map(build -> " with " + build.description()).orElse("");
        String label = (variant.name().isEmpty() ? "" : "variant \"" + variant.name() + "\" of ")
                + (reference.isPresent() ? "the reference (" + description + ")" : description);
        Build build = withHarness(own.map(Reference::build).orElse(from), scenario);
        return new Entry(
                variant.name(),
                description,
                new Side(label, build, variant.jvmArgs(), variant.properties()),
                own.map(Reference::mustLoad).orElse(List.of()));
    }

    /** Another commit's class path may have another JUnit or none of this extension, and forks must speak today's. */
    private static Build withHarness(Build build, Scenario scenario) {
        Set<Path> classPath = new LinkedHashSet<>();
        if (!build.classPath().containsAll(scenario.harness())) {
            classPath.addAll(scenario.harness());
        }
        classPath.addAll(build.classPath());
        return new Build(build.javaHome(), List.copyOf(classPath));
    }
}
