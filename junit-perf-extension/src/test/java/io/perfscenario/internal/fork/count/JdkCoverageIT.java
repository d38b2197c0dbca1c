package io.perfscenario.internal.fork.count;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.perfscenario.internal.measure.Rewriting;
import io.perfscenario.testing.OtherJvm;
import io.perfscenario.testing.Tools;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import jdk.test.whitebox.WhiteBox;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIf;
import org.junit.jupiter.api.io.TempDir;

/** Fails on a JDK with an intrinsic or a native method that nobody has yet decided how to count. */
@Tag("concurrent")
class JdkCoverageIT {
    @TempDir
    Path folder;

    @Test
    void thisJdk() throws Exception {
        assertKnown(System.getProperty("java.home"));
    }

    @Test
    @EnabledIf(Tools.JDK_25)
    void jdk25() throws Exception {
        assertKnown(System.getenv("JDK25_HOME"));
    }

    private void assertKnown(String javaHome) throws Exception {
        String whiteBox = WhiteBox.class.getName().replace('.', '/') + ".class";
        Files.createDirectories(folder.resolve(whiteBox).getParent());
        try (InputStream classFile = getClass().getResourceAsStream("/" + whiteBox)) {
            Files.copy(classFile, folder.resolve(whiteBox));
        }
        ProcessBuilder survey = OtherJvm.running(JdkSurvey.class);
        survey.command().set(0, javaHome + "/bin/java");
        survey.command().addAll(1, List.of("-XX:+WhiteBoxAPI", "-Xbootclasspath/a:" + folder));
        survey.command().addAll(1, Rewriting.COUNTING_FLAGS);
        Process process = survey.redirectErrorStream(true).start();
        String output = new String(process.getInputStream().readAllBytes(), UTF_8);
        assertThat(process.waitFor()).as(output).isZero();

        List<String> found = output.lines()
                .filter(line -> line.matches("(counted|free|skipped|native|missed) .*"))
                .toList();
        assertThat(found).contains("counted System.arraycopy", "free Object.getClass", "native FileInputStream.read0");
        assertThat(found.stream().filter(line -> !line.startsWith("counted")).distinct())
                .as("Count each of these in Operations, or list it with a reason in jdk-methods.txt")
                .isSubsetOf(listed());
    }

    private static Set<String> listed() throws IOException {
        Set<String> listed = new HashSet<>();
        try (InputStream file = JdkCoverageIT.class.getResourceAsStream("jdk-methods.txt")) {
            for (String line : new String(file.readAllBytes(), UTF_8).lines().toList()) {
                List<String> words = List.of(line.split(" ", -1));
                if (words.size() > 2 && !line.startsWith("#")) {
                    words.subList(2, words.size())
                            .forEach(method -> listed.add(words.get(0) + " " + words.get(1) + "." + method));
                }
            }
        }
        return listed;
    }
}
