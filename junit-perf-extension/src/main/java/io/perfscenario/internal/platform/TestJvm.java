package io.perfscenario.internal.platform;

import io.perfscenario.internal.PerfException;
import io.perfscenario.internal.build.Project;
import io.perfscenario.internal.build.reference.Projects;
import io.perfscenario.internal.measure.JvmArguments;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.regex.Pattern;
import org.junit.jupiter.api.extension.ExtensionContext;

/** The module and the configuration of the JVM that runs the tests. */
public final class TestJvm {
    /** JUnit cannot list its parameters, so these, which change how a test is found or set up, are asked for by name. */
    private static final List<String> JUNIT_PARAMETERS = List.of(
            "junit.jupiter.extensions.autodetection.enabled",
            "junit.jupiter.extensions.autodetection.include",
            "junit.jupiter.extensions.autodetection.exclude",
            "junit.jupiter.extensions.testinstantiation.extensioncontextscope.default",
            "junit.jupiter.testinstance.lifecycle.default",
            "junit.jupiter.displayname.generator.default",
            "junit.jupiter.params.displayname.default",
            "junit.jupiter.params.displayname.argument.maxlength",
            "junit.jupiter.tempdir.factory.default");

    private static final Pattern OWN_PROPERTIES = Pattern.compile(
            "surefire\\..*|jdk\\.module\\..*|sun\\.java\\..*|java\\.(vm|vendor|version|runtime|specification)\\b.*");

    private TestJvm() {}

    public static Project project(Class<?> testClass) {
        Path classes = TestClassPath.location(testClass)
                .orElseThrow(() -> new PerfException("Cannot tell where " + testClass.getName() + " was loaded from."));
        return Projects.containing(classes, workingFolder());
    }

    public static boolean isDebugged() {
        return JvmArguments.hasDebugger(ManagementFactory.getRuntimeMXBean().getInputArguments());
    }

    static Path workingFolder() {
        return Path.of(System.getProperty("basedir", System.getProperty("user.dir")))
                .toAbsolutePath();
    }

    /** The system properties that a fork should have, unless its JVM sets them itself. */
    public static Map<String, String> properties() {
        Map<String, String> properties = new HashMap<>();
        Properties system = System.getProperties();
        for (String name : system.stringPropertyNames()) {
            String value = system.getProperty(name);
            if (value != null && !OWN_PROPERTIES.matcher(name).matches()) {
                properties.put(name, value);
            }
        }
        return properties;
    }

    /** Runs the set-up, and returns the properties that it has set or changed. */
    public static Map<String, String> propertiesSetBy(Runnable setUp) {
        Map<String, String> before = properties();
        setUp.run();
        Map<String, String> set = properties();
        set.entrySet().removeAll(before.entrySet());
        return set;
    }

    public static Map<String, String> junitParameters(ExtensionContext context) {
        Map<String, String> parameters = new HashMap<>();
        JUNIT_PARAMETERS.forEach(
                key -> context.getConfigurationParameter(key).ifPresent(value -> parameters.put(key, value)));
        return parameters;
    }
}
