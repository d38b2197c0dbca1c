package io.perfscenario.internal.build.git;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.perfscenario.internal.build.Disk;
import io.perfscenario.internal.build.maven.UntrackedConfig;
import io.perfscenario.internal.os.Folders;
import io.perfscenario.testing.SampleRepository;
import io.perfscenario.testing.Tools;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIf;
import org.junit.jupiter.api.io.TempDir;

/** The base's files and refs are what a checkout in the user's own clone would give. */
@Tag("concurrent")
@Tag("basic")
class CheckoutIT {
    private static final Duration TIMEOUT = Duration.ofMinutes(1);

    @TempDir
    Path work;

    @TempDir
    Path copy;

    private SampleRepository sample;

    @BeforeEach
    void oneCommit() {
        sample = SampleRepository.maven(work);
    }

    @Test
    void itHasTheBranchesAndNoRemotesAddress() {
        sample.git("remote", "add", "origin", "https://user:hunter22@example.invalid/shop.git");
        sample.git("update-ref", "refs/remotes/origin/main", "HEAD");
        String first = sample.git("rev-parse", "HEAD");

        Git base = checkOut(sample.commit("Go on"));

        assertThat(base.commit("origin/main")).contains(first);
        assertThat(base.commit("main")).isEqualTo(base.commit("HEAD"));
        assertThat(base.run("status", "--porcelain")).isEmpty();
        assertThat(copy.resolve(".git/config")).content().doesNotContain("hunter22");
    }

    @Test
    void itKeepsTheHashFormatWhateverGitsDefaultIs() {
        Git preferring =
                new Git(work, TIMEOUT).with("GIT_DEFAULT_HASH", "sha256").with("GIT_DEFAULT_REF_FORMAT", "reftable");
        String old = sample.git("rev-parse", "HEAD");
        Checkout.write(preferring, old, copy.resolve("old"));
        assertThat(new Git(copy.resolve("old"), TIMEOUT).commit("main")).contains(old);

        Folders.delete(work.resolve(".git"));
        preferring.run("init", "--quiet", "--initial-branch=main");
        String newer = sample.commit("Start again");
        Checkout.write(preferring, newer, copy.resolve("new"));
        assertThat(new Git(copy.resolve("new"), TIMEOUT).commit("main")).contains(newer);
        assertThat(newer).hasSize(64);
    }

    @Test
    void theClonesOwnFiltersAndLineEndingsApply() {
        // Like git-crypt's, it needs a file in .git. Its script sorts after the file that it serves.
        Disk.write(work.resolve(".git/key"), "plain");
        sample.git("config", "filter.secret.clean", "sed s/plain/hidden/");
        sample.git("config", "filter.secret.smudge", "sh tools/reveal.sh");
        sample.git("config", "filter.secret.required", "true");
        Disk.write(work.resolve(".git/info/attributes"), "*.sh -text\n");
        String commit = sample.write("tools/reveal.sh", "sed s/hidden/$(cat \"$(git rev-parse --git-dir)/key\")/\n")
                .write(".gitattributes", "data.txt filter=secret -text\n")
                .write("data.txt", "plain\n")
                .write("notes.txt", "one\n")
                .commit("Add a secret");
        sample.write(".gitattributes", "").git("config", "core.autocrlf", "true");

        Git base = checkOut(commit);

        assertThat(base.run("show", "HEAD:data.txt")).isEqualTo("hidden");
        assertThat(copy.resolve("data.txt")).content().isEqualTo("plain\n");
        assertThat(copy.resolve("notes.txt")).content().isEqualTo("one\r\n");
        assertThat(base.run("config", "core.autocrlf")).isEqualTo("true");
    }

