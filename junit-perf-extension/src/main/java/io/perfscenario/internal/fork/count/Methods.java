package io.perfscenario.internal.fork.count;

import io.perfscenario.internal.fork.count.runtime.Recorder;
import io.perfscenario.internal.plan.CallPattern;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Numbers the methods that rewritten code names, and matches them with the patterns of calls. */
final class Methods implements Recorder.Classifier {
    private final List<CallPattern> patterns;
    private final List<Method> methods = new ArrayList<>();

    /**
     * All overloads of a name, with the lambdas in them.
     *
     * @param owner an internal name
     * @param standsFor what to call the owner if it has no class file
     * @param flags the classifier's. A site stands for calls of the method, as a class of this loader makes them
     */
    record Method(@Nullable ClassLoader loader, String owner, String standsFor, String name, int flags) {
        boolean isJdk() {
            return (flags & JDK) != 0;
        }

        String className() {
            return owner.replace('/', '.');
        }
    }

    Methods(List<CallPattern> patterns) {
        this.patterns = patterns;
    }

    synchronized int add(Method method) {
        methods.add(method);
        return methods.size() - 1;
    }

    synchronized Method get(int number) {
        return methods.get(number);
    }

    boolean hasPatterns() {
        return !patterns.isEmpty();
    }

    boolean isNamed(String name) {
        for (int i = 0; i < patterns.size(); i++) {
            if (patterns.get(i).matchesName(name)) {
                return true;
            }
        }
        return false;
    }

    @Override
    public int classify(int number, @Nullable Class<?> receiver) {
        Method method = get(number);
        int bits = method.flags();
        for (int i = 0; i < patterns.size(); i++) {
            if (patterns.get(i).matchesName(method.name()) && matchesType(patterns.get(i), method, receiver)) {
                bits |= 1 << i;
            }
        }
        return bits;
    }

    private static boolean matchesType(CallPattern pattern, Method method, @Nullable Class<?> receiver) {
        try {
            return pattern.matchesType(
                    receiver != null ? receiver : Class.forName(method.className(), false, method.loader()));
        } catch (ClassNotFoundException | LinkageError callWillFail) {
            return false;
        }
    }
}
