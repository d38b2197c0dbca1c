package io.perfscenario.internal.jupiter;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.springframework.transaction.support.TransactionSynchronizationManager;

/** A hook makes the loop read the clocks around every call, so only the scenarios that need this one may get it. */
class PersistenceContextsTest {
    private final ClassLoader withSpring = getClass().getClassLoader();

    @Test
    void thereIsNoHookOutsideATransaction() {
        assertThat(PersistenceContexts.emptyingHook(withSpring)).isEmpty();
    }

    @Test
    void inATransactionThereIsOneOnlyWithSpringAndJpa() {
        ClassLoader withoutJpa = new ClassLoader(withSpring) {
            @Override
            public Class<?> loadClass(String name) throws ClassNotFoundException {
                if (name.startsWith("org.springframework.orm.")) {
                    throw new ClassNotFoundException(name);
                }
                return super.loadClass(name);
            }
        };
        TransactionSynchronizationManager.initSynchronization();
        try {
            assertThat(PersistenceContexts.emptyingHook(withSpring)).isPresent();
            assertThat(PersistenceContexts.emptyingHook(withoutJpa)).isEmpty();
            assertThat(PersistenceContexts.emptyingHook(ClassLoader.getPlatformClassLoader()))
                    .isEmpty();
        } finally {
            TransactionSynchronizationManager.clearSynchronization();
        }
    }
}
