package io.perfscenario.internal.report.output;

import static org.assertj.core.api.Assertions.assertThat;

import io.perfscenario.internal.report.MadeUpResult;
import io.perfscenario.testing.OtherJvm;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Real processes, started the way that Surefire and Gradle start theirs. */
@Tag("concurrent")
class ReportsAcrossJvmsIT {
    private static final int FORKS = 3;
    private static final int SCENARIOS = 5;

    @TempDir
    Path dir;

    /** Stands in for Maven: starts forks that all report at once. */
    static final class Tool {
        public static void main(String[] args) throws Exception {
            List<Process> forks = new ArrayList<>();
            for (int i = 0; i < FORKS; i++) {
                // The last argument is what marks a command line as Surefire's.
                forks.add(java(Fork.class, args[0], args[1] + i, "surefirebooter"));
            }
            int failures = 0;
            for (Process fork : forks) {
                failures += fork.waitFor();
            }
            System.exit(failures);
        }
    }

    static final class Fork {
        public static void main(String[] args) {
            Reports reports =
                    Reports.open(Path.of(args[0]), "shop", Map.of("GITHUB_STEP_SUMMARY", args[0] + "/step.md"));
            for (int i = 0; i < SCENARIOS; i++) {
                reports.index("", Optional.empty(), false);
                reports.add(MadeUpResult.of(args[1] + "." + i, 1));
                reports.finish();
            }
        }
    }

    private static Process java(Class<?> main, String... args) throws IOException {
        return OtherJvm.running(main, args)
                .redirectErrorStream(true)
                .redirectOutput(ProcessBuilder.Redirect.appendTo(new File(args[0], "log")))
                .start();
    }

    private void run(Class<?> main, String name) throws Exception {
        int status = java(main, dir.toString(), name).waitFor();
        assertThat(status).as(Files.readString(dir.resolve("log"))).isZero();
    }

    @Test
    void forksOfOneToolShareAReportThatTheNextBuildReplaces() throws Exception {
        run(Tool.class, "earlier");
        assertThat(Files.readString(dir.resolve("step.md")))
                .containsOnlyOnce("###")
                .contains("15 scenarios passed");

        run(Tool.class, "later");

        assertThat(Files.readString(dir.resolve("report.html")))
                .contains("15 scenarios passed")
                .doesNotContain("earlier");
        assertThat(dir.resolve("results").toFile().list()).hasSize(FORKS * SCENARIOS);
    }

    @Test
    void aJvmOutsideABuildToolIsABuildOfItsOwn() throws Exception {
        run(Fork.class, "earlier");
        run(Fork.class, "later");

        assertThat(Files.readString(dir.resolve("summary.md")))
                .contains("5 scenarios passed")
                .doesNotContain("earlier");
    }
}
