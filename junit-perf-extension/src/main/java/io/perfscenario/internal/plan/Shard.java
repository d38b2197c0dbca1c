package io.perfscenario.internal.plan;

import io.perfscenario.internal.Digest;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** One of {@code count} parts of a suite, numbered from 1. */
public record Shard(int index, int count) {
    /** Of the members in keys, only a benchmark has a dot before its arguments: {@code Suite#Sorts.quick[load=0.5]}. */
    private static final Pattern BENCHMARK_CLASS = Pattern.compile("[^#]*#([^\\[]*)\\.");

    public static Optional<Shard> parse(String text) {
        Matcher parts = Pattern.compile("([1-9]\\d{0,3})/([1-9]\\d{0,3})").matcher(text);
        return Optional.of(parts)
                .filter(Matcher::matches)
                .map(found -> new Shard(Integer.parseInt(found.group(1)), Integer.parseInt(found.group(2))))
                .filter(shard -> shard.index <= shard.count);
    }

    /**
     * Decided by the class in a scenario's key alone, so that a class's scenarios can share their set-up, and adding a
     * scenario moves no other.
     */
    public boolean owns(String key) {
        return Long.parseLong(Digest.of(classIn(key)).substring(0, 12), 16) % count == index - 1;
    }

    /** A benchmark's own class, or else the outermost test class. A baseline's own name stands for itself. */
    private static String classIn(String key) {
        Matcher benchmark = BENCHMARK_CLASS.matcher(key);
        return benchmark.lookingAt() ? benchmark.group(1) : key.split("[$#]", 2)[0];
    }

    @Override
    public String toString() {
        return index + "/" + count;
    }
}
