package io.perfscenario.internal.plan;

/**
 * What work is made of. A weight is the time of one, in bytecodes, as the benchmark {@code weights} measures it. The
 * counting fork has this class on its boot class path, so it uses no other of the product.
 */
public enum WorkKind {
    BYTECODES("bytecodes", "bytecodes", 1),
    ALLOCATED_BYTES("allocatedBytes", "bytes allocated", 0.8),
    COPIED_ELEMENTS("copiedElements", "array elements copied", 0.4),
    MONITORS("monitors", "monitors entered", 200),
    ATOMICS("atomics", "atomic operations", 90),
    NATIVE_CALLS("nativeCalls", "native calls", 160),
    SYSTEM_CALLS("systemCalls", "system calls", 8_000),
    STACK_TRACES("stackTraces", "stack traces", 28_000),
    WAITS("waits", "waits", 50_000);

    /** Goes up with any change to a weight or to what is counted, since older counts then no longer compare. */
    public static final int VERSION = 2;

    private final String key;
    private final String label;
    private final double weight;

    WorkKind(String key, String label, double weight) {
        this.key = key;
        this.label = label;
        this.weight = weight;
    }

    public String key() {
        return key;
    }

    public String label() {
        return label;
    }

    public double weight() {
        return weight;
    }
}
