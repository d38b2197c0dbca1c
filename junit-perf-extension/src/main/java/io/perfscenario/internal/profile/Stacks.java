package io.perfscenario.internal.profile;

import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.regex.Pattern;
import jdk.jfr.consumer.RecordedFrame;
import jdk.jfr.consumer.RecordedStackTrace;

/** Cuts recorded stacks down to the scenario's part of them. */
final class Stacks {
    static final String OTHER_THREADS = "(other threads)";
    static final String WAITING = "(waiting)";
    static final String GC = "(garbage collection)";

    private static final String OURS = "io.perfscenario.internal.";
    private static final String CALLER = OURS + "fork.worker.Caller.";
    private static final List<String> HARNESS =
            List.of(OURS + "fork.ForkJob", OURS + "fork.Watchdog", OURS + "fork.worker.CallerThreads", "jdk.jfr.");
    private static final Pattern JDK = Pattern.compile("(java|javax|jdk|sun|com\\.sun|kotlin|scala)\\..*|\\(.*");

    /** Where a stack was taken. */
    enum Place {
        SCENARIO,
        OTHER_THREAD,
        HARNESS
    }

    /** The frames are outermost first. */
    record Stack(Place place, List<String> frames) {}

    /** The reader hands out one object for all events with the same stack. */
    private final IdentityHashMap<RecordedStackTrace, Stack> known = new IdentityHashMap<>();

    static boolean isUsers(String method) {
        return !JDK.matcher(method).matches();
    }

    Stack of(RecordedStackTrace trace) {
        return known.computeIfAbsent(trace, Stacks::cut);
    }

    private static Stack cut(RecordedStackTrace trace) {
        List<String> frames = new ArrayList<>();
        for (RecordedFrame frame : trace.getFrames()) {
            String method = frame.getMethod().getType().getName() + "."
                    + frame.getMethod().getName();
            if (method.startsWith(CALLER)) {
                Collections.reverse(frames);
                boolean timed = method.equals(CALLER + "callInBatches") || method.equals(CALLER + "callOneByOne");
                return new Stack(
                        timed && !frames.isEmpty() && isUsers(frames.get(0)) ? Place.SCENARIO : Place.HARNESS, frames);
            }
            if (HARNESS.stream().anyMatch(method::startsWith)) {
                return new Stack(Place.HARNESS, List.of());
            }
            // Generated classes have another name in every JVM.
            if (!frame.getMethod().isHidden()
                    && !method.startsWith(OURS)
                    && !method.contains("$$Lambda")
                    && !method.startsWith("java.lang.invoke.")) {
                frames.add(method);
            }
        }
        frames.add(OTHER_THREADS);
        Collections.reverse(frames);
        return new Stack(Place.OTHER_THREAD, frames);
    }
}
