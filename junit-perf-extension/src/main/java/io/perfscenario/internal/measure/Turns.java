package io.perfscenario.internal.measure;

import io.perfscenario.internal.protocol.Worker;
import io.perfscenario.internal.stats.CallCounts;
import java.util.ArrayList;
import java.util.Collections;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Optional;
import java.util.Random;

/** Deals the sides of a run short turns in random order, so that all see the same machine. */
final class Turns {
    /** A side that is more times slower than this has failed whatever its calls, and making the same would take long. */
    private static final int MAX_LEVELLED_RATIO = 6;

    private final List<SideRuns> sides;
    private final Random random;
    private Schedule schedule;
    private boolean keepsLevel;

    Turns(List<SideRuns> sides, Schedule schedule, Random random) {
        this.sides = sides;
        this.schedule = schedule;
        this.random = random;
        keepsLevel = schedule.sameCalls().fromTheStart();
    }

    /** With the calls of a run, once they are fixed. */
    Schedule schedule() {
        return schedule;
    }

    /** Makes one run of each side. */
    void run(Isolation isolation, boolean measured) {
        long fewest = sides.stream().mapToLong(side -> side.runCalls).min().orElseThrow();
        if (measured && fewest > 0) {
            schedule = schedule.fixedAt(Math.max(1, fewest / schedule.workload().threads()));
        }
        Optional<Long> iterations = schedule.iterations(measured);
        for (SideRuns side : shuffled(sides)) {
            isolation.giveTo(side.index);
            side.beginRun(iterations.orElse(Worker.UNLIMITED));
        }
        boolean open =
                iterations.isEmpty() && schedule.workload().callsPerSecond().isEmpty();
        Optional<Long> goal = open ? earlierCalls(measured) : Optional.empty();
        List<SideRuns> playing = new ArrayList<>(sides);
        while (!playing.isEmpty()) {
            boolean level = open && goal.isEmpty() && playing.size() == sides.size() && canKeepLevel();
            double levelCalls = level ? callsAfterSlowestTurn() : 0;
            for (SideRuns side : shuffled(playing)) {
                long nanos = level
                        ? Math.max(
                                schedule.turnNanos() / MAX_LEVELLED_RATIO / 2, nanosFor(side, levelCalls - side.calls))
                        : goal.map(calls -> nanosFor(side, (double) (calls - side.runCalls)))
                                .orElse(schedule.turnNanos());
                isolation.giveTo(side.index);
                boolean complete = side.takeTurn(nanos, measured);
                if (complete || (!level && endsRun(side, goal, measured))) {
                    playing.remove(side);
                }
            }
            if (level && sides.stream().mapToLong(side -> side.runNanos).sum() >= schedule.runNanos() * sides.size()) {
                playing.clear();
            }
        }
        for (SideRuns side : shuffled(sides)) {
            isolation.giveTo(side.index);
            side.endRun(measured);
            keepsLevel = keepsLevel || CallCounts.grow(side.warmups, side.runs);
        }
    }

    /** The calls that an earlier fork made, as long as all sides can keep up with it. */
    Optional<CallCounts> earlier() {
        return sides.stream().anyMatch(side -> side.fellBehind)
                ? Optional.empty()
                : schedule.sameCalls().earlier();
    }

    /** The earlier fork's calls in the run that corresponds to the next. */
    private Optional<Long> earlierCalls(boolean measured) {
        int done = (measured ? sides.get(0).runs : sides.get(0).warmups).size();
        return earlier()
                .map(measured ? CallCounts::runs : CallCounts::warmups)
                .filter(calls -> done < calls.size())
                .map(calls -> calls.get(done));
    }

    /** Whether the faster sides' turns are to be cut short, so that all have made the same calls. */
    private boolean canKeepLevel() {
        DoubleSummaryStatistics costs =
                sides.stream().mapToDouble(side -> side.nanosPerCall).summaryStatistics();
        return keepsLevel && sides.size() > 1 && costs.getMax() < MAX_LEVELLED_RATIO * costs.getMin();
    }

    private double callsAfterSlowestTurn() {
        return sides.stream()
                .mapToDouble(side -> side.calls + Math.ceil(schedule.turnNanos() / side.nanosPerCall))
                .min()
                .orElseThrow();
    }

    /** The length of a turn for so many calls, or of a whole one. A turn ends with the call that passes its end. */
    private long nanosFor(SideRuns side, double calls) {
        return Math.min(schedule.turnNanos(), (long) ((calls - 0.5) * side.nanosPerCall));
    }

    private boolean endsRun(SideRuns side, Optional<Long> goal, boolean measured) {
        if (goal.isEmpty()) {
            return side.runNanos >= schedule.longestRunNanos(measured) && side.runCalls > 0;
        }
        if (side.runCalls >= goal.get()) {
            return true;
        }
        side.fellBehind = side.runNanos >= MAX_LEVELLED_RATIO * schedule.runNanos();
        return side.fellBehind;
    }

    private List<SideRuns> shuffled(List<SideRuns> some) {
        List<SideRuns> order = new ArrayList<>(some);
        Collections.shuffle(order, random);
        return order;
    }
}
