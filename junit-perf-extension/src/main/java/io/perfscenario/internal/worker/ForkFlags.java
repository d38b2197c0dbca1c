package io.perfscenario.internal.worker;

import java.lang.management.ManagementFactory;
import java.util.List;

/** The JVM flags that this package works best with. */
public final class ForkFlags {
    private static final String BLACKHOLE = "-XX:CompileCommand=blackhole," + Blackhole.class.getName() + "::swallow";

    /** The probe is compiled early and at once, so that it is at full speed however short the warm-up is. */
    public static final List<String> ALL = List.of(
            "-XX:+UnlockExperimentalVMOptions",
            "-XX:CompileCommand=quiet",
            BLACKHOLE,
            "-XX:CompileCommand=BackgroundCompilation," + Probe.class.getName() + "::*,false",
            "-XX:CompileCommand=CompileThresholdScaling," + Probe.class.getName() + "::*,0.05");

    /** Whether they are in force in this JVM. Only HotSpot knows them. */
    static boolean apply() {
        return System.getProperty("java.vm.name", "").matches(".*(HotSpot|OpenJDK).*")
                && ManagementFactory.getRuntimeMXBean().getInputArguments().contains(BLACKHOLE);
    }

    private ForkFlags() {}
}
