package io.perfscenario.internal.jupiter;

import io.perfscenario.internal.model.PerfException;
import io.perfscenario.internal.model.Project;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.extension.ExtensionContext;

/** The module and the configuration of the JVM that runs the tests. */
final class TestJvm {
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

    static Project project(Class<?> testClass) {
        Path classes = TestClassPath.location(testClass)
                .orElseThrow(() -> new PerfException("Cannot tell where " + testClass.getName() + " was loaded from."));
        Path workingFolder = Path.of(System.getProperty("basedir", System.getProperty("user.dir")))
                .toAbsolutePath();
        for (Path folder = classes; Files.isDirectory(classes) && folder != null; folder = folder.getParent()) {
            Project.Tool tool = toolOf(folder, classes);
            if (tool != Project.Tool.UNKNOWN) {
                return new Project(folder, classes, tool);
            }
        }
        return new Project(workingFolder, classes, toolOf(workingFolder, classes));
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

    /** The system properties that a fork should have, unless its JVM sets them itself. */
    static Map<String, String> properties() {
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

    static Map<String, String> junitParameters(ExtensionContext context) {
        Map<String, String> parameters = new HashMap<>();
        JUNIT_PARAMETERS.forEach(
                key -> context.getConfigurationParameter(key).ifPresent(value -> parameters.put(key, value)));
        return parameters;
    }
}
