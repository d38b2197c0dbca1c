package io.perfscenario.internal.measure;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.perfscenario.internal.PerfException;
import io.perfscenario.internal.os.Windows;
import java.io.EOFException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Suspends every fork but the one whose turn it is. Whatever a side leaves running, be it the garbage collector or a
 * thread of its own, then runs only in that side's turns: it cannot slow another side, and it is never free.
 */
final class ForkSuspender implements Isolation {
    private static final Path SHELL = Path.of("/bin/sh");

    /** One shell sends all signals. If this JVM dies, the shell wakes the forks so that they can notice and exit. */
    private static final String SCRIPT = """
            trap '' INT HUP TERM PIPE
            while read -r order; do kill $order 2>/dev/null; echo; done
            kill -s CONT "$@"
            """;

    private final List<String> pids;
    private final Process shell;
    private int running = -1;

    /** Takes each side's processes. Sides may have some in common. */
    ForkSuspender(List<List<ProcessHandle>> sides) {
        pids = sides.stream()
                .map(side -> side.stream()
                        .flatMap(process -> Stream.concat(Stream.of(process), process.descendants()))
                        .map(process -> String.valueOf(process.pid()))
                        .collect(Collectors.joining(" ")))
                .toList();
        List<String> command = new ArrayList<>(List.of(SHELL.toString(), "-c", SCRIPT, "perf-suspender"));
        command.addAll(List.of(String.join(" ", pids).split(" ", -1)));
        try {
            shell = new ProcessBuilder(command)
                    .redirectError(ProcessBuilder.Redirect.DISCARD)
                    .start();
        } catch (IOException e) {
            throw new PerfException("Cannot start " + SHELL + " to suspend forks: " + e, e);
        }
    }

    static boolean isAvailable() {
        return !Windows.IS_CURRENT && Files.isExecutable(SHELL);
    }

    @Override
    public void giveTo(int side) {
        if (side != running) {
            signal("STOP", running < 0 ? String.join(" ", pids) : pids.get(running));
            signal("CONT", pids.get(side));
            running = side;
        }
    }

    void suspendAll() {
        signal("STOP", String.join(" ", pids));
        running = -1;
    }

    private void signal(String name, String targets) {
        try {
            shell.getOutputStream().write(("-s " + name + " " + targets + "\n").getBytes(UTF_8));
            shell.getOutputStream().flush();
            if (shell.getInputStream().read() < 0) {
                throw new EOFException();
            }
        } catch (IOException e) {
            throw new PerfException("The shell that suspends forks between their turns was killed.", e);
        }
    }

    @Override
    public void close() {
        try {
            shell.getOutputStream().close();
        } catch (IOException alreadyGone) {
            // The forks are killed next in any case.
        }
        shell.onExit().join();
    }
}
