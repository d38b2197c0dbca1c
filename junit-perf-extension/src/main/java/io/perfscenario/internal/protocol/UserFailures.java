package io.perfscenario.internal.protocol;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.opentest4j.TestAbortedException;

/** What several of the user's hooks threw, as one throwable. */
public final class UserFailures {
    private final List<Throwable> thrown = new ArrayList<>();

    public void add(Throwable failure) {
        thrown.add(failure);
    }

    /** Code that may throw anything. */
    public interface Action {
        void run() throws Throwable;
    }

    /** Runs the hook, and keeps what it throws. */
    public void run(Action hook) {
        try {
            hook.run();
        } catch (Throwable failure) {
            add(UserFailure.unwrap(failure));
        }
    }

    /** Throws a {@link UserFailure} if any hook has thrown. */
    public void throwFirst() {
        first().ifPresent(failure -> {
            throw new UserFailure(failure);
        });
    }

    /** The first failure with the others suppressed in it. A failed assumption hides no real failure. */
    public Optional<Throwable> first() {
        List<Throwable> sorted = thrown.stream()
                .sorted(Comparator.comparing(TestAbortedException.class::isInstance))
                .toList();
        sorted.stream().distinct().skip(1).forEach(later -> sorted.get(0).addSuppressed(later));
        return sorted.stream().findFirst();
    }
}
