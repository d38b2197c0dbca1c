package io.perfscenario.internal.measure;

import java.util.HashMap;
import io.perfscenario.internal.build.Build;
import java.nio.file.Path;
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
     * @param module today's, where forks work unless there is a base's folder
     * @param testId how the front end finds the scenario there, if not as in this build
     */
    public record Environment(Build build, Path module, Optional<BaseFolder> folder, Optional<String> testId) {
        public Environment with(Build other) {
            return new Environment(other, module, folder, testId);
        }

        Path workingFolder() {
            return folder.map(BaseFolder::module).orElse(module);
        }

        /** Those of the properties or variables that name a path in the work tree, as they are for this side. */
        Map<String, String> relocated(Map<String, String> values) {
            Map<String, String> moved = new HashMap<>();
            folder.ifPresent(base -> values.forEach((name, value) -> moved.put(name, base.relocated(name, value))));
            moved.entrySet().removeAll(values.entrySet());
            return moved;
        }
    }

    public Build build() {
        return environment.build();
    }
}
