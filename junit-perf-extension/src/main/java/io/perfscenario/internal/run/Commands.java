package io.perfscenario.internal.run;

import io.perfscenario.internal.model.Project;
import io.perfscenario.internal.model.ScenarioName;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Commands that run one scenario again, to be pasted at the root of the build. */
public final class Commands {
    private static final Pattern NEEDS_NO_QUOTES = Pattern.compile("[\\w@%+=:,./#-]+");

    private Commands() {}

    /** The command with these settings, each as {@code name=value}. */
    static String rerun(ScenarioName name, Project project, Map<String, String> repeated, String... settings) {
        List<String> words = words(name, project);
        Map<String, String> all = new LinkedHashMap<>(repeated);
        for (String setting : settings) {
            all.put(setting.substring(0, setting.indexOf('=')), setting.substring(setting.indexOf('=') + 1));
        }
        all.forEach((key, value) -> words.add("-D" + key + "=" + value));
        return words.stream().map(Commands::quoted).collect(Collectors.joining(" "));
    }

    /** The program, then the arguments that select the scenario. */
    public static List<String> words(ScenarioName name, Project project) {
        return project.tool() == Project.Tool.GRADLE
                ? gradle(name, project.root(), project.path())
                : maven(name, project.root(), project.path());
    }

    private static List<String> maven(ScenarioName name, Path root, String module) {
        String outer = name.testClass().replaceFirst(".*\\.", "").replaceFirst("\\$.*", "");
        boolean failsafe = outer.matches("IT[A-Z].*|.*IT|.*ITCase");
        List<String> words = new ArrayList<>();
        words.add(Files.exists(root.resolve("mvnw")) ? "./mvnw" : "mvn");
        words.add(failsafe ? "verify" : "test");
        if (!module.isEmpty()) {
            words.addAll(List.of("-pl", module, "-am"));
        }
        words.add((failsafe ? "-Dit.test=" : "-Dtest=") + name.selector() + "#" + name.method());
        if (!module.isEmpty()) {
            words.add(failsafe ? "-Dfailsafe.failIfNoSpecifiedTests=false" : "-Dsurefire.failIfNoSpecifiedTests=false");
        }
        return words;
    }

    private static List<String> gradle(ScenarioName name, Path root, String module) {
        return new ArrayList<>(List.of(
                Files.exists(root.resolve("gradlew")) ? "./gradlew" : "gradle",
                module.isEmpty() ? ":test" : ":" + module.replace('/', ':') + ":test",
                "--tests",
                name.testClass() + "." + name.method()));
    }

    private static String quoted(String word) {
        return NEEDS_NO_QUOTES.matcher(word).matches() ? word : "'" + word.replace("'", "'\\''") + "'";
    }
}
