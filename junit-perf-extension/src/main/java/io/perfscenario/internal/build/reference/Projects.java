package io.perfscenario.internal.build.reference;

import io.perfscenario.internal.build.Disk;
import io.perfscenario.internal.build.Project;
import io.perfscenario.internal.build.gradle.GradleTool;
import io.perfscenario.internal.build.maven.Pom;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
import java.util.stream.Stream;

/** Finds the module and the build that compiled classes belong to. */
public final class Projects {
    private Projects() {}

    /** The nearest module above the classes, or else the working folder, which is the module's under Gradle. */
    public static Project containing(Path classes, Path workingFolder) {
        Path module = Stream.iterate(classes, Objects::nonNull, Path::getParent)
                .filter(folder -> Files.isDirectory(classes) && toolOf(folder, classes) != Project.Tool.UNKNOWN)
                .findFirst()
                .orElse(workingFolder);
        if (hasMovedBuildFolder(classes, module, workingFolder)) {
            return of(workingFolder, classes, Project.Tool.GRADLE);
        }
        return of(module, classes, toolOf(module, classes));
    }

    public static Project of(Path module, Path testClasses, Project.Tool tool) {
        Path root = switch (tool) {
            case MAVEN -> Pom.rootOf(module);
            case GRADLE -> GradleTool.rootOf(module);
            case UNKNOWN -> module;
        };
        return new Project(root, module, testClasses, tool);
    }

    /** True if the classes are Gradle's, and lie outside their project's folder: in the root's, or anywhere else. */
    private static boolean hasMovedBuildFolder(Path classes, Path above, Path workingFolder) {
        boolean inOwnProject = GradleTool.isProject(above)
                && classes.startsWith(above)
                && (classes.startsWith(above.resolve("build/classes")) || above.startsWith(workingFolder));
        return Disk.name(classes, 2).equals("classes") && !inOwnProject && GradleTool.isProject(workingFolder);
    }

    private static Project.Tool toolOf(Path folder, Path classes) {
        boolean gradle = classes.startsWith(folder.resolve("build/classes"))
                || Stream.of("build.gradle", "build.gradle.kts")
                        .map(folder::resolve)
                        .anyMatch(Files::exists);
        if (Files.exists(folder.resolve("pom.xml")) && !(gradle && classes.startsWith(folder.resolve("build")))) {
            return Project.Tool.MAVEN;
        }
        return gradle && !classes.equals(folder) ? Project.Tool.GRADLE : Project.Tool.UNKNOWN;
    }
}
