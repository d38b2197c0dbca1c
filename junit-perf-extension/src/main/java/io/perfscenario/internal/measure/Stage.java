package io.perfscenario.internal.measure;

/** Decides which of several live sides may use the machine. */
public interface Stage extends AutoCloseable {

    /** Lets all sides run as they please. */
    Stage OPEN = side -> {};

    /** Gives the machine to the side at this index. */
    void giveTo(int side);

    /** Lets all sides run again. */
    @Override
    default void close() {}
}
