package io.perfscenario;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.perfscenario.internal.stats.MetricSummary;
import io.perfscenario.testing.OtherJvm;
import io.perfscenario.testing.Ran;
import io.perfscenario.testing.ScenarioKit;
import io.perfscenario.testing.Tools;
import java.io.File;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIf;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Sets the counted system calls against those that strace sees, on this JDK and on JDK 25. */
@Tag("concurrent")
@EnabledIf(Tools.STRACE_AND_JDK_25)
class SystemCallsIT {
    private static final int ROUNDS = 50;

    @TempDir
    Path folder;

    enum Operation {
        SOCKET,
        FILE,
        STREAMS,
        CHANNELS
    }

    @Test
    void theCountIsWhatStraceSees() throws Exception {
        String newer = System.getenv("JDK25_HOME");
        List<Integer> here = traced(System.getProperty("java.home"));
        List<Integer> there = traced(newer);

        Ran ran = new ScenarioKit(folder)
                .with("perf.against", "jdk:" + newer)
                .with("perf.measure", "work")
                .with("perf.forks", "1")
                .run(OperationsCase.class)
                .allSucceeded(Operation.values().length);

        List<MetricSummary> counted = ran.results().stream()
                .sorted(Comparator.comparing(
                        result -> Operation.valueOf(result.title().replaceAll(".*\\[|].*", ""))))
                .map(result -> result.metrics().get("work.systemCalls"))
                .toList();
        assertThat(here.get(0)).as("Twenty writes and a read").isEqualTo(21);
        assertThat(List.of(
                        counted.stream()
                                .map(calls -> (int) Math.round(calls.value()))
                                .toList(),
                        counted.stream()
                                .map(calls -> (int) Math.round(calls.reference().orElseThrow()))
                                .toList()))
                .containsExactly(here, there);
    }

    /**
     * The calls on files and sockets that each operation makes, between the marks that {@link OperationsCase#main}
     * sets.
     */
    private List<Integer> traced(String javaHome) throws Exception {
        Path log = Files.createTempFile(folder, "strace", ".log");
        ProcessBuilder jvm = OtherJvm.running(OperationsCase.class, folder.toString());
        jvm.command().set(0, javaHome + "/bin/java");
        jvm.command()
                .addAll(0, List.of("strace", "-f", "-qq", "-e", "trace=%file,%desc,%network", "-o", log.toString()));
        Process process = jvm.redirectErrorStream(true).start();
        String output = new String(process.getInputStream().readAllBytes(), UTF_8);
        assertThat(process.waitFor()).as(output).isZero();

        List<String> lines = Files.readAllLines(log, java.nio.charset.StandardCharsets.ISO_8859_1);
        String thread = lines.stream()
                .filter(line -> line.contains("/mark"))
                .findFirst()
                .orElseThrow()
                .replaceFirst(" .*", " ");
        List<Integer> calls = new ArrayList<>();
        for (String line : lines) {
            if (line.contains("/mark")) {
                calls.add(0);
            } else if (!calls.isEmpty() && line.startsWith(thread) && !line.contains("resumed>")) {
                calls.set(calls.size() - 1, calls.get(calls.size() - 1) + 1);
            }
        }
        return calls.stream()
                .limit(Operation.values().length)
                .map(sum -> Math.round((float) sum / ROUNDS))
                .toList();
    }

    static class OperationsCase {
        final byte[] bytes = new byte[100];
        Path file;
        Socket client;
        Socket server;

        public static void main(String[] args) throws IOException {
            OperationsCase operations = new OperationsCase();
            operations.open(Path.of(args[0]));
            for (Operation warm : Operation.values()) {
                operations.call(warm);
            }
            for (Operation operation : Operation.values()) {
                boolean unused = new File("/mark").exists();
                for (int i = 0; i < ROUNDS; i++) {
                    operations.call(operation);
                }
            }
            boolean unused = new File("/mark").exists();
        }

        @BeforeEach
        void open(@TempDir Path folder) throws IOException {
            file = Files.write(Files.createTempDirectory(folder, "files").resolve("file"), bytes);
            try (ServerSocket listener = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
                client = new Socket(listener.getInetAddress(), listener.getLocalPort());
                client.setTcpNoDelay(true);
                server = listener.accept();
            }
        }

        @PerfScenario(minThroughputPercent = 0)
        @PerfLimit(metric = Metric.WORK, max = "1M")
        @ParameterizedTest
        @EnumSource
        void call(Operation operation) throws IOException {
            switch (operation) {
                case SOCKET -> {
                    for (int i = 0; i < 20; i++) {
                        client.getOutputStream().write(1);
                    }
                    server.getInputStream().readNBytes(bytes, 0, 20);
                }
                case FILE -> {
                    File plain = file.toFile();
                    bytes[0] = (byte) (plain.length() + plain.lastModified());
                    bytes[1] = (byte) (plain.canRead() ? plain.getParentFile().list().length : 0);
                }
                case STREAMS -> {
                    try (OutputStream out = new FileOutputStream(file.toFile());
                            InputStream in = new FileInputStream(file.toFile())) {
                        out.write(bytes);
                        in.readNBytes(bytes, 0, bytes.length);
                    }
                }
                case CHANNELS -> {
                    try (FileChannel channel =
                                    FileChannel.open(file, StandardOpenOption.READ, StandardOpenOption.WRITE);
                            DirectoryStream<Path> names = Files.newDirectoryStream(file.getParent())) {
                        channel.write(ByteBuffer.wrap(bytes), 0);
                        channel.read(ByteBuffer.wrap(bytes));
                        for (Path name : names) {
                            bytes[0] = (byte) (Files.size(name) + channel.size());
                        }
                    }
                }
            }
        }
    }
}
