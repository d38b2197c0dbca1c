package io.perfscenario.internal.report.text;

import io.perfscenario.internal.build.Project;
import io.perfscenario.internal.build.gradle.GradleTool;
import io.perfscenario.internal.os.Folders;
import io.perfscenario.internal.os.Shell;
import io.perfscenario.internal.plan.ScenarioName;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Commands that run one scenario again, to be pasted at the root of the build. */
public final class RerunCommand {
    private RerunCommand() {}

    /** The command with these settings, each as {@code name=value}. */
    public static String rerun(ScenarioName name, Project project, Map<String, String> repeated, String... settings) {
        List<String> words = words(name, project);
        Map<String, String> all = new LinkedHashMap<>(repeated);
        for (String setting : settings) {
            all.put(setting.substring(0, setting.indexOf('=')), setting.substring(setting.indexOf('=') + 1));
        }
        all.forEach((key, value) -> words.add("-D" + key + "=" + value));
        return Shell.ofUser().line(words);
    }

    /** The program, then the arguments that select the scenario. */
    public static List<String> words(ScenarioName name, Project project) {
        return project.tool() == Project.Tool.GRADLE ? gradle(name, project) : maven(name, project);
    }

    private static List<String> maven(ScenarioName name, Project project) {
        Path root = project.root();
        String module = project.path();
        String outer = simple(name.inheritor().orElse(name.testClass())).replaceFirst("\\$.*", "");
        boolean failsafe = outer.matches("IT[A-Z].*|.*IT|.*ITCase");
        List<String> words = new ArrayList<>();
        words.add(Files.exists(root.resolve("mvnw")) ? "./mvnw" : "mvn");
        words.add(failsafe ? "verify" : "test");
        if (!module.isEmpty()) {
            words.addAll(List.of("-pl", module, "-am"));
        }
        // Surefire starts from the inheritor, and then matches the method by the class that declares it.
        words.add(Stream.concat(name.inheritor().stream(), Stream.of(name.testClass()))
                .map(type -> (hasNamesake(type, project) ? type : simple(type)) + "#" + name.method())
                .collect(Collectors.joining(",", failsafe ? "-Dit.test=" : "-Dtest=", "")));
        if (failsafe) {
            // Or else every scenario under Surefire would be recorded or accepted as well.
            words.add("-Dtest=none");
        }
        if (failsafe || !module.isEmpty()) {
            words.add("-Dsurefire.failIfNoSpecifiedTests=false");
        }
        if (failsafe && !module.isEmpty()) {
            words.add("-Dfailsafe.failIfNoSpecifiedTests=false");
        }
        return words;
    }

    /** True if a class in another package has the same simple name, which would select both. */
    private static boolean hasNamesake(String type, Project project) {
        return Folders.files(project.testClasses()).stream()
                        .filter(file -> file.endsWith(simple(type) + ".class"))
                        .count()
                > 1;
    }

    private static String simple(String type) {
        return type.substring(type.lastIndexOf('.') + 1);
    }

    /** A project is named by its folder, as its name is unknown here. That would also select its own subprojects. */
    private static List<String> gradle(ScenarioName name, Project project) {
        String module = project.path();
        boolean byFolder =
                !module.isEmpty() && Folders.children(project.module()).stream().noneMatch(GradleTool::isProject);
        String path = byFolder ? "" : module.isEmpty() ? ":" : ":" + module.replace('/', ':') + ":";
        List<String> words = new ArrayList<>(List.of(
                Files.exists(project.root().resolve("gradlew")) ? "./gradlew" : "gradle",
                path + GradleTool.runningTask(),
                "--tests",
                name.inheritor().orElse(name.testClass()) + "." + name.method()));
        if (byFolder) {
            words.addAll(List.of("-p", module));
        }
        return words;
    }
}
