package io.perfscenario.internal.measure;

import io.perfscenario.internal.build.Build;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * One of the things that take turns.
 *
 * @param label how messages refer to it, such as {@code the reference (origin/main at 3fa9c1e)}
 * @param jvmArgs the user's own
 * @param properties its variant's
 */
public record Side(
        String label,
        boolean isReference,
        Environment environment,
        List<String> jvmArgs,
        Map<String, String> properties) {
    /**
     * The code and files of one build.
     *
     * @param module today's
     * @param folder the base's, on both sides of a comparison with one
     * @param testId how the front end finds the scenario there, if not as in this build
     */
    public record Environment(Build build, Path module, Optional<BaseFolder> folder, Optional<String> testId) {
        public Environment with(Build other) {
            return new Environment(other, module, folder, testId);
        }
    }

    public Build build() {
        return environment.build();
    }

    /** This build where it lies, as trip wires name it. */
    Side inPlace() {
        Environment here = new Environment(build(), environment.module(), Optional.empty(), environment.testId());
        return new Side(label, isReference, here, jvmArgs, properties);
    }

    Optional<BaseFolder> ownFolder() {
        return isReference ? environment.folder() : Optional.empty();
    }

    Path workingFolder() {
        return ownFolder().map(BaseFolder::module).orElse(environment.module());
    }

    /** Where forks have an entry of the build's class path. */
    Path located(Path entry) {
        return environment.folder().map(folder -> folder.located(entry)).orElse(entry);
    }

    /** Those of the properties or variables that name a path in the work tree, as they are for this side. */
    Map<String, String> relocated(Map<String, String> values) {
        Map<String, String> moved = new HashMap<>();
        ownFolder()
                .map(BaseFolder::relocation)
                .ifPresent(paths -> values.forEach((name, value) -> moved.put(name, paths.ofValue(name, value))));
        moved.entrySet().removeAll(values.entrySet());
        return moved;
    }
}
