package io.perfscenario.benchmarks;

import io.perfscenario.internal.os.Folders;
import io.perfscenario.internal.plan.Metric;
import io.perfscenario.internal.plan.WorkKind;
import io.perfscenario.internal.report.text.ConsoleText;
import io.perfscenario.internal.result.Result;
import io.perfscenario.internal.result.SideResult;
import java.io.File;
import java.io.IOException;
import java.io.Reader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Properties;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.tools.ToolProvider;

/**
 * Public regressions, each as its slower release against its faster one. A case is a folder with a {@code Case.java},
 * whose constructor is the set-up and whose {@code call()} is one operation. Maven fetches the releases.
 */
final class Regressions {
    private final Tools tools;
    private final String classPath;
    private final String reference;

    private Regressions(Path scratch, Path source) throws Exception {
        Path folder = Files.createDirectory(scratch.resolve(source.getFileName().toString()));
        Properties releases = new Properties();
        try (Reader reader = Files.newBufferedReader(source.resolve("case.properties"))) {
            releases.load(reader);
        }
        String good = resolve(folder.resolve("good"), releases.getProperty("good"));
        String bad = resolve(folder.resolve("bad"), releases.getProperty("bad"));
        Path classes = Files.createDirectory(folder.resolve("classes"));
        String[] compile = {
            "-nowarn",
            "-proc:none",
            "-cp",
            good,
            "-d",
            classes.toString(),
            source.resolve("Case.java").toString()
        };
        if (ToolProvider.getSystemJavaCompiler().run(null, null, null, compile) != 0) {
            throw new IllegalStateException("Cannot compile " + source);
        }
        classPath = classes + File.pathSeparator + bad;
        reference = "path:" + good;
        tools = new Tools(folder, Map.of("workBody", "Case", "perf.unchanged", "measure"));
    }

    /** The verdict on work and its cause, and how well the count repeats, on one core too. */
    static void count(Path scratch, Path cases) throws Exception {
        Benchmarks.heading("Case", "Verdict", "Work", "Bytecodes", "Forks", "Spread of the slower release's counts");
        for (Path source : cases(cases)) {
            Regressions one = new Regressions(scratch, source);
            Tools counting = one.tools.with("perf.measure", "work");
            Result result = one.run(counting.with("perf.against", one.reference), List.of());
            Result pinned =
                    one.run(counting.with("perf.mode", "report").with("perf.forks", 1), List.of("taskset", "-c", "0"));
            System.err.println(ConsoleText.of(result, List.of()));
            Benchmarks.row(
                    source.getFileName(),
                    result.verdict(),
                    ratio(result, Metric.WORK),
                    ratio(result, Metric.of(WorkKind.BYTECODES)),
                    result.forks(),
                    spread(List.of(result, pinned)));
        }
    }

    /** With default settings, but for the profile. */
    static void time(Path scratch, Path cases) throws Exception {
        Benchmarks.heading("Case", "Verdict", "Time", "Pairs", "Seconds");
        for (Path source : cases(cases)) {
            Regressions one = new Regressions(scratch, source);
            Result result = one.run(one.tools.with("perf.against", one.reference), List.of());
            Benchmarks.row(
                    source.getFileName(),
                    result.verdict(),
                    1 / ratio(result, Metric.THROUGHPUT),
                    result.forks(),
                    result.seconds());
        }
    }

    private static String spread(List<Result> results) {
        DoubleSummaryStatistics work = work(results);
        return String.format(Locale.ROOT, "%.4f%%", 100 * (work.getMax() / work.getMin() - 1));
    }

    private static DoubleSummaryStatistics work(List<Result> results) {
        return results.stream()
                .flatMap(result -> result.side("", SideResult.Role.NOW).orElseThrow().valuesOf(Metric.WORK).stream())
                .mapToDouble(fork -> fork.get(Metric.WORK))
                .summaryStatistics();
    }

    /** All in a folder, or the one that it is. */
    private static List<Path> cases(Path folder) {
        Path absolute = folder.toAbsolutePath();
        return Files.exists(absolute.resolve("Case.java")) ? List.of(absolute) : Folders.children(absolute);
    }

    private Result run(Tools with, List<String> prefix) throws IOException, InterruptedException {
        return with.perfScenario(WorkScenarios.class, "chosen", command -> {
            int at = command.indexOf("-cp") + 1;
            command.set(at, classPath + File.pathSeparator + command.get(at));
            command.addAll(0, prefix);
        });
    }

    private static double ratio(Result result, Metric metric) {
        return Objects.requireNonNull(result.metrics().get(metric.key()))
                .ratio()
                .orElseThrow();
    }

    /** The class path of artifacts that are given as {@code group:name:version}, with commas between them. */
    private static String resolve(Path folder, String artifacts) throws IOException, InterruptedException {
        String dependencies = Stream.of(artifacts.split(",", -1))
                .map(artifact ->
                        "<dependency><groupId>%s</groupId><artifactId>%s</artifactId><version>%s</version></dependency>"
                                .formatted((Object[]) artifact.split(":", 3)))
                .collect(Collectors.joining());
        Files.writeString(Files.createDirectory(folder).resolve("pom.xml"), """
                <project><modelVersion>4.0.0</modelVersion>
                  <groupId>case</groupId><artifactId>case</artifactId><version>1</version>
                  <dependencies>%s</dependencies>
                </project>
                """.formatted(dependencies));
        ProcessBuilder maven = new ProcessBuilder(
                "mvn",
                "-q",
                "-B",
                "org.apache.maven.plugins:maven-dependency-plugin:3.8.1:build-classpath",
                "-Dmdep.outputFile=classpath");
        maven.environment().putIfAbsent("MAVEN_OPTS", "-XX:TieredStopAtLevel=1");
        JUnitProcess.outputOf(maven.directory(folder.toFile()));
        return Files.readString(folder.resolve("classpath")).strip();
    }
}
