package io.perfscenario.replay;

import static io.perfscenario.replay.Replay.Change.HALF_TO_60;
import static io.perfscenario.replay.Replay.Change.MORE_WORK_TO_80;
import static io.perfscenario.replay.Replay.Change.MORE_WORK_TO_95;
import static io.perfscenario.replay.Replay.Change.MORE_WORK_UNCHANGED;
import static io.perfscenario.replay.Replay.Change.SAME_WORK_HALF_TO_60;
import static io.perfscenario.replay.Replay.Change.SAME_WORK_TO_80;
import static io.perfscenario.replay.Replay.Change.SAME_WORK_TO_85;
import static io.perfscenario.replay.Replay.Change.SAME_WORK_UNCHANGED;
import static io.perfscenario.replay.Replay.Change.TO_80;
import static io.perfscenario.replay.Replay.Change.TO_85;
import static io.perfscenario.replay.Replay.Change.TO_95;
import static io.perfscenario.replay.Replay.Change.UNCHANGED;

import java.util.List;
import java.util.stream.Stream;

/**
 * One rate that the product promises, in percent of trials. Real forks are held to the rates in the docs. The other
 * noises are milder, and some of their rates are stricter.
 */
public record Promise(Replay.Change change, Kind kind, double percent) {

    public enum Kind {
        FAILS_AT_MOST,
        FAILS_AT_LEAST,
        PASSES_AT_MOST,
        PASSES_AT_LEAST
    }

    /** Those that rest on counts do not cover forks with two levels of speed. */
    public static List<Promise> of(Noise noise, Replay.Setup setup) {
        boolean isReal = noise instanceof RealForkNoise;
        List<Promise> ofTime = ofTime(setup, isReal);
        return Stream.concat(
                        ofTime.stream(),
                        noise.toString().equals("two-levels") ? Stream.empty() : withCounts(ofTime, isReal))
                .toList();
    }

    private static Stream<Promise> withCounts(List<Promise> ofTime, boolean isReal) {
        return Stream.concat(
                ofTime.stream()
                        .filter(promise -> promise.change == UNCHANGED
                                || (promise.change == TO_80 && promise.kind == Kind.FAILS_AT_LEAST))
                        .map(promise -> new Promise(
                                promise.change == UNCHANGED ? SAME_WORK_UNCHANGED : MORE_WORK_TO_80,
                                promise.kind,
                                promise.percent)),
                Stream.of(
                        new Promise(SAME_WORK_TO_85, Kind.PASSES_AT_MOST, 5),
                        new Promise(SAME_WORK_TO_80, Kind.PASSES_AT_MOST, isReal ? 1.5 : 1),
                        new Promise(SAME_WORK_HALF_TO_60, Kind.PASSES_AT_MOST, 30),
                        new Promise(MORE_WORK_UNCHANGED, Kind.FAILS_AT_MOST, isReal ? 1 : 0.5),
                        new Promise(MORE_WORK_TO_95, Kind.FAILS_AT_MOST, 5)));
    }

    private static List<Promise> ofTime(Replay.Setup setup, boolean isReal) {
        return switch (setup) {
            case SIDE_BY_SIDE_QUIET, SIDE_BY_SIDE_BUSY, SHARED_QUIET ->
                List.of(
                        new Promise(UNCHANGED, Kind.FAILS_AT_MOST, isReal ? 0.1 : 0.02),
                        new Promise(UNCHANGED, Kind.PASSES_AT_LEAST, isReal ? 94 : 98),
                        new Promise(TO_95, Kind.FAILS_AT_MOST, 1),
                        new Promise(TO_85, Kind.FAILS_AT_LEAST, 90),
                        new Promise(TO_80, Kind.FAILS_AT_LEAST, isReal ? 96 : 99),
                        new Promise(HALF_TO_60, Kind.PASSES_AT_MOST, 15));
            case STORED_QUIET ->
                List.of(
                        new Promise(UNCHANGED, Kind.FAILS_AT_MOST, 0.1),
                        new Promise(UNCHANGED, Kind.PASSES_AT_LEAST, 95),
                        new Promise(TO_95, Kind.FAILS_AT_MOST, 2),
                        new Promise(TO_85, Kind.FAILS_AT_LEAST, 70),
                        new Promise(TO_80, Kind.FAILS_AT_LEAST, 95),
                        new Promise(HALF_TO_60, Kind.PASSES_AT_MOST, 30));
            case STORED_BUSY ->
                List.of(
                        new Promise(UNCHANGED, Kind.FAILS_AT_MOST, 0.5),
                        new Promise(UNCHANGED, Kind.PASSES_AT_LEAST, 70),
                        new Promise(TO_95, Kind.FAILS_AT_MOST, 5),
                        new Promise(TO_85, Kind.PASSES_AT_MOST, 5),
                        new Promise(TO_80, Kind.FAILS_AT_LEAST, 70),
                        new Promise(TO_80, Kind.PASSES_AT_MOST, 1),
                        new Promise(HALF_TO_60, Kind.PASSES_AT_MOST, 30));
            case STORED_OTHER_SPEED ->
                List.of(
                        new Promise(UNCHANGED, Kind.FAILS_AT_MOST, 0.5),
                        new Promise(TO_95, Kind.FAILS_AT_MOST, 5),
                        new Promise(TO_85, Kind.PASSES_AT_MOST, 5),
                        new Promise(TO_80, Kind.PASSES_AT_MOST, 1),
                        new Promise(HALF_TO_60, Kind.PASSES_AT_MOST, 30));
        };
    }

    /** The same with room for two standard errors of a rate that is estimated from so many trials. */
    Promise sampledIn(int trials) {
        double error = 2 * Math.sqrt(percent * (100 - percent) / trials);
        boolean atMost = kind == Kind.FAILS_AT_MOST || kind == Kind.PASSES_AT_MOST;
        return new Promise(change, kind, atMost ? percent + error : percent - error);
    }

    public boolean isKeptBy(Replay.Rates rates) {
        return switch (kind) {
            case FAILS_AT_MOST -> rates.fails() <= percent;
            case FAILS_AT_LEAST -> rates.fails() >= percent;
            case PASSES_AT_MOST -> rates.passes() <= percent;
            case PASSES_AT_LEAST -> rates.passes() >= percent;
        };
    }
}
