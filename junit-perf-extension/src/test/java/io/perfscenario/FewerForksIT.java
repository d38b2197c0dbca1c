package io.perfscenario;

import static org.assertj.core.api.Assertions.assertThat;

import io.perfscenario.testing.Ran;
import io.perfscenario.testing.ScenarioKit;
import io.perfscenario.testing.Work;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What spares a scenario forks: counted work. */
class FewerForksIT {
    @TempDir
    Path folder;

    @Test
    void slowerCodeThatDoesMoreWorkFailsAfterTwoForksWithItsCause() {
        ScenarioKit kit = new ScenarioKit(folder);
        kit.recording().with("perf.forks", "3").run(FewerForksCase.class, "computes");

        Ran ran =
                kit.with("perf.profile", "regressed").property(Work.FACTOR, 20).run(FewerForksCase.class, "computes");

        assertThat(ran.result().verdict()).isEqualTo(Verdict.REGRESSED);
        assertThat(ran.result().forks()).isEqualTo(2);
        assertThat(ran.failure()).hasMessageContaining("Work.compute");
        assertThat(ran.console()).contains("count 1:").doesNotContain("count 2:");
    }

    static class FewerForksCase {
        private final int units = 10 * Work.factor();

        @PerfScenario(warmups = 1, repeats = 1)
        void computes(Sink sink) {
            sink.consume(Work.compute(units));
        }
    }
}
