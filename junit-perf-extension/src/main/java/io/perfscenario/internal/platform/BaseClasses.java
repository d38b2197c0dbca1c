package io.perfscenario.internal.platform;

import io.perfscenario.PerfScenario;
import io.perfscenario.internal.build.Reference;
import io.perfscenario.internal.os.Folders;
import io.perfscenario.internal.plan.Amounts;
import io.perfscenario.internal.plan.Metric;
import io.perfscenario.internal.plan.Settings;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.lang.reflect.AnnotatedElement;
import java.lang.reflect.Modifier;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.Optional;
import java.util.Properties;
import java.util.stream.Stream;
import org.junit.jupiter.api.Disabled;
import org.junit.platform.commons.support.AnnotationSupport;

/** Loads another commit's compiled tests, so that their annotations can be read. */
public final class BaseClasses {
    private BaseClasses() {}

    public static URLClassLoader loader(Reference.Base base) {
        return base.ownCopy().loader(new TodaysAnnotations());
    }

    /** The classes in a folder that are neither abstract nor disabled. */
    public static Stream<Class<?>> enabledIn(Path folder, ClassLoader loader) {
        return Folders.files(folder).stream()
                .map(file -> folder.relativize(file).toString().replace(File.separatorChar, '.'))
                .filter(file -> file.endsWith(".class"))
                .flatMap(file -> {
                    try {
                        return Stream.<Class<?>>of(Class.forName(file.replaceFirst("\\.class$", ""), false, loader));
                    } catch (ClassNotFoundException | LinkageError notATest) {
                        return Stream.empty();
                    }
                })
                .filter(type -> !Modifier.isAbstract(type.getModifiers()) && !isDisabled(type));
    }

    public static boolean isDisabled(AnnotatedElement element) {
        return AnnotationSupport.isAnnotated(element, Disabled.class);
    }

    /** The base has its own default floor, if this change edits that in junit-platform.properties. */
    public static double defaultFloor(ClassLoader ofBase, ClassLoader ofToday, Settings today) throws IOException {
        Optional<Double> before = floorIn(ofBase);
        return before.equals(floorIn(ofToday)) ? today.minThroughputPercent() : before.orElse(Settings.DEFAULT_FLOOR);
    }

    private static Optional<Double> floorIn(ClassLoader loader) throws IOException {
        Properties properties = new Properties();
        try (InputStream file = loader.getResourceAsStream("junit-platform.properties")) {
            if (file != null) {
                properties.load(file);
            }
        }
        return Amounts.parse(properties.getProperty("perf.minThroughputPercent", ""), Metric.Unit.COUNT);
    }

    /** The base's classes get today's annotations, so that today's code can read them. */
    private static final class TodaysAnnotations extends ClassLoader {
        TodaysAnnotations() {
            super(getPlatformClassLoader());
        }

        @Override
        protected Class<?> findClass(String name) throws ClassNotFoundException {
            if (name.matches(
                    "io\\.perfscenario\\.(jmh\\.)?[A-Z][\\w$]*|io\\.perfscenario\\.internal\\..*|org\\.junit\\..*"
                            + "|org\\.openjdk\\.jmh\\.(annotations|infra)\\..*")) {
                return Class.forName(name, false, PerfScenario.class.getClassLoader());
            }
            throw new ClassNotFoundException(name);
        }
    }
}
