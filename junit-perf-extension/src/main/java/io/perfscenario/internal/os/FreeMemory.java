package io.perfscenario.internal.os;

import com.sun.management.OperatingSystemMXBean;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;

/** How much memory further processes can take. */
public final class FreeMemory {
    private FreeMemory() {}

    /** Only Linux tells. Elsewhere, half of the machine's is taken to be free, less the bytes known to be in use. */
    public static long beside(long inUse) {
        long ofMachine = ControlGroups.number(Path.of("/proc/meminfo"), "MemAvailable: +")
                .map(kilobytes -> kilobytes << 10)
                .orElseGet(() ->
                        ((OperatingSystemMXBean) ManagementFactory.getOperatingSystemMXBean()).getTotalMemorySize() / 2
                                - inUse);
        return Math.min(ofMachine, ControlGroups.ofThisProcess().freeMemory().orElse(Long.MAX_VALUE));
    }
}
