package io.perfscenario.internal.os;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/** Finds and ends processes. */
public final class Processes {
    private static final Duration PATIENCE = Duration.ofSeconds(5);

    private Processes() {}

    /** Lists the descendants first, since they can no longer be found once their parent is dead. */
    public static void killTree(ProcessHandle root) {
        if (root.isAlive()) {
            List<ProcessHandle> descendants = root.descendants().toList();
            root.destroyForcibly();
            descendants.forEach(ProcessHandle::destroyForcibly);
        }
    }

    /** Ends all that this JVM has started, and that is still its descendant. */
    public static void killChildren() {
        startedBy(ProcessHandle.current()).forEach(Processes::killTree);
    }

    /** The children, without the console host that Windows gives a process. */
    public static Stream<ProcessHandle> startedBy(ProcessHandle parent) {
        return parent.children()
                .filter(child -> !Windows.IS_CURRENT
                        || !child.info().command().orElse("").endsWith("\\conhost.exe"));
    }

    /**
     * Ends every other process whose environment has this variable, whoever its parent is by now. Only Linux shows a
     * process's environment.
     */
    public static void killAllWith(String variable) {
        long deadline = System.nanoTime() + PATIENCE.toNanos();
        List<ProcessHandle> found;
        do {
            found = ProcessHandle.allProcesses()
                    .filter(process -> !process.equals(ProcessHandle.current()) && has(process, variable))
                    .toList();
            found.forEach(Processes::killTree);
            // One of them may have started another meanwhile.
        } while (!found.isEmpty() && System.nanoTime() - deadline < 0);
    }

    private static boolean has(ProcessHandle process, String variable) {
        try (InputStream environment = new FileInputStream("/proc/" + process.pid() + "/environ")) {
            return ("\0" + new String(environment.readAllBytes(), ISO_8859_1)).contains("\0" + variable + "=");
        } catch (IOException endedOrNotOurs) {
            return false;
        }
    }

    /** One that was killed stays in the table until its parent, or a container's first process, collects it. */
    static boolean isRunning(long pid) {
        return ProcessHandle.of(pid).isPresent()
                && !ControlGroups.text(Path.of("/proc/" + pid + "/status")).contains("\nState:\tZ");
    }

    /** This process, then its parent, and so on. */
    public static Stream<ProcessHandle> lineage() {
        return Stream.iterate(
                ProcessHandle.current(),
                Objects::nonNull,
                child -> child.parent().orElse(null));
    }
}
