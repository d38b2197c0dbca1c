package io.perfscenario.internal.explain;

import io.perfscenario.internal.build.Build;
import io.perfscenario.internal.build.Reference;
import io.perfscenario.internal.build.git.Commits;
import io.perfscenario.internal.compare.Experiment;
import io.perfscenario.internal.compare.ModuleUnderTest;
import io.perfscenario.internal.compare.VariantSides;
import io.perfscenario.internal.evidence.Evidence;
import io.perfscenario.internal.measure.FinishedFork;
import io.perfscenario.internal.measure.Side;
import io.perfscenario.internal.os.ClassPath;
import java.io.File;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;

/** Says where the sides took their classes from. */
public final class LoadedClasses {
    private LoadedClasses() {}

    /** The entries that gave a fork classes, other than the harness, with no path outside the project. */
    public static List<String> labels(FinishedFork fork, ModuleUnderTest module, Optional<Reference.Base> base) {
        Path root = module.project().root();
        Path baseRoot = base.map(commit -> commit.module()
                        .resolve(module.project().module().relativize(root))
                        .normalize())
                .orElse(root);
        return fork.loaded().keySet().stream()
                .filter(entry -> !module.harness().contains(entry))
                .map(entry -> {
                    if (base.isPresent() && entry.startsWith(baseRoot)) {
                        return Commits.abbreviate(base.get().commit()) + ":" + baseRoot.relativize(entry);
                    }
                    return String.valueOf(entry.startsWith(root) ? root.relativize(entry) : entry.getFileName());
                })
                .map(label -> label.replace(File.separatorChar, '/'))
                .toList();
    }

    /** The simple names of the loaded classes that differ between this build and the reference. */
    static List<String> differing(Experiment experiment, Evidence evidence) {
        Set<String> differing = new LinkedHashSet<>();
        for (VariantSides variant : experiment.variants()) {
            Build now = variant.now().build();
            Build reference = variant.reference().orElseThrow().build();
            Set<String> candidates = new TreeSet<>();
            for (Side side : variant.sides()) {
                evidence.firstFork(side).orElseThrow().loaded().forEach((entry, classes) -> {
                    if (!now.classPath().contains(entry)
                            || !reference.classPath().contains(entry)) {
                        candidates.addAll(classes);
                    }
                });
            }
            try (ClassPath here = new ClassPath(now.classPath());
                    ClassPath there = new ClassPath(reference.classPath())) {
                for (String name : candidates) {
                    if (!Arrays.equals(
                            here.classFile(name).orElse(null),
                            there.classFile(name).orElse(null))) {
                        differing.add(name.substring(name.lastIndexOf('.') + 1));
                    }
                }
            }
        }
        return List.copyOf(differing);
    }
}
