package io.perfscenario.internal.model;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Pattern;

/**
 * The module that a scenario belongs to.
 *
 * @param module the folder with the module's build file
 * @param testClasses the class path entry that holds the scenario's class
 */
public record Project(Path module, Path testClasses, Tool tool) {

    public enum Tool {
        MAVEN,
        GRADLE,
        UNKNOWN
    }

    /** The root of the multi-module build, which is the module itself when it stands alone. */
    public Path root() {
        Path root = module;
        for (Path folder = module; folder != null; folder = folder.getParent()) {
            if (tool == Tool.GRADLE && (has(folder, "settings.gradle") || has(folder, "settings.gradle.kts"))) {
                return folder;
            }
            if (tool == Tool.MAVEN && aggregates(folder, root)) {
                root = folder;
            }
            if (has(folder, ".git")) {
                break;
            }
        }
        return root;
    }

    /** The module's path from the root, the same on every system and in every clone; empty text for the root. */
    public String path() {
        return root().relativize(module).toString().replace(File.separatorChar, '/');
    }

    private static boolean aggregates(Path folder, Path child) {
        if (!has(folder, "pom.xml")) {
            return false;
        }
        try {
            String pom = Files.readString(folder.resolve("pom.xml"), StandardCharsets.ISO_8859_1);
            return Pattern.compile("<(?:module|subproject)>\\s*([^<]+?)(?:/pom\\.xml)?\\s*</")
                    .matcher(pom)
                    .results()
                    .anyMatch(
                            found -> folder.resolve(found.group(1)).normalize().equals(child));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static boolean has(Path folder, String name) {
        return Files.exists(folder.resolve(name));
    }
}
