package io.perfscenario.internal.platform;

import io.perfscenario.internal.PerfException;
import io.perfscenario.internal.build.Project;
import io.perfscenario.internal.build.Reference;
import io.perfscenario.internal.jupiter.BaseTests;
import io.perfscenario.internal.plan.ScenarioName;
import io.perfscenario.internal.plan.Settings;
import io.perfscenario.internal.plan.Shard;
import io.perfscenario.internal.report.PlainText;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import org.junit.jupiter.api.extension.ExtensionContext;

/** One module's run under JUnit, for any test engine. Jupiter's is kept in its store until it has finished. */
public final class Session implements ExtensionContext.Store.CloseableResource, AutoCloseable {
    private static final ExtensionContext.Namespace NAMESPACE = ExtensionContext.Namespace.create(Session.class);

    private final ModuleRun module;
    private final ClassLoader loader;
    private final Map<String, String> owners = new ConcurrentHashMap<>();
    private final Map<String, BaseTests> bases = new ConcurrentHashMap<>();

    /** The harness also gets the class path entries of {@code frontEnd}'s classes. */
    public Session(Class<?> testClass, Function<String, Optional<String>> parameters, List<String> frontEnd) {
        Project project = TestJvm.project(testClass);
        SettingsReader reader = new SettingsReader(parameters);

        List<Path> harness = TestClassPath.harness(testClass, frontEnd);
        loader = testClass.getClassLoader();
        module = new ModuleRun(
                project,
                reader.read(project, System.getenv()),
                TestClassPath.build(testClass, harness),
                harness,
                Session::print);
    }

    public static Session of(ExtensionContext context) {
        return context.getRoot()
                .getStore(NAMESPACE)
                .getOrComputeIfAbsent(
                        TestClassPath.location(context.getRequiredTestClass()),
                        classes -> new Session(
                                context.getRequiredTestClass(), context::getConfigurationParameter, List.of()),
                        Session.class);
    }

    public ModuleRun module() {
        return module;
    }

    public Settings settings() {
        return module.settings();
    }

    /** Prints a line of progress. */
    @SuppressWarnings("SystemOut")
    public static void print(String line) {
        System.out.println("[perf] " + PlainText.logLine(line));
    }

    /** Why the scenario with this key is not to run, if it is not. */
    public Optional<String> whySkipped(String key) {
        if (settings().mode() == Settings.Mode.OFF) {
            return Optional.of("perf.mode is off");
        }
        Optional<Shard> other = settings().shard().filter(shard -> !shard.owns(key));
        if (other.isPresent() && settings().mode() != Settings.Mode.SMOKE) {
            // Even a shard with no scenario of its own must not keep an earlier build's reports.
            module.claimOutput();
        }
        return other.map(shard -> "it is not in shard " + shard);
    }

    public void requireUnique(ScenarioName name, String uniqueId) {
        if (!owners.computeIfAbsent(name.key(), key -> uniqueId).equals(uniqueId)) {
            throw new PerfException("Two scenarios are both named " + name.key() + ", so they would share a baseline."
                    + " Give them different baseline attributes, or arguments that print differently.");
        }
    }

    public BaseTests testsOf(Reference.Base base) {
        return bases.computeIfAbsent(base.commit(), commit -> new BaseTests(base, settings(), loader));
    }

    @Override
    public void close() {
        module.close();
    }
}
