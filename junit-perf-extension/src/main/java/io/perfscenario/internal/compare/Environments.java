package io.perfscenario.internal.compare;

import io.perfscenario.internal.PerfException;
import io.perfscenario.internal.build.Build;
import io.perfscenario.internal.build.Disk;
import io.perfscenario.internal.build.Reference;
import io.perfscenario.internal.fingerprint.InlinedConstants;
import io.perfscenario.internal.measure.BaseFolder;
import io.perfscenario.internal.measure.Side;
import io.perfscenario.internal.os.Folders;
import io.perfscenario.internal.os.TempFolders;
import io.perfscenario.internal.plan.Limit;
import io.perfscenario.internal.plan.Plan;
import io.perfscenario.internal.plan.Settings;
import io.perfscenario.internal.report.Phrases;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Prepares the code and files that each side of an experiment runs on, and removes them afterwards. */
public final class Environments implements AutoCloseable {
    private final Scenario scenario;
    private final List<Path> folders = new ArrayList<>();

    public Environments(Scenario scenario) {
        this.scenario = scenario;
    }

    /** Empty if the reference is to run today's scenario, and that cannot be given the reference's constants. */
    Optional<Side.Environment> of(Comparison.Live live) {
        Reference reference = live.reference();
        Optional<BaseFolder> folder = reference.base().map(scenario.module()::folderOf);
        Optional<Build> build = live.ownCopy().isPresent()
                ? reference.base().map(Reference.Base::ownCopy)
                : withOwnConstants(reference.build());
        return build.map(code -> new Side.Environment(code, scenario.project().module(), folder, live.testId()));
    }

    /** {@code other} is the environment of the comparison's reference, if it has one. */
    VariantSides sidesOf(
            Plan.Variant variant, List<Limit> limits, Comparison comparison, Optional<Side.Environment> other) {
        Side.Environment here = new Side.Environment(
                scenario.thisBuild(),
                scenario.project().module(),
                other.flatMap(Side.Environment::folder),
                Optional.empty());
        Optional<String> reference = comparison.reference().map(Reference::description);
        return new VariantSides(
                variant,
                limits,
                side(variant, here, Optional.empty()),
                other.map(there -> side(variant, there, reference)),
                ownBuild(variant, here));
    }

    private Side side(Plan.Variant variant, Side.Environment from, Optional<String> reference) {
        Optional<Reference> own = ownBuild(variant, from);
        String description = Phrases.build(reference, own.map(Reference::description));
        Build build = own.map(Reference::build).orElse(from.build());
        if (own.isPresent() && from.testId().isEmpty()) {
            build = withOwnConstants(build)
                    .orElseThrow(
                            () -> new PerfException(
                                    "The scenario uses a constant that has another value in variant \""
                                            + variant.name() + "\" (" + description
                                            + "), and cannot be compiled against that build. Read the value through a method."));
        }
        String label = (variant.name().isEmpty() ? "" : "variant \"" + variant.name() + "\" of ")
                + (reference.isPresent() ? "the reference (" + description + ")" : description);
        return new Side(
                label, reference.isPresent(), from.with(withHarness(build)), variant.jvmArgs(), variant.properties());
    }

    private Optional<Reference> ownBuild(Plan.Variant variant, Side.Environment from) {
        return scenario.isIn(Settings.Mode.SMOKE)
                ? Optional.empty()
                : variant.build().map(build -> scenario.references().resolve(build, from.build()));
    }

    /** Another commit's class path may have another JUnit or none of this extension, and forks need today's. */
    private Build withHarness(Build build) {
        List<Path> harness = scenario.module().harness();
        Set<Path> classPath = new LinkedHashSet<>(build.classPath().containsAll(harness) ? List.of() : harness);
        classPath.addAll(build.classPath());
        return new Build(build.javaHome(), List.copyOf(classPath));
    }

    private Optional<Build> withOwnConstants(Build other) {
        return InlinedConstants.adapt(scenario.testCode(), scenario.thisBuild(), withOwnCode(other), this::newFolder);
    }

    /** Today's version of the scenario's code goes ahead of all that makes it another build. */
    private Build withOwnCode(Build other) {
        List<Path> entries = other.classPath();
        int shared = (int) entries.stream()
                .takeWhile(scenario.thisBuild().classPath()::contains)
                .count();
        return shared == entries.size()
                ? other
                : new Build(
                        other.javaHome(),
                        Stream.of(entries.subList(0, shared), scenario.code().entriesForEverySide(), entries)
                                .flatMap(List::stream)
                                .distinct()
                                .toList());
    }

    private Path newFolder() {
        Path folder = Disk.real(Disk.get(TempFolders::create));
        folders.add(folder);
        return folder;
    }

    @Override
    public void close() {
        folders.forEach(Folders::delete);
    }
}
