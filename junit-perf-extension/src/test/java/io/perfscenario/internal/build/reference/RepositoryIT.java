package io.perfscenario.internal.build.reference;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.perfscenario.internal.PerfException;
import io.perfscenario.internal.build.Disk;
import io.perfscenario.internal.build.git.Checkout;
import io.perfscenario.internal.build.git.Commits;
import io.perfscenario.internal.build.git.Git;
import io.perfscenario.internal.build.git.Repository;
import io.perfscenario.internal.os.Command;
import io.perfscenario.testing.OtherJvm;
import io.perfscenario.testing.SampleRepository;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("concurrent")
@Tag("basic")
class RepositoryIT {
    private static final Duration TIMEOUT = Duration.ofMinutes(1);

    @TempDir
    Path work;

    @TempDir
    Path elsewhere;

    private SampleRepository sample;

    @BeforeEach
    void twoCommits() {
        sample = SampleRepository.maven(work);
        sample.library("second").commit("Change the library");
    }

    @Test
    void anUnknownRefSaysHowToFetchIt() {
        assertThatThrownBy(() -> Repository.around(work, TIMEOUT).mergeBase("origin/next"))
                .isInstanceOf(PerfException.class)
                .hasMessageContainingAll(
                        "names no commit", "fetch-depth: 0", "+refs/heads/next:refs/remotes/origin/next")
                .hasMessageNotContaining("shallow");
    }

    @Test
    void aShallowCloneSaysHowToDeepenIt() {
        sample.git("branch", "old", "HEAD~1");
        sample.git(
                "clone",
                "--quiet",
                "--depth=1",
                "--no-single-branch",
                work.toUri().toString(),
                elsewhere.toString());
        sample.git("-C", elsewhere.toString(), "commit", "--allow-empty", "--message", "Work");
        Repository clone = Repository.around(elsewhere, TIMEOUT);

        assertThatThrownBy(() -> clone.mergeBase("HEAD~2")).hasMessageContainingAll("shallow clone", "GIT_DEPTH: 0");
        assertThatThrownBy(() -> clone.mergeBase("origin/old")).hasMessageContainingAll("shallow clone", "--unshallow");
        assertThatThrownBy(() -> clone.lastChange(List.of(elsewhere.resolve("pom.xml"))))
                .hasMessageContainingAll("shallow clone", "fetch-depth: 0");
    }

    @Test
    void unrelatedHistoriesHaveNoBase() {
        sample.git("checkout", "--quiet", "--orphan", "other");
        sample.commit("Start again");

        assertThatThrownBy(() -> Repository.around(work, TIMEOUT).mergeBase("main"))
                .hasMessageContaining("no commit in common");
    }

    @Test
    void aFolderOutsideAnyRepositoryHasNoCommits() {
        assertThatThrownBy(() -> Repository.around(elsewhere, TIMEOUT))
                .hasMessageContainingAll("no usable repository", "perf.against=stored");
        assertThat(Commits.head(elsewhere)).isEmpty();
        assertThat(Commits.head(elsewhere.resolve("missing"))).isEmpty();
        assertThat(Commits.head(work.resolve("app")))
                .contains(sample.git("rev-parse", "HEAD").substring(0, 7));
    }

    @Test
    void withoutGitTheMessageSaysToInstallIt() {
        ProcessBuilder java = OtherJvm.running(FindRepository.class, work.toString());
        java.environment().put("PATH", elsewhere.toString());

        assertThat(Command.run(java, TIMEOUT, "").err()).contains("Cannot start git", "install it and put it on PATH");
    }

    @Test
    void anotherUsersRepositorySaysHowToTrustIt() {
        ProcessBuilder java = OtherJvm.running(FindRepository.class, work.toString());
        java.environment()
                .putAll(Map.of(
                        "GIT_TEST_ASSUME_DIFFERENT_OWNER", "1",
                        "GIT_CONFIG_NOSYSTEM", "1",
                        "GIT_CONFIG_GLOBAL", elsewhere.resolve("none").toString()));

        assertThat(Command.run(java, TIMEOUT, "").err())
                .contains("belongs to another user", "--add safe.directory")
                .doesNotContain("in a clone");
    }

    static final class FindRepository {
        public static void main(String[] args) {
            System.out.print(Repository.around(Path.of(args[0]), TIMEOUT).top());
        }
    }

    @Test
    void theLastChangeIsThatOfAnyCommittedFile() {
        Repository repository = Repository.around(work, TIMEOUT);
        Path uncommitted = Disk.write(work.resolve("*.xml"), "");

        assertThat(repository.lastChange(List.of(uncommitted, elsewhere.resolve("b.json"))))
                .isEmpty();
        assertThat(repository.lastChange(List.of(work.resolve("pom.xml")))).contains(sample.git("rev-parse", "HEAD~1"));
        assertThat(repository.lastChange(List.of(work.resolve("pom.xml"), work.resolve(SampleRepository.LIBRARY))))
                .contains(sample.git("rev-parse", "HEAD"));
    }

    @Test
    void aCheckoutHasItsTagsAndTheSubmoduleAsItWas(@TempDir Path copy) {
        SampleRepository inner = SampleRepository.maven(elsewhere);
        sample.git(
                "-c",
                "protocol.file.allow=always",
                "submodule",
                "add",
                "--quiet",
                inner.root().toString(),
                "vendor/inner");
        String commit = sample.commit("Add a submodule");
        sample.git("tag", "--annotate", "--message", "Release", "v1");
        sample.write("vendor/inner/" + SampleRepository.LIBRARY, "changed");
        sample.git("-C", "vendor/inner", "commit", "--all", "--message", "Change");

        Checkout.write(new Git(work, TIMEOUT), commit, copy);

        assertThat(copy.resolve("vendor/inner/" + SampleRepository.LIBRARY))
                .content()
                .contains("\"first\"");
        assertThat(new Git(copy, TIMEOUT).run("describe", "--dirty")).isEqualTo("v1");
    }

    @Test
    void aPartialCloneFetchesTheBasesFiles(@TempDir Path copy) {
        sample.git("config", "uploadpack.allowFilter", "true");
        sample.git("clone", "--quiet", "--filter=blob:none", work.toUri().toString(), elsewhere.toString());

        Checkout.write(new Git(elsewhere, TIMEOUT), sample.git("rev-parse", "HEAD~1"), copy);

        assertThat(copy.resolve(SampleRepository.LIBRARY)).content().contains("\"first\"");
    }

    @Test
    void aLinkedWorkTreeServesAsWell(@TempDir Path copy) {
        sample.git(
                "worktree",
                "add",
                "--quiet",
                "--detach",
                elsewhere.resolve("linked").toString());
        Repository linked = Repository.around(elsewhere.resolve("linked/app"), TIMEOUT);

        Checkout.write(linked.git(), linked.mergeBase("HEAD~1"), copy);

        assertThat(copy.resolve(SampleRepository.LIBRARY)).content().contains("\"first\"");
    }
}