    @Test
    void itIsWholeAndLeavesTheCloneAsItWas() {
        String commit = sample.git("rev-parse", "HEAD");
        sample.git("config", "core.splitIndex", "true");
        sample.git("sparse-checkout", "set", "app");
        for (String hook : List.of("post-checkout", "post-index-change")) {
            Disk.write(work.resolve(".git/hooks/" + hook), "#!/bin/sh\ntouch \"$GIT_DIR/ran\"\n")
                    .toFile()
                    .setExecutable(true);
        }
        List<String> before = state();

        checkOut(commit);

        assertThat(copy.resolve(SampleRepository.LIBRARY)).exists();
        assertThat(state()).isEqualTo(before);
    }

    @Test
    void mavensConfigIsPassedOnOnlyIfNoCheckoutHasIt() {
        Git git = new Git(work, TIMEOUT);
        sample.write(".mvn/maven.config", "-Pci\n-T2\n");
        assertThat(UntrackedConfig.options(work, git)).containsExactly("-Pci");

        sample.commit("Track it");
        assertThat(UntrackedConfig.options(work, git)).isEmpty();
    }

    @Nested
    @EnabledIf(Tools.GIT_LFS)
    class WithLfs {
        private String commit;

        @BeforeEach
        void twoLargeFiles() {
            sample.git("lfs", "install", "--local");
            commit = sample.write(".gitattributes", "*.bin filter=lfs -text\n")
                    .write("logo.bin", "logo")
                    .write("model.bin", "old model")
                    .commit("Add large files");
        }

        @Test
        void pointersStayWhereTheWorkTreeHasPointers() {
            sample.git("rm", "--quiet", "model.bin");
            sample.write("logo.bin", sample.git("show", "HEAD:logo.bin") + "\n");
            Folders.delete(work.resolve(".git/lfs"));

            checkOut(commit);

            assertThat(copy.resolve("logo.bin")).hasSameBinaryContentAs(work.resolve("logo.bin"));
            assertThat(copy.resolve("model.bin")).content().contains("oid sha256:");
            assertThat(LargeFiles.pointers(new Git(work, TIMEOUT))).containsExactly("logo.bin");
        }

        @Test
        void aChangedFileHasTheBasesContent() {
            sample.write("model.bin", "new model").commit("Train again");
            sample.git("lfs", "install", "--local", "--skip-smudge");

            checkOut(commit);

            assertThat(copy.resolve("logo.bin")).hasContent("logo");
            assertThat(copy.resolve("model.bin")).hasContent("old model");
        }

        @Test
        void soHasAFolderFromAnotherCommit() {
            sample.git("rm", "--quiet", SampleRepository.PROBE);
            String later = sample.write("app/src/test/input.bin", "input")
                    .library("second")
                    .commit("Add an input");

            Checkout.write(new Git(work, TIMEOUT), commit, copy, "app/src/test", later);

            assertThat(copy.resolve("app/src/test/input.bin")).hasContent("input");
            assertThat(copy.resolve(SampleRepository.PROBE)).doesNotExist();
            assertThat(copy.resolve(SampleRepository.LIBRARY)).content().contains("first");
        }

        @Test
        void theLastFileThatWasRemovedHasItsContent() {
            sample.git("rm", "--quiet", "logo.bin", "model.bin");

            checkOut(commit);

            assertThat(copy.resolve("model.bin")).hasContent("old model");
        }

        @Test
        void onlyAMissingObjectThatIsNeededIsAnError() {
            sample.write("model.bin", "new model").commit("Train again");
            Folders.delete(work.resolve(".git/lfs"));

            assertThatThrownBy(() -> checkOut(commit))
                    .hasMessageContainingAll("its own version of model.bin", "git lfs fetch origin " + commit);
            assertThat(copy.resolve("logo.bin")).hasContent("logo");
        }
    }

    private Git checkOut(String commit) {
        Checkout.write(new Git(work, TIMEOUT), commit, copy);
        return new Git(copy, TIMEOUT);
    }

    private List<String> state() {
        return Folders.files(work).stream()
                .map(file -> file + " " + Disk.get(() -> Files.getLastModifiedTime(file)))
                .toList();
    }
}
