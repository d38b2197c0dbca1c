package io.perfscenario.internal.measure;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.Charset;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;

/** Drains a fork's output, however much there is, and keeps its end. */
final class OutputTail {
    private static final int KEPT_BYTES = 6000;
    private static final int KEPT_LINES = 40;

    private final Thread drain;
    private volatile byte[] tail = {};

    OutputTail(InputStream output) {
        drain = new Thread(() -> drain(output), "perf-fork-output");
        drain.setDaemon(true);
        drain.start();
    }

    private void drain(InputStream output) {
        byte[] buffer = new byte[1 << 16];
        try (output) {
            for (int length = output.read(buffer); length >= 0; length = output.read(buffer)) {
                byte[] old = tail;
                int fresh = Math.min(length, KEPT_BYTES);
                int kept = Math.min(old.length, KEPT_BYTES - fresh);
                byte[] next = Arrays.copyOfRange(old, old.length - kept, old.length + fresh);
                System.arraycopy(buffer, length - fresh, next, kept, fresh);
                tail = next;
            }
        } catch (IOException forkWasKilled) {
            // What came before is all there is.
        }
    }

    /** The last lines as a paragraph to append to a message, or nothing if there were none. */
    String paragraph() {
        try {
            drain.join(500);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        List<String> lines = new String(tail, Charset.defaultCharset()).lines().toList();
        return lines.isEmpty()
                ? ""
                : lines.subList(Math.max(0, lines.size() - KEPT_LINES), lines.size()).stream()
                        .collect(Collectors.joining("\n  | ", "\nThe end of its output:\n  | ", ""));
    }
}
