package io.perfscenario.internal.build;

import io.perfscenario.internal.os.Processes;
import io.perfscenario.internal.os.Windows;
import io.perfscenario.internal.os.WindowsCommandLine;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * The Maven or Gradle that started this JVM, as far as it can be known.
 *
 * @param home its installation
 * @param javaHome the JDK that it runs on
 * @param options those of its arguments that another build should share
 * @param optionsKnown false under an IDE, or a daemon whose client cannot be told
 */
public record OuterBuild(Optional<Path> home, Path javaHome, List<String> options, boolean optionsKnown) {
    private static final Pattern MVND_DAEMON = Pattern.compile("-Dmvnd\\.id=.*");
    private static final Pattern MAVEN_MAIN =
            Pattern.compile(".*\\.(classworlds\\.launcher\\.Launcher|MavenWrapperMain)");
    private static final Pattern GRADLE_MAIN =
            Pattern.compile(".*(\\.Gradle(Wrapper)?Main|gradle-(wrapper|.*cli-main.*)\\.jar)");
    private static final Pattern GRADLE_HOME =
            Pattern.compile("(.+)[/\\\\]lib[/\\\\]gradle-(?:daemon-main|launcher)-[^/\\\\]+\\.jar");

    /** With options that its own override. */
    public OuterBuild withDefaults(List<String> defaults) {
        List<String> all = new ArrayList<>(defaults);
        all.addAll(options);
        return new OuterBuild(home, javaHome, all, optionsKnown);
    }

    public static OuterBuild find(Project project) {
        List<ProcessHandle> lineage = Processes.lineage().toList();
        return project.tool() == Project.Tool.GRADLE ? gradle(project, lineage) : maven(project, lineage);
    }

    /**
     * For a build that no other has started: the tool on the path, with the JDK and arguments that it would take from a
     * shell.
     */
    public static OuterBuild ofEnvironment(Project.Tool tool) {
        Path javaHome = folderIn("JAVA_HOME").orElseGet(() -> Path.of(System.getProperty("java.home")));
        return new OuterBuild(
                Optional.empty(),
                javaHome,
                tool == Project.Tool.MAVEN
                        ? wordsOf("MAVEN_ARGS").filter(word -> !word.isEmpty()).toList()
                        : List.of(),
                true);
    }

    /** The whole command line of the Maven that started this JVM; empty if there is none, or it cannot be known. */
    public static List<String> mavenArguments() {
        return nearest(Processes.lineage().toList(), MAVEN_MAIN)
                .flatMap(OuterBuild::mavenCommandLine)
                .orElseGet(OuterBuild::mavenArgumentsInVariables);
    }

    /** For where a process's arguments are hidden. Maven 4 does not set them all, and only Windows keeps quotes. */
    private static List<String> mavenArgumentsInVariables() {
        return Stream.of("MAVEN_ARGS", "MAVEN_CMD_LINE_ARGS")
                .flatMap(OuterBuild::wordsOf)
                .toList();
    }

    private static OuterBuild maven(Project project, List<ProcessHandle> lineage) {
        Optional<ProcessHandle> maven = nearest(lineage, MAVEN_MAIN);
        Optional<List<String>> commandLine = maven.flatMap(OuterBuild::mavenCommandLine);
        List<String> arguments = commandLine.orElseGet(OuterBuild::mavenArgumentsInVariables);
        List<String> options = new ArrayList<>(SharedOptions.ofMaven(arguments, folders(maven, project)));
        String repository = System.getProperty("localRepository");
        if (repository != null) {
            options.add("-Dmaven.repo.local=" + repository);
        }
        Optional<Path> home = maven.flatMap(process -> captured(Pattern.compile("-Dmaven\\.home=(.+)"), process))
                .or(() -> Optional.ofNullable(System.getProperty("maven.home")).map(Path::of))
                // mvn.cmd sets it to its own installation.
                .or(() -> Windows.IS_CURRENT ? folderIn("MAVEN_HOME") : Optional.empty());
        boolean known = commandLine.isPresent() || System.getenv("MAVEN_CMD_LINE_ARGS") != null;
        return new OuterBuild(home, javaHome(maven), options, known);
    }

    private static Optional<Path> folderIn(String variable) {
        String value = System.getenv().getOrDefault(variable, "");
        return value.isEmpty() ? Optional.empty() : Optional.of(Path.of(value));
    }

    private static Stream<String> wordsOf(String variable) {
        String line = System.getenv().getOrDefault(variable, "");
        return Windows.IS_CURRENT ? WindowsCommandLine.split(line).stream() : Stream.of(line.split("\\s+"));
    }

