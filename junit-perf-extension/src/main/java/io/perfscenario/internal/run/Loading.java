package io.perfscenario.internal.run;

import io.perfscenario.internal.measure.Measured;
import io.perfscenario.internal.model.Build;
import io.perfscenario.internal.model.Reference;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.MalformedURLException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.IntStream;

/** What the sides really loaded, which is how a comparison of a build with itself is told from a real one. */
final class Loading {
    private static final int NAMED_CLASSES = 3;

    private Loading() {}

    /** Whether the reference took a class from one of these entries that this build did not take from there. */
    static boolean usesAny(List<Path> entries, Measured reference, Measured now) {
        return entries.stream()
                .anyMatch(entry -> !now.loaded()
                        .getOrDefault(entry, List.of())
                        .containsAll(reference.loaded().getOrDefault(entry, List.of())));
    }

    /** The entries that gave classes, other than the harness, with no path outside the project. */
    static List<String> labels(Measured fork, Scenario scenario, Optional<Reference.Base> base) {
        Path root = scenario.project().root();
        Path baseRoot = base.map(commit -> commit.module()
                        .resolve(scenario.project().module().relativize(root))
                        .normalize())
                .orElse(root);
        return fork.loaded().keySet().stream()
                .filter(entry -> !scenario.harness().contains(entry))
                .map(entry -> {
                    if (base.isPresent() && entry.startsWith(baseRoot)) {
                        return base.get().commit().substring(0, 7) + ":" + baseRoot.relativize(entry);
                    }
                    return String.valueOf(entry.startsWith(root) ? root.relativize(entry) : entry.getFileName());
                })
                .map(label -> label.replace(File.separatorChar, '/'))
                .toList();
    }

    /** A sentence on which of the loaded classes differ between the sides. */
    static String difference(Trial trial) {
        Lineup lineup = trial.lineup();
        List<String> differing = IntStream.range(0, lineup.now().size())
                .mapToObj(i -> differing(
                        lineup.now().get(i).side().build(), trial.now(i).get(0),
                        lineup.references().get(i).side().build(),
                                trial.reference(i).get(0)))
                .flatMap(List::stream)
                .distinct()
                .toList();
        if (differing.isEmpty()) {
            return "Both sides loaded the same classes, byte for byte, so this compares the code with itself.";
        }
        int more = differing.size() - NAMED_CLASSES;
        return "Loaded classes that differ between the sides: "
                + String.join(", ", differing.subList(0, Math.min(NAMED_CLASSES, differing.size())))
                + (more > 0 ? " and " + more + " more." : ".");
    }

    private static List<String> differing(Build now, Measured nowFork, Build reference, Measured referenceFork) {
        Set<String> candidates = new TreeSet<>();
        nowFork.loaded()
                .forEach((entry, classes) ->
                        candidates.addAll(reference.classPath().contains(entry) ? List.of() : classes));
        referenceFork
                .loaded()
                .forEach((entry, classes) -> candidates.addAll(now.classPath().contains(entry) ? List.of() : classes));
        List<String> differing = new ArrayList<>();
        try (URLClassLoader here = loader(now);
                URLClassLoader there = loader(reference)) {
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

    private static URLClassLoader loader(Build build) throws MalformedURLException {
        List<URL> urls = new ArrayList<>();
        for (Path entry : build.classPath()) {
            urls.add(entry.toUri().toURL());
        }
        return new URLClassLoader(urls.toArray(URL[]::new), null);
    }

    private static byte[] bytes(URLClassLoader loader, String name) throws IOException {
        try (InputStream in = loader.getResourceAsStream(name.replace('.', '/') + ".class")) {
            return in == null ? new byte[0] : in.readAllBytes();
        }
    }
}
