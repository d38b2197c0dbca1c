package io.perfscenario.internal.fork.worker;

import com.sun.management.OperatingSystemMXBean;
import com.sun.management.ThreadMXBean;
import io.perfscenario.internal.stats.Run;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.management.CompilationMXBean;
import java.lang.management.GarbageCollectorMXBean;
import java.lang.management.ManagementFactory;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads the JVM's meters without allocating. One that this JVM lacks reads {@link Run#UNMEASURED}. */
final class Meters {
    private static final ThreadMXBean THREADS = (ThreadMXBean) ManagementFactory.getThreadMXBean();
    private static final OperatingSystemMXBean SYSTEM =
            (OperatingSystemMXBean) ManagementFactory.getOperatingSystemMXBean();
    private static final @Nullable CompilationMXBean JIT = ManagementFactory.getCompilationMXBean();
    private static final List<GarbageCollectorMXBean> COLLECTORS = ManagementFactory.getGarbageCollectorMXBeans();
    private static final MethodHandle ALL_THREADS_BYTES = findAllThreadsBytes();

    private Meters() {}

    static long threadCpuNanos() {
        return THREADS.isCurrentThreadCpuTimeSupported() ? THREADS.getCurrentThreadCpuTime() : Run.UNMEASURED;
    }

    static long threadBytes() {
        return THREADS.isThreadAllocatedMemorySupported() ? THREADS.getCurrentThreadAllocatedBytes() : Run.UNMEASURED;
    }

    /** Includes threads that have ended, and virtual ones. */
    static long allThreadsBytes() {
        try {
            return (long) ALL_THREADS_BYTES.invokeExact(THREADS);
        } catch (Throwable unsupported) {
            return Run.UNMEASURED;
        }
    }

    /** Ticks in steps of about 10 ms. */
    static long processCpuNanos() {
        return SYSTEM.getProcessCpuTime();
    }

    static long jitMillis() {
        return JIT != null && JIT.isCompilationTimeMonitoringSupported() ? JIT.getTotalCompilationTime() : 0;
    }

    static long gcCount() {
        long total = 0;
        for (int i = 0; i < COLLECTORS.size(); i++) {
            total += Math.max(0, COLLECTORS.get(i).getCollectionCount());
        }
        return total;
    }

    static long gcMillis() {
        long total = 0;
        for (int i = 0; i < COLLECTORS.size(); i++) {
            total += Math.max(0, COLLECTORS.get(i).getCollectionTime());
        }
        return total;
    }

    /** The method came with 17.0.9, so the Java 17 API that this is compiled against lacks it. */
    private static MethodHandle findAllThreadsBytes() {
        try {
            return MethodHandles.publicLookup()
                    .findVirtual(ThreadMXBean.class, "getTotalThreadAllocatedBytes", MethodType.methodType(long.class));
        } catch (ReflectiveOperationException absent) {
            return MethodHandles.dropArguments(
                    MethodHandles.constant(long.class, Run.UNMEASURED), 0, ThreadMXBean.class);
        }
    }
}
