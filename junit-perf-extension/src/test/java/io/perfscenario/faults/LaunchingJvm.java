package io.perfscenario.faults;

import static org.assertj.core.api.Assertions.assertThat;

import io.perfscenario.testing.OtherJvm;
import io.perfscenario.testing.ScenarioKit;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Runs one fixture method in a JVM of its own, which a test can then kill or confine. */
final class LaunchingJvm {
    private final Path folder;
    private final List<String> wrapper = new ArrayList<>();
    private final List<String> flags = new ArrayList<>();

    LaunchingJvm(Path folder) {
        this.folder = folder;
    }

    /** Runs in a script whose mounts nothing else sees. The script's arguments are these, from $0, then the JVM's command. */
    LaunchingJvm inMountNamespace(String script, String... arguments) {
        wrapper.addAll(List.of("unshare", "--map-root-user", "--mount", "sh", "-ec", script));
        wrapper.addAll(List.of(arguments));
        return this;
    }

    /** A {@code perf.*} setting or any other system property, on the command line. */
    LaunchingJvm with(String key, Object value) {
        flags.add("-D" + key + "=" + value);
        return this;
    }

    /** Its {@code java.io.tmpdir}, which does not exist at first. */
    Path temporaryFolder() {
        return folder.resolve("tmp");
    }

    Process start(Class<?> fixture, String method) throws IOException {
        List<String> command = new ArrayList<>(wrapper);
        command.add(OtherJvm.JAVA);
        command.addAll(List.of("-XX:TieredStopAtLevel=1", "-XX:-UsePerfData", "-Djava.io.tmpdir=" + temporaryFolder()));
        command.addAll(flags);
        command.addAll(List.of(LaunchingJvm.class.getName(), folder.toString(), fixture.getName(), method));
        ProcessBuilder builder = new ProcessBuilder(command);
        builder.environment().put("CLASSPATH", System.getProperty("java.class.path"));
        return builder.redirectErrorStream(true)
                .redirectOutput(folder.resolve("console.log").toFile())
                .start();
    }

    /** Runs to the end, which must come with this exit code, and returns what was printed. */
    String run(Class<?> fixture, String method, int exitCode) throws IOException, InterruptedException {
        Process process = start(fixture, method);
        try {
            Patience.until("the JVM ends", () -> !process.isAlive());
        } finally {
            process.destroyForcibly();
        }
        String console = Files.readString(folder.resolve("console.log"));
        assertThat(process.exitValue()).as(console).isEqualTo(exitCode);
        return console;
    }

    /** Its live forks, known by the file of arguments that is on their command line. */
    List<ProcessHandle> forks() {
        String arguments = "@" + temporaryFolder();
        return ProcessHandle.allProcesses()
                .filter(process -> process.info().commandLine().orElse("").contains(arguments))
                .toList();
    }

    public static void main(String[] args) throws ClassNotFoundException {
        ScenarioKit kit = new ScenarioKit(Path.of(args[0]));
        for (String name : System.getProperties().stringPropertyNames()) {
            kit = name.startsWith("perf.") ? kit.with(name, System.getProperty(name)) : kit;
        }
        List<Throwable> thrown = kit.run(Class.forName(args[1]), args[2]).outcomes().stream()
                .flatMap(outcome -> outcome.getThrowable().stream())
                .toList();
        thrown.forEach(Throwable::printStackTrace);
        System.exit(thrown.isEmpty() ? 0 : 1);
    }
}
