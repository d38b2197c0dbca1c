package io.perfscenario.internal.fork.worker;

import java.lang.management.ManagementFactory;
import java.util.List;

/** The JVM flags that this package works best with. */
public final class ForkFlags {
    private static final String BLACKHOLE = "-XX:CompileCommand=blackhole," + Blackhole.class.getName() + "::swallow";

    private static final String PROBES_WORK = Probe.class.getName() + "::call";

    /**
     * The probe's work is compiled early and at once, so that it is at full speed however short the warm-up is. It is
     * never compiled again as part of its caller: a wait for the compiler would read as a wait for a busy machine.
     */
    public static final List<String> ALL = List.of(
            "-XX:+UnlockExperimentalVMOptions",
            "-XX:CompileCommand=quiet",
            BLACKHOLE,
            "-XX:CompileCommand=dontinline," + PROBES_WORK,
            "-XX:CompileCommand=BackgroundCompilation," + PROBES_WORK + ",false",
            "-XX:CompileCommand=CompileThresholdScaling," + PROBES_WORK + ",0.05");

    /** True if the flags are in force in this JVM. Only HotSpot knows them. */
    public static boolean apply() {
        return System.getProperty("java.vm.name", "").matches(".*(HotSpot|OpenJDK).*")
                && ManagementFactory.getRuntimeMXBean().getInputArguments().contains(BLACKHOLE);
    }

    private ForkFlags() {}
}
