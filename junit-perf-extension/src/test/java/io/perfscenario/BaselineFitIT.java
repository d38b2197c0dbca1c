package io.perfscenario;

import static org.assertj.core.api.Assertions.assertThat;

import io.perfscenario.testing.Ran;
import io.perfscenario.testing.ScenarioKit;
import io.perfscenario.testing.Work;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A baseline is used only for the work, and in the kind of JVM, that it was recorded with. */
class BaselineFitIT {
    private ScenarioKit kit;

    @BeforeEach
    void setUp(@TempDir Path folder) {
        kit = new ScenarioKit(folder);
    }

    @Test
    void slowerCodeOnLessDataDoesNotPass() {
        kit.recording().run(LargeDataCase.class).succeeded();

        Ran ran = kit.property(Work.FACTOR, 4).run(SmallDataCase.class);

        assertThat(ran.failure()).hasMessageContainingAll("does not fit: the scenario changed", "-Dperf.mode=record");
        assertThat(ran.result().verdict()).isEqualTo(Verdict.NOT_COMPARED);
    }

    @Test
    void aLocalBaselineIsRecordedAnewAndMoreDataBlamesNoCode() {
        kit.run(SmallDataCase.class).abort();

        Ran ran = kit.run(LargeDataCase.class);

        assertThat(ran.result().verdict()).isEqualTo(Verdict.RECORDED);
        assertThat(ran.result().headline()).contains("the scenario changed");
        assertThat(kit.run(LargeDataCase.class).succeeded().result().verdict()).isEqualTo(Verdict.PASSED);
    }

    @Test
    void aBaselineOfTheReleaseStillFits() throws IOException {
        kit.recording().run(SmallDataCase.class).succeeded();
        edit("(?s)\"fingerprint\": \\{.*?},|\"forked\": \\w+,|\"collector\": \"[^\"]*\",", "");

        assertThat(kit.run(LargeDataCase.class).result().verdict()).isEqualTo(Verdict.REGRESSED);
    }

    @Test
    void aBaselineFromTheTestsOwnJvmDoesNotFitForks() {
        kit.recording().with("perf.forks", "0").run(PlainCase.class).succeeded();

        assertThat(kit.with("perf.forks", "1").run(PlainCase.class).failure())
                .hasMessageContaining("forks was 0 and is now above 0");
    }

    @Test
    void aBaselineFromAnotherCollectorDoesNotFit() throws IOException {
        ScenarioKit forked = kit.with("perf.forks", "1");
        forked.recording().run(PlainCase.class).succeeded();
        edit("\"collector\": \"[^\"]*\"", "\"collector\": \"Other\"");

        assertThat(forked.run(PlainCase.class).failure())
                .hasMessageContaining("the garbage collector was Other and is now");
    }

    private void edit(String pattern, String replacement) throws IOException {
        Path file = kit.baselineFiles().get(0);
        Files.writeString(file, Files.readString(file).replaceAll(pattern, replacement));
    }

    static class PlainCase {
        @PerfScenario(warmups = 0, repeats = 1, iterations = 1)
        void call() {}
    }
}
