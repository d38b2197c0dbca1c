package io.perfscenario.internal.build;

import io.perfscenario.internal.os.Folders;
import java.nio.file.Path;

/**
 * The module that a scenario belongs to.
 *
 * @param root the root of the multi-module build, which is the module itself when it stands alone
 * @param module the folder with the module's build file
 * @param testClasses the class path entry that holds the scenario's class
 */
public record Project(Path root, Path module, Path testClasses, Tool tool) {
    public enum Tool {
        MAVEN,
        GRADLE,
        UNKNOWN
    }

    /** Where its tool puts what it builds, by default. */
    public Path buildFolder() {
        return module.resolve(tool == Tool.GRADLE ? "build" : "target");
    }

    /** The module's path from the root, the same on every system and in every clone; empty text for the root. */
    public String path() {
        return Folders.portable(root.relativize(module));
    }

    /** A path as short as it can be for someone at the root. */
    public String shown(Path file) {
        return (file.startsWith(root) ? root.relativize(file) : file).toString();
    }
}
