package io.perfscenario.examples.cache;

import io.perfscenario.AfterRun;
import io.perfscenario.BeforeRun;
import io.perfscenario.Counters;
import io.perfscenario.PerfScenario;
import io.perfscenario.Sink;
import io.perfscenario.Variant;
import io.perfscenario.examples.cache.NegativeCache.Pruning;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** What pruning costs under three workloads, as the fastest 5 of 15 runs, with no pruning as 100. */
class NegativeCachePerfTest {
    private static final int TABLES = 300;
    private static final int COLUMNS = 1_000;

    /** One call looks up every column of a table. With no floor it is a comparison, and needs no baseline. */
    @Retention(RetentionPolicy.RUNTIME)
    @Target(ElementType.METHOD)
    @PerfScenario(
            warmups = 20,
            repeats = 15,
            keepFastest = 5,
            iterations = TABLES,
            opsPerCall = COLUMNS,
            unit = "look-ups",
            minThroughputPercent = 0)
    @Variant(name = "no pruning", properties = "cache.pruning=NONE")
    @Variant(name = "LRU", properties = "cache.pruning=LRU")
    @Variant(name = "full scan", properties = "cache.pruning=FULL_SCAN")
    @interface ComparePruning {}

    private final Pruning pruning = Pruning.valueOf(System.getProperty("cache.pruning", "NONE"));
    private NegativeCache patient;
    private NegativeCache impatient;
    private int nextTable;

    @BeforeRun
    void emptyTheCaches() {
        patient = new NegativeCache(pruning, Long.MAX_VALUE);
        impatient = new NegativeCache(pruning, 10 * COLUMNS);
        nextTable = 0;
    }

    /** Every look-up adds an entry, and none grows old. */
    @ComparePruning
    void fill(Sink sink) {
        lookUpColumns(patient, nextTable++, sink);
    }

    /** The same 1,000 entries, again and again. */
    @ComparePruning
    void hotAccess(Sink sink) {
        lookUpColumns(patient, 0, sink);
    }

    /** Every look-up adds an entry, and those of ten tables ago are old. */
    @ComparePruning
    void scanWhilePruning(Sink sink) {
        lookUpColumns(impatient, nextTable++, sink);
    }

    @AfterRun
    void countEntries(Counters counters) {
        counters.add("entries kept", patient.size() + impatient.size());
    }

    private static void lookUpColumns(NegativeCache cache, long table, Sink sink) {
        for (int column = 0; column < COLUMNS; column++) {
            sink.consume(cache.lookUp(table * COLUMNS + column));
        }
    }
}
