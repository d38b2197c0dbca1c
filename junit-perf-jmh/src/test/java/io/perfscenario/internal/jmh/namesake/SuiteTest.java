package io.perfscenario.internal.jmh.namesake;

import org.openjdk.jmh.annotations.Benchmark;

/** Has the simple name of a class whose tests must keep their names beside it. */
public final class SuiteTest {
    private SuiteTest() {}

    public static class Limited {
        @Benchmark
        public void other() {}
    }
}
