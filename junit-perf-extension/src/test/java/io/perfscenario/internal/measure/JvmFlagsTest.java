package io.perfscenario.internal.measure;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.perfscenario.internal.reach.Changes;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class JvmFlagsTest {
    @Test
    void leaveToMutateFinalFieldsIsPassedOnForTheClassPath() {
        JvmArguments arguments =
                new JvmArguments(List.of("--enable-final-field-mutation=shop", "--illegal-final-field-mutation=deny"));

        assertThat(arguments.with(List.of()))
                .contains("--enable-final-field-mutation=ALL-UNNAMED", "--illegal-final-field-mutation=deny");
        assertThat(arguments.dropped()).isEmpty();
    }

    @Test
    void aCountingForksStackIsLargerThanTheUsersHoweverThatIsGiven() {
        assertThat(JvmArguments.largerStack(List.of("-XX:ThreadStackSize=32768")))
                .isEqualTo("-Xss524288k");
        assertThat(JvmArguments.largerStack(List.of("-Xss2m"))).isEqualTo("-Xss32768k");
    }

    /** The JVM reads an agent's options as UTF-8, and all else in the locale's encoding. */
    @Test
    void theAgentsOptionIsAsciiWhateverTheTemporaryFolderIsCalled(@TempDir Path folder) throws IOException {
        assumeTrue(System.getProperty("native.encoding").equals("UTF-8"));
        String usual =
                System.setProperty("java.io.tmpdir", folder.resolve("папка").toString());
        try (Rewriting agent = new Rewriting()) {
            List<String> flags = agent.installWatching(Changes.between(List.of(), List.of()));

            String option = flags.get(flags.size() - 1).replaceFirst(".*,", "");
            assertThat(option).isASCII();
            assertThat(Path.of(URI.create(option))).isEqualTo(agent.folder());
        } finally {
            System.setProperty("java.io.tmpdir", usual);
        }
    }
}
