package io.perfscenario.benchmarks;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.random.RandomGenerator;

/** Three processes that alternate idle and memory-streaming spells, exponential with a mean of 1 s. */
public final class BusyLoad implements AutoCloseable {
    private static final int MEGABYTE = 1 << 20;

    private final List<Process> processes = new ArrayList<>();

    BusyLoad(boolean on) throws IOException {
        for (int i = 0; on && i < 3; i++) {
            processes.add(JUnitProcess.java(List.of("-Xmx128m"), BusyLoad.class).start());
        }
    }

    @Override
    public void close() {
        processes.forEach(Process::destroyForcibly);
    }

    public static void main(String[] args) throws InterruptedException {
        ProcessHandle parent = ProcessHandle.current().parent().orElseThrow();
        byte[] memory = new byte[64 * MEGABYTE];
        RandomGenerator random = new Random();
        while (parent.isAlive()) {
            Thread.sleep(Math.round(1000 * random.nextExponential()));
            long end = System.nanoTime() + Math.round(1e9 * random.nextExponential());
            for (int at = 0; System.nanoTime() - end < 0; at = (at + MEGABYTE) % memory.length) {
                System.arraycopy(memory, (at + memory.length / 2) % memory.length, memory, at, MEGABYTE);
            }
        }
    }
}
