package io.perfscenario.benchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.lang.reflect.Method;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.platform.commons.support.HierarchyTraversalMode;
import org.junit.platform.commons.support.ReflectionSupport;
import org.junit.platform.engine.TestExecutionResult;
import org.junit.platform.engine.discovery.DiscoverySelectors;
import org.junit.platform.launcher.TestExecutionListener;
import org.junit.platform.launcher.TestIdentifier;
import org.junit.platform.launcher.core.LauncherDiscoveryRequestBuilder;
import org.junit.platform.launcher.core.LauncherFactory;

/** Runs one test method in a JVM of its own, as a build would. */
public final class JUnitProcess {
    private JUnitProcess() {}

    /** Returns what the JVM printed. */
    static String run(Path folder, Class<?> test, String method, Map<String, Object> properties)
            throws IOException, InterruptedException {
        return outputOf(of(folder, test, method, properties));
    }

    static ProcessBuilder of(Path folder, Class<?> test, String method, Map<String, Object> properties) {
        List<String> options = new ArrayList<>();
        properties.forEach((key, value) -> options.add("-D" + key + "=" + value));
        return java(options, JUnitProcess.class, test.getName(), method).directory(folder.toFile());
    }

    /** Runs a program that must succeed. */
    static String outputOf(ProcessBuilder program) throws IOException, InterruptedException {
        Process process = program.redirectErrorStream(true).start();
        String output = new String(process.getInputStream().readAllBytes(), UTF_8);
        if (process.waitFor() != 0) {
            throw new IllegalStateException(output);
        }
        return output;
    }

    static ProcessBuilder java(List<String> options, Class<?> main, String... arguments) {
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-cp",
                System.getProperty("java.class.path")));
        command.addAll(options);
        command.add(main.getName());
        command.addAll(List.of(arguments));
        return new ProcessBuilder(command);
    }

    /** The number on the last line that starts with the label. */
    static double figure(String output, String label) {
        return output.lines()
                .filter(line -> line.startsWith(label))
                .map(line -> Double.parseDouble(line.substring(label.length())))
                .reduce((earlier, later) -> later)
                .orElseThrow(() -> new IllegalStateException(output));
    }

    public static void main(String[] args) throws ClassNotFoundException {
        Class<?> test = Class.forName(args[0]);
        Method method = ReflectionSupport.findMethods(
                        test, it -> it.getName().equals(args[1]), HierarchyTraversalMode.TOP_DOWN)
                .get(0);
        LauncherFactory.create()
                .execute(
                        LauncherDiscoveryRequestBuilder.request()
                                .selectors(DiscoverySelectors.selectMethod(test, method))
                                .build(),
                        new TestExecutionListener() {
                            @Override
                            public void executionFinished(TestIdentifier id, TestExecutionResult result) {
                                result.getThrowable().ifPresent(System.out::println);
                            }
                        });
        System.exit(0);
    }
}
