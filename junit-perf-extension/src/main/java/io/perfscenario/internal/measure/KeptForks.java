package io.perfscenario.internal.measure;

import io.perfscenario.internal.os.FreeMemory;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;

/** The forks that wait, suspended, for a module's next scenario. Safe to use from several threads. */
public final class KeptForks implements AutoCloseable {
    /** Classes and compiled code take a framework's fork beyond its footprint. */
    private static final double GROWTH = 1.5;

    private final Map<Object, ForkGroup> groups = new ConcurrentHashMap<>();

    /**
     * Does the work with the forks that were kept under the key, or with new ones. If it fails in a way that sharing
     * might explain, it is done again in forks of its own. New forks with this footprint end all kept ones if they would
     * not fit beside them.
     */
    <T> T use(Optional<Object> key, long bytes, Function<ForkGroup, T> work) {
        Optional<ForkGroup> kept = key.map(groups::remove);
        kept.ifPresent(ForkGroup::reuse);
        if (kept.isEmpty() && !groups.isEmpty() && !hasRoomFor(bytes, 0)) {
            close();
        }
        ForkGroup group = kept.orElseGet(() -> new ForkGroup(key.isPresent() && ForkSuspender.isAvailable()));
        boolean isKept = false;
        try {
            T result = work.apply(group);
            if (group.isWaiting()
                    && hasRoomFor(2 * footprint(group) / group.forks().size(), footprint(group))) {
                group.suspend();
                isKept = groups.putIfAbsent(key.orElseThrow(), group) == null;
            }
            return result;
        } catch (SideFailure failure) {
            boolean mayBeHeld = !groups.isEmpty() && FailureHints.isTaken(failure.thrown());
            if (Thread.currentThread().isInterrupted()
                    || !(mayBeHeld || kept.isPresent() || (group.mayBeKept() && failure.isAbsent()))) {
                throw failure;
            }
            if (mayBeHeld) {
                close();
            }
        } finally {
            if (!isKept) {
                group.close();
            }
        }
        return use(Optional.empty(), bytes, work);
    }

    private boolean hasRoomFor(long bytes, long alsoKept) {
        long kept = alsoKept
                + groups.values().stream().mapToLong(KeptForks::footprint).sum();
        return FreeMemory.beside((long) (GROWTH * kept)) >= GROWTH * bytes;
    }

    private static long footprint(ForkGroup group) {
        return group.forks().stream().mapToLong(Fork::footprint).sum();
    }

    @Override
    public void close() {
        for (Object key : List.copyOf(groups.keySet())) {
            Optional.ofNullable(groups.remove(key)).ifPresent(ForkGroup::close);
        }
    }
}