    /** The daemon of mvnd gets its arguments from a client. */
    private static Optional<List<String>> mavenCommandLine(ProcessHandle maven) {
        if (!has(MVND_DAEMON, maven)) {
            return Optional.of(after(MAVEN_MAIN, maven));
        }
        Stream<String> defaults = wordsOf("MAVEN_ARGS");
        return client(maven, process -> mvndClientArguments(process).isPresent())
                .flatMap(OuterBuild::mvndClientArguments)
                .map(typed -> Stream.concat(defaults, typed.stream()).toList());
    }

    /** The client is a native program, or a JVM that mvnd.sh starts. */
    private static Optional<List<String>> mvndClientArguments(ProcessHandle process) {
        if (process.info().command().orElse("").endsWith("mvnd")) {
            return Optional.of(arguments(process).toList());
        }
        return arguments(process).anyMatch(argument -> argument.endsWith("mvnd-client.conf"))
                ? Optional.of(after(MAVEN_MAIN, process))
                : Optional.empty();
    }

    private static OuterBuild gradle(Project project, List<ProcessHandle> lineage) {
        Optional<ProcessHandle> daemon = nearest(lineage, GRADLE_HOME);
        Optional<ProcessHandle> client = nearest(lineage, GRADLE_MAIN)
                .or(() -> daemon.flatMap(running -> client(running, process -> has(GRADLE_MAIN, process))));
        List<String> arguments =
                client.map(process -> after(GRADLE_MAIN, process)).orElse(List.of());
        return new OuterBuild(
                daemon.flatMap(process -> captured(GRADLE_HOME, process)),
                javaHome(daemon),
                SharedOptions.ofGradle(arguments, folders(client, project)),
                client.isPresent());
    }

    /**
     * The process whose command a daemon is serving. It is the parent only if it started the daemon. Later, the daemon
     * moves to its client's working folder, which tells on Linux, unless two builds run there.
     */
    private static Optional<ProcessHandle> client(ProcessHandle daemon, Predicate<ProcessHandle> isClient) {
        return daemon.parent()
                .filter(isClient)
                .or(() -> workingFolder(daemon).flatMap(folder -> {
                    List<ProcessHandle> clients = ProcessHandle.allProcesses()
                            .filter(process -> workingFolder(process).equals(Optional.of(folder)))
                            .filter(isClient)
                            .toList();
                    return clients.size() == 1 ? Optional.of(clients.get(0)) : Optional.empty();
                }));
    }

    private static Optional<Path> workingFolder(ProcessHandle process) {
        try {
            return Optional.of(Files.readSymbolicLink(Path.of("/proc", Long.toString(process.pid()), "cwd")));
        } catch (IOException notLinuxOrNotOurs) {
            return Optional.empty();
        }
    }

    /** Where the build may have been started, best guess first. */
    private static List<Path> folders(Optional<ProcessHandle> build, Project project) {
        Stream<Path> exact = build.flatMap(OuterBuild::workingFolder).stream();
        return Stream.concat(exact, Stream.of(project.root(), project.module())).toList();
    }

    private static Path javaHome(Optional<ProcessHandle> build) {
        return build.flatMap(process -> process.info().command())
                .map(java -> Path.of(java).resolve("../..").normalize())
                .or(() -> folderIn("JAVA_HOME"))
                .filter(home -> Files.exists(home.resolve("release")))
                .map(Disk::real)
                .orElseGet(() -> Path.of(System.getProperty("java.home")));
    }

    private static Optional<ProcessHandle> nearest(List<ProcessHandle> lineage, Pattern argument) {
        return lineage.stream().filter(process -> has(argument, process)).findFirst();
    }

    private static boolean has(Pattern argument, ProcessHandle process) {
        return arguments(process).anyMatch(argument.asMatchPredicate());
    }

    private static List<String> after(Pattern main, ProcessHandle process) {
        return arguments(process)
                .dropWhile(main.asMatchPredicate().negate())
                .skip(1)
                .toList();
    }

    private static Optional<Path> captured(Pattern pattern, ProcessHandle process) {
        return arguments(process)
                .map(pattern::matcher)
                .filter(Matcher::matches)
                .map(found -> Path.of(found.group(1)))
                .findFirst();
    }

    private static Stream<String> arguments(ProcessHandle process) {
        try {
            // On Linux the JDK reads only the first 4,096 bytes, and gives no arguments if there are more.
            byte[] line = Files.readAllBytes(Path.of("/proc", Long.toString(process.pid()), "cmdline"));
            return Stream.of(new String(line, System.getProperty("native.encoding")).split("\0"))
                    .skip(1);
        } catch (IOException notLinux) {
            return process.info().arguments().stream().flatMap(Stream::of);
        }
    }
}
