package io.perfscenario.internal.build;

import io.perfscenario.internal.PerfException;
import io.perfscenario.internal.os.Command;
import io.perfscenario.internal.os.Windows;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Starts the user's Maven or Gradle the way that the running build was started. */
public record ToolLauncher(Project.Tool tool, OuterBuild outer, List<String> buildArgs, Duration timeout) {
    private static final Pattern PROPERTY = Pattern.compile("(?s)(?:-[DP]|--[\\w-]+=)?[\\w.][^=]*=(.{4,})");

    // They describe the running build: its folder, and arguments that may include goals.
    private static final List<String> OUTER_VARIABLES =
            List.of("MAVEN_BASEDIR", "MAVEN_PROJECTBASEDIR", "MAVEN_CMD_LINE_ARGS", "MAVEN_ARGS", "MAVEN_CONFIG");

    /** What, besides the sources, decides the outcome of a build. It goes into a hash, never into a file. */
    public List<String> fingerprint() {
        return Stream.concat(Stream.of(tool.name(), outer.javaHome().toString()), options())
                .filter(option -> !option.equals("-o") && !option.equals("--offline"))
                .toList();
    }

    /** Runs the tool in the root of a build. The output has the values of properties blanked out. */
    public Command.Output run(Path root, List<String> arguments, Map<String, String> environment) {
        Command.Output output = Command.run(process(root, arguments, environment), timeout, ifMissing());
        return new Command.Output(output.status(), blank(output.out()), blank(output.err()));
    }

    /** As {@link #run}, with no time limit and with each line passed on as it is printed. Returns the exit code. */
    public int follow(Path root, List<String> arguments, Map<String, String> environment, Consumer<String> lines) {
        return Command.follow(process(root, arguments, environment), ifMissing(), lines);
    }

    private String ifMissing() {
        return "Put " + name() + " on PATH, or commit its wrapper to the project.";
    }

    private ProcessBuilder process(Path root, List<String> arguments, Map<String, String> environment) {
        List<String> command = new ArrayList<>(program(root));
        options().forEach(command::add);
        command.addAll(arguments);
        ProcessBuilder builder = new ProcessBuilder(command).directory(root.toFile());
        OUTER_VARIABLES.forEach(builder.environment()::remove);
        builder.environment().put("JAVA_HOME", outer.javaHome().toString());
        builder.environment().putAll(environment);
        return builder;
    }

    public PerfException failure(String what, Command.Output output, String remedy) {
        boolean offline = options().anyMatch(option -> option.equals("-o") || option.equals("--offline"));
        return new PerfException(what + ". The output of " + name() + " ends:\n" + output.tail() + "\n" + remedy
                        + (offline ? " This build is offline: if a download is missing, run it once online." : ""))
                .as("a reference that does not build or resolve");
    }

    private Stream<String> options() {
        return Stream.concat(outer.options().stream(), buildArgs.stream());
    }

    private String blank(String text) {
        List<String> values = options()
                .map(PROPERTY::matcher)
                .filter(Matcher::matches)
                .map(property -> property.group(1))
                .filter(value -> !value.equals("true") && !value.equals("false"))
                .sorted(Comparator.comparing(String::length).reversed())
                .toList();
        String blanked = text;
        for (String value : values) {
            blanked = blanked.replace(value, "***");
        }
        return blanked;
    }

    private List<String> program(Path root) {
        String suffix = !Windows.IS_CURRENT ? "" : tool == Project.Tool.MAVEN ? ".cmd" : ".bat";
        for (Path folder : Disk.upToWorkTree(root)) {
            Path wrapper = folder.resolve(name() + "w" + suffix);
            if (Files.isRegularFile(wrapper)) {
                // A wrapper that was committed from Windows lacks its executable bit.
                return Windows.IS_CURRENT || Files.isExecutable(wrapper)
                        ? List.of(wrapper.toString())
                        : List.of("sh", wrapper.toString());
            }
        }
        return List.of(outer.home()
                .map(home -> home.resolve("bin").resolve(name() + suffix))
                .filter(Files::isExecutable)
                .map(Path::toString)
                .orElse(name() + suffix));
    }

    private String name() {
        return tool == Project.Tool.MAVEN ? "mvn" : "gradle";
    }
}
