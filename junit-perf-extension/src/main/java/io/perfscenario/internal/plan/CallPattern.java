package io.perfscenario.internal.plan;

import io.perfscenario.internal.PerfException;
import java.util.Arrays;
import java.util.Objects;
import java.util.stream.Stream;

/**
 * The methods whose calls are counted, as in {@code java.sql.Statement#execute*}.
 *
 * @param type a binary name. Its subtypes match too
 * @param method a name in which {@code *} stands for any text, or {@code <init>} for constructors
 */
public record CallPattern(String type, String method) {
    /** Each takes one bit of a mask. */
    public static final int MAX_PER_SCENARIO = 16;

    private static final String CONSTRUCTOR = "<init>";

    public static CallPattern parse(String text) {
        if (!text.matches("[\\p{javaJavaIdentifierPart}.]+#([\\p{javaJavaIdentifierPart}*]+|<init>)")) {
            throw new PerfException(
                    "\"" + text + "\" is not a type and a method, such as \"java.sql.Statement#execute*\"");
        }
        return new CallPattern(text.substring(0, text.indexOf('#')), text.substring(text.indexOf('#') + 1));
    }

    public static PerfException tooMany() {
        return new PerfException("a scenario can count the calls of " + MAX_PER_SCENARIO + " patterns at most");
    }

    /** Refuses a pattern that nothing could match, since its limit could never fail. */
    public void requireIn(ClassLoader loader) {
        Class<?> named;
        try {
            named = Class.forName(type, false, loader);
        } catch (ClassNotFoundException absent) {
            throw new PerfException(
                    "there is no type " + type + ". Give its package, and write a nested type as Outer$Inner");
        }
        boolean exists = method.equals(CONSTRUCTOR)
                ? !named.isInterface()
                : withSupertypes(named)
                        .flatMap(each -> Arrays.stream(each.getDeclaredMethods()))
                        .anyMatch(each -> matchesName(each.getName()));
        if (!exists) {
            throw new PerfException(type + " has no method " + method);
        }
    }

    /** Whether it is the documented way to count the statements that go to a database. */
    public boolean isOfSql() {
        return type.equals("java.sql.Statement") && method.equals("execute*");
    }

    public boolean matchesName(String name) {
        return name.startsWith("<") ? name.equals(method) : matches(0, name, 0);
    }

    /** By hand, because a counting fork asks this of every call in every class that it loads. */
    private boolean matches(int at, String name, int from) {
        if (at == method.length()) {
            return from == name.length();
        }
        if (method.charAt(at) == '*') {
            return matches(at + 1, name, from) || (from < name.length() && matches(at, name, from + 1));
        }
        return from < name.length() && method.charAt(at) == name.charAt(from) && matches(at + 1, name, from + 1);
    }

    public boolean matchesType(Class<?> candidate) {
        return withSupertypes(candidate).anyMatch(each -> each.getName().equals(type));
    }

    private static Stream<Class<?>> withSupertypes(Class<?> type) {
        return Stream.concat(
                Stream.of(type),
                Stream.concat(Stream.<Class<?>>of(type.getSuperclass()), Arrays.stream(type.getInterfaces()))
                        .filter(Objects::nonNull)
                        .flatMap(CallPattern::withSupertypes));
    }

    @Override
    public String toString() {
        return type + "#" + method;
    }
}
