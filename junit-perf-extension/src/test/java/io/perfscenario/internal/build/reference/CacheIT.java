package io.perfscenario.internal.build.reference;

import static org.assertj.core.api.Assertions.assertThat;

import io.perfscenario.internal.build.BuildTool;
import io.perfscenario.internal.build.Disk;
import io.perfscenario.testing.OtherJvm;
import io.perfscenario.testing.Tools;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledIf;
import org.junit.jupiter.api.io.TempDir;

@Timeout(120)
@Tag("concurrent")
@Tag("basic")
class CacheIT {
    @TempDir
    Path folder;

    /** Fills the entries that it is given, says so, and holds them until its input ends. */
    static final class Filler {
        public static void main(String[] args) throws IOException {
            for (String key : List.of(args).subList(1, args.length)) {
                new Cache(Path.of(args[0]), line -> {})
                        .obtain("bases", List.of(key), BuildTool.Resolved.class, scratch -> {
                            Disk.write(scratch.resolve("checkout"), "x".repeat(key.equals("large") ? 100_000 : 0));
                            BuildTool.Resolved entry = entry(scratch);
                            System.out.println(entry.jars().get(0));
                            return key.equals("slow") && Disk.get(System.in::read) < 0 ? entry(scratch) : entry;
                        });
            }
            System.out.println("done");
            System.in.read();
        }
    }

    @Test
    void waitsForTheJvmThatIsFillingAnEntry() throws Exception {
        Process other =
                OtherJvm.running(Filler.class, folder.toString(), "slow").start();
        String theirs = other.inputReader().readLine();

        BuildTool.Resolved entry = new Cache(folder, waiting -> close(other))
                .obtain("bases", List.of("slow"), BuildTool.Resolved.class, CacheIT::entry);

        assertThat(entry.jars()).containsExactly(theirs);
        assertThat(other.waitFor()).isZero();
    }

    @Test
    void whatAKilledJvmLeftIsFilledAgain() throws Exception {
        Process other =
                OtherJvm.running(Filler.class, folder.toString(), "slow").start();
        Path theirs = Path.of(other.inputReader().readLine());
        other.toHandle().destroyForcibly();
        other.waitFor();

        assertThat(obtain("slow")).exists();
        assertThat(theirs).doesNotExist();
    }

    @Test
    void anEntryWhoseFilesHaveGoneIsFilledAgain() throws IOException {
        Path first = obtain("key");
        assertThat(obtain("key")).isEqualTo(first);

        Files.delete(first);

        assertThat(obtain("key")).exists();
    }

    @Test
    void dropsTheLeastRecentlyUsedButNeverOneInUse() throws Exception {
        Process ended =
                OtherJvm.running(Filler.class, folder.toString(), "unused").start();
        Path unused = Path.of(ended.inputReader().readLine());
        close(ended);
        ended.waitFor();
        Process running =
                OtherJvm.running(Filler.class, folder.toString(), "in use").start();
        Path inUse = Path.of(running.inputReader().readLine());
        assertThat(running.inputReader().readLine()).isEqualTo("done");
        assertThat(unused).exists();

        List<Path> ours = IntStream.rangeClosed(0, Cache.KEPT)
                .mapToObj(key -> obtain("key " + key))
                .toList();
        close(running);

        assertThat(unused).doesNotExist();
        assertThat(inUse).exists();
        assertThat(ours).allMatch(Files::exists);
    }

    @Test
    @EnabledIf(Tools.MOUNT_NAMESPACE)
    void aWarmCacheMayBeReadOnlyAndAFullOneSaysSo() throws Exception {
        Path warm = obtain("key");

        assertThat(fillAfter("mount --bind \"$0\" \"$0\"; mount -o remount,bind,ro \"$0\"", "key"))
                .isEqualTo("done\n");
        assertThat(warm).exists();
        assertThat(fillAfter("mount -t tmpfs -o size=64k tmpfs \"$0\"", "large"))
                .contains("The disk that holds", "is full");
    }

    private String fillAfter(String mount, String key) throws IOException {
        ProcessBuilder filler = OtherJvm.running(Filler.class, folder.toString(), key);
        filler.command()
                .addAll(
                        0,
                        List.of(
                                "unshare",
                                "--map-root-user",
                                "--mount",
                                "sh",
                                "-ec",
                                mount + "; exec \"$@\"",
                                folder.toString()));
        Process process = filler.redirectErrorStream(true).start();
        close(process);
        return new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
    }

    private Path obtain(String key) {
        return Path.of(new Cache(folder, line -> {})
                .obtain("bases", List.of(key), BuildTool.Resolved.class, CacheIT::entry)
                .jars()
                .get(0));
    }

    private static BuildTool.Resolved entry(Path scratch) {
        return new BuildTool.Resolved(
                List.of(Disk.write(scratch.resolve("a.jar"), "").toString()), List.of());
    }

    private static void close(Process process) {
        try {
            process.getOutputStream().close();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
