package io.perfscenario.examples.cache;

import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;

/** Remembers which keys a catalog does not hold. Time is counted in look-ups. */
public final class NegativeCache {
    private static final int FIRST_SCAN_SIZE = 1024;

    /** How entries that have grown old are found. */
    public enum Pruning {
        /** They are not: the cache only grows. */
        NONE,
        /** Every hit moves its entry to the end of a list, and old entries drop off the front. */
        LRU,
        /** Every hit notes the time, and all entries are examined whenever the cache has doubled. */
        FULL_SCAN
    }

    private static final class Entry {
        long lastUsed;

        Entry(long lastUsed) {
            this.lastUsed = lastUsed;
        }
    }

    private final Pruning pruning;
    private final long maxAge;
    private final Map<Long, Entry> entries;
    private long now;
    private int nextScanSize = FIRST_SCAN_SIZE;

    /** An entry may be pruned once it has gone unused for more than {@code maxAge} look-ups. */
    public NegativeCache(Pruning pruning, long maxAge) {
        this.pruning = pruning;
        this.maxAge = maxAge;
        entries = pruning == Pruning.LRU ? new LinkedHashMap<>(16, 0.75f, true) : new HashMap<>();
    }

    /** Returns whether the key was known to be missing, as it is from now on. */
    public boolean lookUp(long key) {
        now++;
        Entry entry = entries.get(key);
        if (entry == null) {
            prune();
            entries.put(key, new Entry(now));
            return false;
        }
        if (pruning != Pruning.NONE) {
            entry.lastUsed = now;
        }
        return true;
    }

    public int size() {
        return entries.size();
    }

    private void prune() {
        if (pruning == Pruning.LRU) {
            Iterator<Entry> oldestFirst = entries.values().iterator();
            while (oldestFirst.hasNext() && isOld(oldestFirst.next())) {
                oldestFirst.remove();
            }
        } else if (pruning == Pruning.FULL_SCAN && entries.size() >= nextScanSize) {
            entries.values().removeIf(this::isOld);
            nextScanSize = Math.max(FIRST_SCAN_SIZE, 2 * entries.size());
        }
    }

    private boolean isOld(Entry entry) {
        return now - entry.lastUsed > maxAge;
    }
}
