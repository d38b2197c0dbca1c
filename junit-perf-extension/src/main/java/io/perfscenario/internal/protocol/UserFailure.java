package io.perfscenario.internal.protocol;

import java.util.Objects;
import java.util.stream.Stream;

/** Carries what the user's code threw to the place where it becomes the test's outcome. */
public class UserFailure extends RuntimeException {
    private static final long serialVersionUID = 1L;

    public UserFailure(Throwable thrown) {
        super(null, thrown, false, false);
    }

    public Throwable thrown() {
        return Objects.requireNonNull(getCause());
    }

    /** What the user's code threw, if the failure carries that, and otherwise the failure itself. */
    public static Throwable unwrap(Throwable failure) {
        return failure instanceof UserFailure users ? users.thrown() : failure;
    }

    /** Throws it as it is, checked or not. */
    @SuppressWarnings("unchecked")
    public static <T extends Throwable> RuntimeException rethrow(Throwable thrown) throws T {
        throw (T) thrown;
    }

    /** What was thrown, then its causes. */
    public static Stream<Throwable> chain(Throwable thrown) {
        return Stream.iterate(thrown, Objects::nonNull, Throwable::getCause).limit(20);
    }
}
