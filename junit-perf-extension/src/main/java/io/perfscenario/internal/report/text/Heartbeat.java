package io.perfscenario.internal.report.text;

import io.perfscenario.internal.os.Timers;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.LongSupplier;

/** Says what is going on, and for how much longer, whenever nothing has been printed for a while. */
public final class Heartbeat {
    public static final Heartbeat OF_SCENARIOS = new Heartbeat(System::nanoTime);

    private static final Duration SILENCE = Duration.ofSeconds(12);

    private final LongSupplier clock;
    private String scenario = "";
    private String step = "";
    private Optional<Duration> stepTakes = Optional.empty();
    private int started;
    private int total;
    private long firstStart;
    private long scenarioStart;
    private long stepStart;
    private long lastHeard;

    public Heartbeat(LongSupplier clock) {
        this.clock = clock;
        lastHeard = clock.getAsLong();
    }

    /** Prints from a thread of its own, until the result is shut down. */
    public ScheduledExecutorService start(Consumer<String> out) {
        heard();
        return Timers.every(Duration.ofSeconds(1), () -> due().ifPresent(out));
    }

    public synchronized void heard() {
        lastHeard = clock.getAsLong();
    }

    /** The scenario with this number, from 1, has begun. */
    public synchronized void scenario(String title, int number, int of) {
        scenario = title;
        started = number;
        total = Math.max(number, of);
        scenarioStart = clock.getAsLong();
        firstStart = number == 1 ? scenarioStart : firstStart;
        step("", Optional.empty());
    }

    /** {@code takes} is how long the scenario is likely to need from here. */
    public synchronized void step(String name, Optional<Duration> takes) {
        step = name;
        stepTakes = takes;
        stepStart = clock.getAsLong();
    }

    /** The line to print now, if the silence has been long enough. */
    public synchronized Optional<String> due() {
        if (clock.getAsLong() - lastHeard < SILENCE.toNanos()) {
            return Optional.empty();
        }
        heard();
        String doing = step.isEmpty() ? "" : step + ", for " + text(lastHeard - stepStart) + " so far";
        return Optional.of(started == 0 ? doing : where() + (doing.isEmpty() ? "" : ": " + doing) + left());
    }

    public synchronized String where() {
        return "Scenario " + started + " of " + total + ": " + scenario;
    }

    /** Scenarios are taken to last as long as those before them, or as the first is likely to. Empty text if unknown. */
    public synchronized String left() {
        long now = clock.getAsLong();
        Optional<Long> ofThis = stepTakes.map(takes -> stepStart + takes.toNanos() - scenarioStart);
        Optional<Long> usual = started > 1 ? Optional.of((scenarioStart - firstStart) / (started - 1)) : ofThis;
        return usual.map(each -> Math.max(0, scenarioStart + ofThis.orElse(each) - now) + each * (total - started))
                .filter(nanos -> nanos >= TimeUnit.SECONDS.toNanos(1))
                .map(nanos -> ". About " + text(nanos) + " left")
                .orElse("");
    }

    private static String text(long nanos) {
        long seconds = TimeUnit.NANOSECONDS.toSeconds(nanos);
        return seconds < 120 ? seconds + " s" : Math.round(seconds / 60.0) + " min";
    }
}
