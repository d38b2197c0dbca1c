package io.perfscenario.faults;

import static org.assertj.core.api.Assertions.assertThat;

import io.perfscenario.PerfScenario;
import io.perfscenario.internal.os.Folders;
import io.perfscenario.testing.ScenarioKit;
import io.perfscenario.testing.Tools;
import io.perfscenario.testing.Work;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIf;
import org.junit.jupiter.api.io.TempDir;

/** Mounts are made in a namespace of the test's own, since file permissions do not hold for root. */
@Tag("concurrent")
@EnabledIf(Tools.MOUNT_NAMESPACE)
class UnwritableFoldersIT {
    /** Both run the command after $1 with the folder $1 spoilt. The second copies it out afterwards, to $1.after. */
    private static final String READ_ONLY = """
            folder=$1; shift
            mount --bind "$folder" "$folder"; mount -o remount,bind,ro "$folder"
            exec "$@"
            """;

    private static final String FULL = """
            folder=$1; shift
            cp -R "$folder" "$folder.before"; mount -t tmpfs -o size=256k tmpfs "$folder"; cp -R "$folder.before/." "$folder"
            cat /dev/zero > "$folder/filler" 2> /dev/null || true
            status=0; "$@" || status=$?
            rm "$folder/filler"; cp -R "$folder" "$folder.after"; exit $status
            """;

    @TempDir
    Path folder;

    private ScenarioKit kit;
    private Path baseline;
    private String recorded;

    @BeforeEach
    void record() throws IOException {
        kit = new ScenarioKit(folder);
        kit.recording().run(InPlaceCase.class, "here").succeeded();
        baseline = kit.baselineFiles().get(0);
        recorded = Files.readString(baseline);
    }

    @Test
    void fullBaselineFolder() throws IOException, InterruptedException {
        assertThat(recordWith(FULL, kit.baselines(), "here")).contains("Cannot write " + baseline, "the disk has room");

        Path after = folder.resolve("baselines.after").resolve(kit.baselines().relativize(baseline));
        assertThat(Files.readString(after)).isEqualTo(recorded);
        assertThat(Traces.foldersIn(after.getParent())).hasSize(1);
    }

    @Test
    void readOnlyBaselineFolder() throws IOException, InterruptedException {
        assertThat(recordWith(READ_ONLY, kit.baselines(), "here")).contains("Cannot write " + baseline, "is writable");
    }

    @Test
    void readOnlyOutputFolder() throws IOException, InterruptedException {
        assertThat(recordWith(READ_ONLY, kit.output(), "here")).contains("Cannot write the reports in", "perf.output");
        assertThat(Files.readString(baseline)).isEqualTo(recorded);
    }

    @Test
    void fullOutputFolder() throws IOException, InterruptedException {
        Folders.delete(kit.output());
        Files.createDirectory(kit.output());

        assertThat(recordWith(FULL, kit.output(), "here"))
                .contains("Cannot write " + kit.output(), "the disk has room");
        assertThat(Files.readString(baseline)).isEqualTo(recorded);
    }

    @Test
    void fullTemporaryFolder() throws IOException, InterruptedException {
        Path temporary = Files.createDirectory(new LaunchingJvm(folder).temporaryFolder());

        assertThat(recordWith(FULL, temporary, "forked")).contains("Cannot start a fork", "java.io.tmpdir");
        assertThat(folder.resolve("tmp.after")).isEmptyDirectory();
    }

    private String recordWith(String script, Path spoilt, String method) throws IOException, InterruptedException {
        return new LaunchingJvm(folder)
                .inMountNamespace(script, "sh", spoilt.toString())
                .with("perf.mode", "record")
                .run(InPlaceCase.class, method, 1);
    }

    static class InPlaceCase {
        @PerfScenario(forks = 0, warmups = 1, repeats = 2, iterations = 5)
        void here() {
            Work.pause(1);
        }

        @Brief
        void forked() {
            Work.pause(1);
        }
    }
}
