package io.perfscenario.internal.protocol;

import java.lang.management.GarbageCollectorMXBean;
import java.lang.management.ManagementFactory;

/** The JVM that a fork turned out to be. */
public record Jvm(String name, String collector, int cores) {

    public static Jvm current() {
        StringBuilder collectors = new StringBuilder();
        for (GarbageCollectorMXBean collector : ManagementFactory.getGarbageCollectorMXBeans()) {
            collectors.append(collectors.length() == 0 ? "" : ", ").append(collector.getName());
        }
        return new Jvm(
                System.getProperty("java.vm.name") + " " + System.getProperty("java.version"),
                collectors.toString(),
                Runtime.getRuntime().availableProcessors());
    }
}
