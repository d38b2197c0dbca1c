package io.perfscenario.derby;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.BufferedReader;
import java.io.File;
import java.io.IOException;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.TimeUnit;

/** A running {@link NetworkServerMain}, of the release that {@code derby.version} names. */
final class NetworkServer {
    private final Process process;
    private final String url;

    private NetworkServer(Process process, String url) {
        this.process = process;
        this.url = url;
    }

    /** Returns once the server has its data and answers. */
    static NetworkServer start() throws IOException {
        // The client may be of another release, and may have brought that release's derbyshared.
        List<String> classPath = ChildJvm.classPath().stream()
                .filter(entry -> !isJar(entry, "derbyclient"))
                .sorted(Comparator.comparing(entry -> isJar(entry, "derbyshared")))
                .toList();
        Process process = ChildJvm.start(classPath, NetworkServerMain.class);
        BufferedReader output = process.inputReader(UTF_8);
        StringBuilder printed = new StringBuilder();
        for (String line = output.readLine(); line != null; line = output.readLine()) {
            if (line.startsWith("jdbc:derby:")) {
                return new NetworkServer(process, line);
            }
            printed.append('\n').append(line);
        }
        throw new IOException("Derby's network server ended before it answered. It printed:" + printed);
    }

    String url() {
        return url;
    }

    /** Closes the server's standard input, which is also what it sees when this JVM is killed. */
    void stop() throws IOException, InterruptedException {
        process.getOutputStream().close();
        if (!process.waitFor(1, TimeUnit.MINUTES)) {
            process.destroyForcibly();
            throw new IOException("Derby's network server did not stop within a minute, and was killed.");
        }
        assertThat(process.exitValue())
                .as("exit code of Derby's network server")
                .isZero();
    }

    private static boolean isJar(String entry, String artifact) {
        return new File(entry).getName().startsWith(artifact + "-");
    }
}
