package io.perfscenario.internal.fork.worker;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import jdk.jfr.Recording;

/** Records where time and allocation go. Only these events are on, so it holds no environment or property. */
public final class FlightRecording implements AutoCloseable {
    private static final long MAX_BYTES = 100_000_000;
    private static final List<String> WAITS = List.of(
            "ThreadSleep",
            "ThreadPark",
            "JavaMonitorEnter",
            "JavaMonitorWait",
            "SocketRead",
            "SocketWrite",
            "FileRead",
            "FileWrite",
            "FileForce");

    private final Recording recording = new Recording();
    private final Path file;

    public FlightRecording(Path file) {
        this.file = file;
        recording.enable("jdk.ExecutionSample").withPeriod(Duration.ofMillis(1));
        recording.enable("jdk.NativeMethodSample").withPeriod(Duration.ofMillis(2));
        recording
                .enable("jdk.ObjectAllocationSample")
                .with("throttle", "3000/s")
                .withStackTrace();
        for (String wait : WAITS) {
            recording
                    .enable("jdk." + wait)
                    .withThreshold(Duration.ofNanos(10_000))
                    .withStackTrace();
        }
        AllocationJitter.turnOn();
        recording.setMaxSize(MAX_BYTES);
        recording.start();
    }

    @Override
    public void close() throws IOException {
        try (recording) {
            recording.stop();
            recording.dump(file);
        }
    }
}
