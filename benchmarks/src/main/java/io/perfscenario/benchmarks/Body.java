package io.perfscenario.benchmarks;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** The work that every tool is given, chosen by the system property {@code body}. */
public abstract class Body implements AutoCloseable {
    /** On the class path of a build that is not slowed, whatever the properties say. */
    private static final String UNCHANGED = "unchanged-build";

    private final int redoEvery =
            Body.class.getResource("/" + UNCHANGED) == null ? Integer.getInteger("redoEvery", 0) : 0;
    private int calls;

    enum Kind {
        CPU,
        DERBY
    }

    static Body chosen() throws Exception {
        return Kind.DERBY.name().equals(System.getProperty("body")) ? new DerbyScan() : new HashAndSort();
    }

    /** A value for {@code perf.against}. */
    static String unchangedBuild(Path scratch) throws IOException {
        Path folder = Files.createDirectory(scratch.resolve("reference"));
        Files.createFile(folder.resolve(UNCHANGED));
        return "path:" + folder;
    }

    /** Doing every fourth call twice takes 20% of the throughput. */
    final long call() throws Exception {
        if (redoEvery > 0 && ++calls == redoEvery) {
            calls = 0;
            return work() + work();
        }
        return work();
    }

    abstract long work() throws Exception;

    @Override
    public void close() {}
}
