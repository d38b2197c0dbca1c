package io.perfscenario.internal.protocol;

import java.util.Objects;

/** Carries what the user's code threw to the place where it becomes the test's outcome. */
public final class UserFailure extends RuntimeException {
    private static final long serialVersionUID = 1L;

    public UserFailure(Throwable thrown) {
        super(null, thrown, false, false);
    }

    public Throwable thrown() {
        return Objects.requireNonNull(getCause());
    }
}
