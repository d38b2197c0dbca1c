package io.perfscenario.internal.jupiter;

import static org.junit.platform.commons.support.ReflectionSupport.invokeMethod;

import io.perfscenario.internal.PerfException;
import io.perfscenario.internal.fork.worker.BoundScenario;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.Method;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Empties the JPA persistence contexts of a Spring test's transaction. All calls share that transaction, so every call
 * but the first would find its entities in memory, and an N+1 query would send no SQL.
 */
final class PersistenceContexts {
    private final Method getResourceMap;
    private final Method getEntityManager;
    private final Method isJoinedToTransaction;
    private final Method flush;
    private final Method clear;

    private PersistenceContexts(Class<?> transactions, Class<?> holder) throws NoSuchMethodException {
        getResourceMap = transactions.getMethod("getResourceMap");
        getEntityManager = holder.getMethod("getEntityManager");
        // From javax.persistence or jakarta.persistence, by Spring's version.
        Class<?> entityManager = getEntityManager.getReturnType();
        isJoinedToTransaction = entityManager.getMethod("isJoinedToTransaction");
        flush = entityManager.getMethod("flush");
        clear = entityManager.getMethod("clear");
    }

    /** The hook that empties them, if this thread is in a Spring transaction and the tests have JPA. */
    static Optional<BoundScenario.Call> emptyingHook(ClassLoader tests) {
        try {
            Class<?> transactions =
                    tests.loadClass("org.springframework.transaction.support.TransactionSynchronizationManager");
            if (transactions.getMethod("isSynchronizationActive").invoke(null).equals(false)) {
                return Optional.empty();
            }
            Class<?> holder = tests.loadClass("org.springframework.orm.jpa.EntityManagerHolder");
            MethodHandle empty = MethodHandles.lookup()
                    .findVirtual(PersistenceContexts.class, "empty", MethodType.methodType(void.class));
            return Optional.of(new BoundScenario.Call(empty, List.of(new PersistenceContexts(transactions, holder))));
        } catch (ClassNotFoundException | NoClassDefFoundError noSpringOrNoJpa) {
            return Optional.empty();
        } catch (ReflectiveOperationException e) {
            throw new PerfException("Cannot reach this version of Spring's persistence context (" + e + ").", e);
        }
    }

    /** Looks for them each time: Spring may open one on first use, and a test may begin another transaction. */
    void empty() {
        for (Object resource : ((Map<?, ?>) invokeMethod(getResourceMap, null)).values()) {
            if (getEntityManager.getDeclaringClass().isInstance(resource)) {
                emptyThatOf(resource);
            }
        }
    }

    private void emptyThatOf(Object holder) {
        Object entityManager;
        try {
            entityManager = invokeMethod(getEntityManager, holder);
        } catch (IllegalStateException holdsOnlyAStatelessSession) {
            return;
        }
        if ((boolean) invokeMethod(isJoinedToTransaction, entityManager)) {
            invokeMethod(flush, entityManager);
        }
        invokeMethod(clear, entityManager);
    }
}
