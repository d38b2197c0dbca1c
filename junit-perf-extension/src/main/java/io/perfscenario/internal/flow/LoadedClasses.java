package io.perfscenario.internal.flow;

import io.perfscenario.internal.build.Build;
import io.perfscenario.internal.build.Reference;
import io.perfscenario.internal.build.git.Commits;
import io.perfscenario.internal.compare.Scenario;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;

/** Checks the classes that each side loaded, to detect a build that is compared with itself. */
final class LoadedClasses {

    private LoadedClasses() {}

    /** Whether no variant's reference took a class from the entries that make it another build. */
    static boolean isUnused(Reference reference, List<TrialVariant> variants) {
        return !reference.mustLoad().isEmpty()
                && variants.stream()
                        .allMatch(variant -> variant.now().loadedIsComplete()
                                && reference.mustLoad().stream()
                                        .allMatch(entry -> variant.now()
                                                .loaded()
                                                .getOrDefault(entry, List.of())
                                                .containsAll(variant.reference()
                                                        .orElseThrow()
                                                        .loaded()
                                                        .getOrDefault(entry, List.of()))));
    }

    static void requireOwnBuild(TrialVariant variant) {
        TrialSide side = variant.now();
        if (!side.mustLoad().isEmpty()
                && side.loadedIsComplete()
                && Collections.disjoint(side.mustLoad(), side.loaded().keySet())) {
            throw Refusals.variantIsThisBuild(variant.name(), side.description());
        }
    }

    /** The entries that gave classes, other than the harness, with no path outside the project. */
    static List<String> labels(TrialSide side, Scenario scenario, Optional<Reference.Base> base) {
        Path root = scenario.project().root();
        Path baseRoot = base.map(commit -> commit.module()
                        .resolve(scenario.project().module().relativize(root))
                        .normalize())
                .orElse(root);
        return side.loaded().keySet().stream()
                .filter(entry -> !scenario.module().harness().contains(entry))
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
    static List<String> differing(List<TrialVariant> variants) {
        return variants.stream()
                .flatMap(variant -> differing(variant.now(), variant.reference().orElseThrow()).stream())
                .distinct()
                .toList();
    }

    private static List<String> differing(TrialSide nowSide, TrialSide referenceSide) {
        Build now = nowSide.side().build();
        Build reference = referenceSide.side().build();
        Set<String> candidates = new TreeSet<>();
        nowSide.loaded()
                .forEach((entry, classes) ->
                        candidates.addAll(reference.classPath().contains(entry) ? List.of() : classes));
        referenceSide
                .loaded()
                .forEach((entry, classes) -> candidates.addAll(now.classPath().contains(entry) ? List.of() : classes));
        List<String> differing = new ArrayList<>();
        try (URLClassLoader here = now.loader(null);
                URLClassLoader there = reference.loader(null)) {
            for (String name : candidates) {
                if (!Arrays.equals(bytes(here, name), bytes(there, name))) {
                    differing.add(name.substring(name.lastIndexOf('.') + 1));
                }
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return differing;
    }

    private static byte[] bytes(URLClassLoader loader, String name) throws IOException {
        try (InputStream in = loader.getResourceAsStream(name.replace('.', '/') + ".class")) {
            return in == null ? new byte[0] : in.readAllBytes();
        }
    }
}
