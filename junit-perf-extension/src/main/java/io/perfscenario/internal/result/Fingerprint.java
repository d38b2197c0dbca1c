package io.perfscenario.internal.result;

import java.util.Optional;

/**
 * Hashes of what a scenario takes from the test source set. What each covers is fixed, since baselines hold them.
 *
 * @param code of the bytecode that it can reach there, which other scenarios in its class leave as it is
 * @param source of that code's source files, which another compiler, or a new value of a library's constant, leaves as
 *     it is; empty text if they were not found
 * @param data of the files that it names, and of its variants' properties
 * @param flow of that code's variables and jumps, which {@code code} leaves out; absent from older files
 * @param linkedData of the named files under linked folders, which {@code data} leaves out; absent from older files
 */
public record Fingerprint(String code, String source, String data, Optional<String> flow, Optional<String> linkedData) {
    public boolean matches(Fingerprint other) {
        boolean sameCode = code.equals(other.code) && agree(flow, other.flow);
        return hasSameData(other) && (sameCode || (!source.isEmpty() && source.equals(other.source)));
    }

    public boolean hasSameData(Fingerprint other) {
        return data.equals(other.data) && agree(linkedData, other.linkedData);
    }

    private static boolean agree(Optional<String> one, Optional<String> other) {
        return one.isEmpty() || other.isEmpty() || one.equals(other);
    }
}
