package io.perfscenario.internal.jmh;

import static org.assertj.core.api.Assertions.assertThat;

import io.perfscenario.Verdict;
import io.perfscenario.internal.build.Disk;
import io.perfscenario.internal.os.Folders;
import io.perfscenario.internal.platform.TestClassPath;
import io.perfscenario.internal.result.JudgedBy;
import io.perfscenario.internal.result.Result;
import java.io.File;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Benchmarks outside the test sources, beside another build of their module. Work is counted, which needs no quiet. */
class BenchmarkCodeIT {
    private static final String LIBRARY = """
            package shop;
            public class Prices {
                public static final int ITEMS = 1 * 100;
                public static long total(int items) { long sum = 0; for (int i = 0; i < items * 1; i++) sum += i; return sum; }
                public static int tax() { return 19; }
            }""";

    private static final String BENCHMARK = """
            package shop;
            import org.openjdk.jmh.annotations.*;
            @State(Scope.Thread)
            public class PricesBenchmark {
                int scale = 1;
                @Benchmark public long total() { return Prices.total(Prices.ITEMS * scale * Inputs.size()); }
                @Benchmark public int tax() { return Prices.tax(); }
            }""";

    private static final String INPUTS = "package shop; class Inputs { static int size() { return 1; } }";
    private static final String TOTAL = "PricesBenchmark.total";

    @TempDir
    Path root;

    private Path module;
    private final Map<String, String> sources = new LinkedHashMap<>();
    private String exclude = "tax";
    private String tests = "target/test-classes";

    @Test
    void besideTheCodeUnderTestOnlyTheBenchmarksAreTodaysOnBothSides() throws Exception {
        exclude = "none";
        layOut("", "src/main", "src/main");

        Map<String, Result> results = against("scale = 1", "scale = 5", "items * 1", "items * 3");

        assertThat(results.get("PricesBenchmark.tax").judgedBy()).contains(JudgedBy.UNCHANGED);
        assertThat(results.get(TOTAL).verdict()).isEqualTo(Verdict.REGRESSED);
        assertThat(results.get(TOTAL).metrics().get("work").ratio().orElseThrow())
                .isBetween(2.9, 3.1);
    }

    @Test
    void aConstantOfTheCodeUnderTestIsEachSidesOwn() throws Exception {
        layOut("", "src/main", "src/main");

        assertThat(against("1 * 100", "4 * 100").get(TOTAL).verdict()).isEqualTo(Verdict.REGRESSED);
    }

    @Test
    void allOfABenchmarksModuleIsTodaysOnBothSides() throws Exception {
        layOut("shop-benchmarks", "../library/src/main", "src/main");

        assertThat(against("scale = 1", "scale = 5", "return 1;", "return 5;")
                        .get(TOTAL)
                        .judgedBy())
                .contains(JudgedBy.UNCHANGED);
    }

    @Test
    void allOfGradlesJmhSourceSetIsTodaysOnBothSides() throws Exception {
        tests = "build/classes/java/test";
        layOut("", "src/main", "src/jmh");

        assertThat(against("scale = 1", "scale = 5", "return 1;", "return 5;")
                        .get(TOTAL)
                        .judgedBy())
                .contains(JudgedBy.UNCHANGED);
    }

    @Test
    void aBaselineFitsUntilTheBenchmarkChanges() throws Exception {
        layOut("", "src/main", "src/main");
        compile();
        run("perf.mode=record");

        compile("items * 1", "items * 3");
        assertThat(run().get(TOTAL).verdict()).isEqualTo(Verdict.REGRESSED);
        compile("scale = 1", "scale = 5");
        assertThat(run("perf.missing=skip").get(TOTAL).headline()).contains("scenario changed");
    }

    private void layOut(String folder, String library, String benchmarks) {
        module = root.resolve(folder);
        if (tests.startsWith("build")) {
            Disk.write(root.resolve("build.gradle"), "");
        } else {
            Disk.write(
                    root.resolve("pom.xml"), "<project><modules><module>shop-benchmarks</module></modules></project>");
            Disk.write(root.resolve("shop-benchmarks/pom.xml"), "<project/>");
        }
        sources.put(library + "/java/shop/Prices.java", LIBRARY);
        sources.put(benchmarks + "/java/shop/Inputs.java", INPUTS);
        sources.put(benchmarks + "/java/shop/PricesBenchmark.java", BENCHMARK);
        sources.put(
                "src/test/java/shop/GateTest.java",
                "package shop; @io.perfscenario.jmh.JmhScenarios(include = \"^shop\", exclude = \"" + exclude
                        + "\") class GateTest {}");
    }

    /** Keeps a build of the sources as the other side, and runs one with these edits. */
    private Map<String, Result> against(String... edits) throws Exception {
        compile();
        Path old = root.resolve("old");
        for (Path output :
                outputs().stream().filter(folder -> !folder.endsWith(tests)).toList()) {
            for (Path file : Folders.files(output)) {
                Files.createDirectories(old.resolve("shop"));
                Files.copy(file, old.resolve(output.relativize(file)));
            }
        }
        compile(edits);
        return run("perf.against=path:" + old);
    }

    private void compile(String... edits) {
        sources.forEach((file, original) -> {
            String text = original;
            for (int i = 0; i < edits.length; i += 2) {
                text = text.replace(edits[i], edits[i + 1]);
            }
            Path source = Disk.write(module.resolve(file).normalize(), text);
            assertThat(ToolProvider.getSystemJavaCompiler()
                            .run(
                                    null,
                                    null,
                                    null,
                                    "-proc:none",
                                    "-cp",
                                    classPath(),
                                    "-d",
                                    outputOf(file).toString(),
                                    source.toString()))
                    .isZero();
        });
    }

    private Path outputOf(String source) {
        String output = tests.startsWith("build")
                ? source.replaceFirst("src/(\\w+)/.*", "build/classes/java/$1")
                : source.replaceFirst("src/main/.*", "target/classes").replaceFirst("src/test/.*", tests);
        return module.resolve(output).normalize();
    }

    private List<Path> outputs() {
        return sources.keySet().stream().map(this::outputOf).distinct().toList();
    }

    private String classPath() {
        return Stream.concat(outputs().stream(), TestClassPath.build(getClass(), List.of()).classPath().stream())
                .map(Path::toString)
                .collect(Collectors.joining(File.pathSeparator));
    }

    private Map<String, Result> run(String... settings) throws Exception {
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-cp",
                classPath(),
                Launch.class.getName(),
                module.toString(),
                "shop.GateTest",
                "perf.measure=work",
                "perf.forks=1"));
        command.addAll(List.of(settings));
        Process jvm = new ProcessBuilder(command)
                .directory(module.toFile())
                .redirectErrorStream(true)
                .start();
        String output = new String(jvm.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
        System.out.print(output);
        assertThat(jvm.waitFor()).as(output).isZero();
        assertThat(Launch.resultsIn(module)).as(output).containsKey(TOTAL);
        return Launch.resultsIn(module);
    }
}
