package io.perfscenario.internal.fork.worker;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.perfscenario.internal.os.Processes;
import io.perfscenario.internal.os.Windows;
import io.perfscenario.internal.stats.Run;
import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.Optional;

/** Meters the CPU time of the processes that this JVM has started, and of theirs, from when it is made. */
public final class ChildCpu {
    private static final boolean HAS_PROC = new File("/proc/self/stat").exists();
    private static final long TICK_NANOS = 10_000_000;

    /** Among the fields after a process's name: its user and system time, then those of its children that have ended. */
    private static final int OWN_TICKS = 11;

    private static final int ENDED_CHILDRENS_TICKS = 13;
    private static final int END_OF_TICKS = 15;

    private final long ticks = HAS_PROC ? ticks() : 0;

    /** Empty if they used none. Only Linux keeps the time of those that have ended, so elsewhere it is not measured. */
    public Optional<Long> nanos() {
        if (HAS_PROC) {
            long used = ticks() - ticks;
            return used > 0 ? Optional.of(used * TICK_NANOS) : Optional.empty();
        }
        boolean hasChildren = Windows.IS_CURRENT
                ? Processes.startedBy(ProcessHandle.current()).findAny().isPresent()
                : LiveThreads.includeAProcessReaper();
        return hasChildren ? Optional.of(Run.UNMEASURED) : Optional.empty();
    }

    private static long ticks() {
        long ended = ticks("self", ENDED_CHILDRENS_TICKS);
        // Listing descendants reads every process on the machine.
        return LiveThreads.includeAProcessReaper()
                ? ended
                        + ProcessHandle.current()
                                .descendants()
                                .mapToLong(child -> ticks(String.valueOf(child.pid()), OWN_TICKS))
                                .sum()
                : ended;
    }

    private static long ticks(String process, int firstField) {
        try (InputStream in = new FileInputStream(new File(new File("/proc", process), "stat"))) {
            String stat = new String(in.readAllBytes(), ISO_8859_1);
            String[] fields = stat.substring(stat.lastIndexOf(')') + 2).split(" ", END_OF_TICKS + 1);
            long sum = 0;
            for (int field = firstField; field < END_OF_TICKS; field++) {
                sum += Long.parseLong(fields[field]);
            }
            return sum;
        } catch (IOException justEnded) {
            return 0;
        }
    }
}
