package io.perfscenario.compatibility;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.jar.Attributes;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.tools.ToolProvider;
import org.junit.platform.launcher.Launcher;

/** Launches of {@code everyday} without a build tool, on the class path that a Maven build of it had. */
record PlainJava(List<Path> classPath) {
    static final String JAVA =
            Path.of(System.getProperty("java.home"), "bin", "java").toString();

    /** JUnit's console launcher, which loads tests in a class loader of its own, started outside the module. */
    Launch console(List<String> java) {
        return (consumer, mode) -> {
            String joined = classPath.stream().map(Path::toString).collect(Collectors.joining(File.pathSeparator));
            String jar =
                    Path.of("target/dependency/console.jar").toAbsolutePath().toString();
            List<String> program = List.of("-jar", jar, "execute", "--scan-class-path", "-cp", joined);
            return run(consumer, consumer.root().getParent(), java, mode, program);
        };
    }

    /** As an IDE does it: one method, its own main class and JUnit launcher, and a jar that is only a manifest. */
    Launch ide(List<String> java, List<Path> moreEntries) {
        return (consumer, mode) -> {
            Manifest manifest = new Manifest();
            manifest.getMainAttributes().put(Attributes.Name.MANIFEST_VERSION, "1.0");
            Stream<String> own = Stream.of(IdeMain.class, Launcher.class)
                    .map(type -> type.getProtectionDomain()
                            .getCodeSource()
                            .getLocation()
                            .toString());
            // Spaces are escaped and accents are not, which the JVM accepts.
            Stream<String> projects = Stream.concat(classPath.stream(), moreEntries.stream())
                    .map(entry -> entry.toFile().toURI().toString());
            manifest.getMainAttributes()
                    .put(
                            Attributes.Name.CLASS_PATH,
                            Stream.concat(own, projects).collect(Collectors.joining(" ")));
            Path jar = consumer.root().resolveSibling("classpath.jar");
            new JarOutputStream(Files.newOutputStream(jar), manifest).close();
            List<String> program = List.of(
                    "-ea",
                    "-cp",
                    jar.toString(),
                    IdeMain.class.getName(),
                    "shop.PricesTest#table(io.perfscenario.Sink)");
            return run(consumer, consumer.root(), java, mode, program);
        };
    }

    private static Command.Output run(
            Consumer consumer, Path folder, List<String> java, String mode, List<String> program) {
        String classes = consumer.root().resolve("target/classes").toString();
        String source =
                consumer.root().resolve("src/main/java/shop/Prices.java").toString();
        assertThat(ToolProvider.getSystemJavaCompiler().run(null, null, null, "-proc:none", "-d", classes, source))
                .isZero();
        List<String> words = new ArrayList<>(java);
        words.add("-Dshop.password=" + EverydayIT.PASSWORD);
        words.addAll(Launch.settings(mode));
        words.addAll(program);
        return Command.run(folder, words);
    }

    static PlainJava afterMaven(Consumer consumer) throws IOException {
        String report = Files.readString(consumer.root().resolve("target/surefire-reports/TEST-shop.PricesTest.xml"));
        Matcher property = Pattern.compile("\"surefire.test.class.path\" value=\"([^\"]*)\"")
                .matcher(report);
        assertThat(property.find()).isTrue();
        return new PlainJava(Pattern.compile(File.pathSeparator)
                .splitAsStream(property.group(1))
                .map(Path::of)
                .toList());
    }
}
