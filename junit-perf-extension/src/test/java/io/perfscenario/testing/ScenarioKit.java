package io.perfscenario.testing;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.perfscenario.internal.os.Folders;
import io.perfscenario.internal.result.Json;
import io.perfscenario.internal.result.Result;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.platform.commons.support.HierarchyTraversalMode;
import org.junit.platform.commons.support.ReflectionSupport;
import org.junit.platform.engine.DiscoverySelector;
import org.junit.platform.engine.TestExecutionResult;
import org.junit.platform.engine.discovery.DiscoverySelectors;
import org.junit.platform.testkit.engine.EngineExecutionResults;
import org.junit.platform.testkit.engine.EngineTestKit;

/** Runs fixture classes through the real engine, with baselines and results in a folder of their own. */
public final class ScenarioKit {
    private final Path folder;
    private final Map<String, String> settings = new HashMap<>();
    private final Map<String, String> properties = new HashMap<>();

    /** Nothing depends on whether the tests themselves run in CI or in a pull request. */
    public ScenarioKit(Path folder) {
        this.folder = folder;
        settings.put("perf.baselines", baselines().toString());
        settings.put("perf.output", output().toString());
        settings.put("perf.against", "stored");
        settings.put("perf.missing", "record");
        settings.put("perf.profile", "never");
    }

    public Path baselines() {
        return folder.resolve("baselines");
    }

    public Path output() {
        return folder.resolve("perf");
    }

    /** A copy with one more configuration parameter. */
    public ScenarioKit with(String key, String value) {
        ScenarioKit copy = copy();
        copy.settings.put(key, value);
        return copy;
    }

    public ScenarioKit recording() {
        return with("perf.mode", "record");
    }

    /** A copy that sets a system property while it runs. */
    public ScenarioKit property(String key, Object value) {
        ScenarioKit copy = copy();
        copy.properties.put(key, String.valueOf(value));
        return copy;
    }

    public Ran run(Class<?>... classes) {
        return run(Arrays.stream(classes).map(DiscoverySelectors::selectClass).toArray(DiscoverySelector[]::new));
    }

    public Ran run(Class<?> type, String method) {
        return run(
                ReflectionSupport.findMethods(type, it -> it.getName().equals(method), HierarchyTraversalMode.TOP_DOWN)
                        .stream()
                        .map(it -> DiscoverySelectors.selectMethod(type, it))
                        .toArray(DiscoverySelector[]::new));
    }

    /** The timed baselines and the acceptance files, in order. */
    public List<Path> baselineFiles() {
        return jsonFiles(baselines()).stream()
                .filter(file -> !workBaselineFiles().contains(file))
                .toList();
    }

    public List<Path> workBaselineFiles() {
        return jsonFiles(baselines()).stream()
                .filter(file -> file.getParent().getParent().endsWith("work"))
                .toList();
    }

    private Ran run(DiscoverySelector... selectors) {
        PrintStream console = System.out;
        ByteArrayOutputStream printed = new ByteArrayOutputStream();
        Folders.delete(output().resolve("results"));
        System.setOut(new PrintStream(printed, true, UTF_8));
        properties.forEach(System::setProperty);
        try {
            EngineExecutionResults events = EngineTestKit.engine("junit-jupiter")
                    .configurationParameters(settings)
                    .selectors(selectors)
                    .execute();
            List<TestExecutionResult> outcomes = Stream.concat(
                            events.testEvents().finished().stream(), events.containerEvents().failed().stream())
                    .map(event -> event.getRequiredPayload(TestExecutionResult.class))
                    .toList();
            List<Result> results = jsonFiles(output().resolve("results")).stream()
                    .map(file -> Json.read(file, Result.class))
                    .toList();
            return new Ran(outcomes, events.testEvents().skipped().count(), results, printed.toString(UTF_8));
        } finally {
            properties.keySet().forEach(System::clearProperty);
            System.setOut(console);
            console.print(printed.toString(UTF_8));
        }
    }

    private ScenarioKit copy() {
        ScenarioKit copy = new ScenarioKit(folder);
        copy.settings.putAll(settings);
        copy.properties.putAll(properties);
        return copy;
    }

    private static List<Path> jsonFiles(Path parent) {
        if (!Files.isDirectory(parent)) {
            return List.of();
        }
        try (Stream<Path> files = Files.walk(parent)) {
            return files.filter(file -> file.toString().endsWith(".json"))
                    .sorted()
                    .toList();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
