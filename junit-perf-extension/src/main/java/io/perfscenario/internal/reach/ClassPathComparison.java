package io.perfscenario.internal.reach;

import io.perfscenario.internal.protocol.TripWire;
import io.perfscenario.internal.result.Difference;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.objectweb.asm.tree.ModuleNode;

/** Sets the wires for all that a class loader would answer differently on the two sides. */
final class ClassPathComparison {
    private static final String CLASS = ".class";
    private static final String MODULE = "module-info.class";

    private final ClassPaths paths;
    private final Map<TripWire, Difference> wires = new HashMap<>();
    private final Set<List<Object>> packagesSeen = new HashSet<>();
    private boolean replacesClasses;

    private ClassPathComparison(ClassPaths paths) {
        this.paths = paths;
    }

    static Changes compare(List<Path> now, List<Path> reference) throws IOException {
        try (ClassPaths paths = new ClassPaths(now, reference)) {
            ClassPathComparison comparison = new ClassPathComparison(paths);
            comparison.compare();
            return new Changes(comparison.wires, paths.now(), comparison.replacesClasses);
        }
    }

    private void compare() throws IOException {
        for (Map.Entry<String, ClassPaths.Copies> candidate : paths.candidates().entrySet()) {
            compare(
                    candidate.getKey(),
                    candidate.getValue().now(),
                    candidate.getValue().reference());
        }
        // A scan finds these in another order.
        paths.moved().forEach(this::changesItsFolders);
        if (!wires.isEmpty()) {
            paths.unstable().stream()
                    .filter(Files::isRegularFile)
                    .forEach(jar -> wires.put(
                            new TripWire(TripWire.Trigger.JAR, jar.toString()),
                            new Difference(Difference.Kind.RESOURCE, String.valueOf(jar.getFileName()))));
        }
    }

    private void compare(String name, List<Path> now, List<Path> reference) throws IOException {
        boolean onBoth = !now.isEmpty() && !reference.isEmpty();
        if (onBoth && name.endsWith(CLASS) && !now.get(0).equals(reference.get(0))) {
            replacesClasses = true;
            comparePackage(folderOf(name), now.get(0), reference.get(0));
        }
        boolean firstDiffers = !onBoth || !isSame(name, now.get(0), reference.get(0));
        boolean restDiffers = now.size() != reference.size();
        for (int i = 1; i < now.size() && !restDiffers; i++) {
            restDiffers = !isSame(name, now.get(i), reference.get(i));
        }
        if (restDiffers) {
            changesItsFolders(name);
        }
        if (firstDiffers || restDiffers) {
            set(TripWire.Trigger.COPIES, name);
            if (name.equals(MODULE)) {
                changesItsServices(
                        Stream.concat(now.stream(), reference.stream()).toList());
            }
        }
        if (firstDiffers && name.endsWith(CLASS) && !name.equals(MODULE)) {
            ClassComparison type =
                    new ClassComparison(name.substring(0, name.length() - CLASS.length()), wires, paths::classFile);
            if (onBoth) {
                type.compare(
                        paths.entry(now.get(0)).read(name),
                        paths.entry(reference.get(0)).read(name));
            } else {
                type.differsWholly(Optional.empty());
            }
        } else if (firstDiffers) {
            set(TripWire.Trigger.RESOURCE, name);
        }
    }

    private boolean isSame(String name, Path one, Path other) throws IOException {
        return one.equals(other)
                || Arrays.equals(paths.entry(one).read(name), paths.entry(other).read(name));
    }

    private void comparePackage(String folder, Path now, Path reference) throws IOException {
        if (packagesSeen.add(List.of(folder, now, reference))
                && !paths.entry(now)
                        .versionOf(folder)
                        .equals(paths.entry(reference).versionOf(folder))) {
            String name = folder.replace('/', '.');
            wires.put(new TripWire(TripWire.Trigger.PACKAGE, name), new Difference(Difference.Kind.PACKAGE, name));
        }
    }

    /** Forks get a module's providers as service files. */
    private void changesItsServices(List<Path> modules) throws IOException {
        for (Path entry : modules) {
            ModuleNode module = ClassOutline.read(paths.entry(entry).read(MODULE), 0).module;
            if (module != null && module.provides != null && paths.unstable().contains(entry)) {
                module.provides.forEach(provided ->
                        set(TripWire.Trigger.RESOURCE, "META-INF/services/" + provided.service.replace('/', '.')));
            }
        }
    }

    private void changesItsFolders(String name) {
        String folder = name;
        do {
            folder = folderOf(folder);
            wires.put(
                    new TripWire(TripWire.Trigger.FOLDER, folder),
                    new Difference(Difference.Kind.FOLDER, folder + "/"));
        } while (!folder.isEmpty());
    }

    private void set(TripWire.Trigger trigger, String resource) {
        wires.put(new TripWire(trigger, resource), new Difference(Difference.Kind.RESOURCE, resource));
    }

    private static String folderOf(String name) {
        return name.substring(0, Math.max(0, name.lastIndexOf('/')));
    }
}
