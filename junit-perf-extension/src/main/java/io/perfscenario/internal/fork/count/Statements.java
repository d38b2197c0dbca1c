package io.perfscenario.internal.fork.count;

import io.perfscenario.internal.fork.count.runtime.Recorder;
import io.perfscenario.internal.profile.CountedCause;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Finds the SQL statement that the counted calls send most often. */
final class Statements implements Recorder.SqlListener {
    static final Set<String> PREPARING = Set.of("prepareStatement", "prepareCall");
    static final Set<String> EXECUTING =
            Set.of("execute", "executeQuery", "executeUpdate", "executeLargeUpdate", "executeBatch");

    /** Quoted text of any kind, since databases differ on which is a name, then comments and numbers. */
    private static final Pattern LITERAL = Pattern.compile(
            "(?s)'[^']*+(?:''[^']*+)*+'?|\"[^\"]*+\"?|\\$(\\w*)\\$.*?(?:\\$\\1\\$|$)|/\\*.*?(?:\\*/|$)|--[^\\n]*|\\b\\d[\\w.]*");

    /** Databases differ on whether a quote here ends a literal, so nothing after the first one is then safe. */
    private static final Pattern AMBIGUOUS = Pattern.compile("\\\\['\"]|#|[qQ]'|`\\w[^`]*['\"]|\\[[^]]*['\"]");

    private static final int MAX_LENGTH = 200;
    private static final int MAX_STATEMENTS = 10_000;

    private final Map<Thread, String> preparing = new WeakHashMap<>();
    private final Map<Object, String> prepared = new WeakHashMap<>();

    /** By the statement's class too, since each wrapper of a pool passes it on. */
    private final Map<List<Object>, Integer> sent = new HashMap<>();

    @Override
    public synchronized void on(Object receiver, @Nullable Object sql, boolean isCounted) {
        if (!(receiver instanceof java.sql.Statement)) {
            if (receiver instanceof java.sql.Connection && sql instanceof String text) {
                preparing.put(Thread.currentThread(), text);
            }
        } else if (sql == receiver) {
            prepared.put(receiver, preparing.getOrDefault(Thread.currentThread(), ""));
        } else if (isCounted && sent.size() < MAX_STATEMENTS) {
            String text = sql instanceof String given ? given : prepared.getOrDefault(receiver, "");
            sent.merge(List.of(masked(text), receiver.getClass()), 1, Integer::sum);
        }
    }

    static String masked(String sql) {
        String safe = AMBIGUOUS.matcher(sql).find() ? sql.replaceFirst("(?s)['\"#$].*", "?") : sql;
        return LITERAL.matcher(safe).replaceAll("?").replaceAll("\\s+", " ").strip();
    }

    synchronized void clear() {
        sent.clear();
    }

    /** Empty unless one is sent more than once in an operation. */
    synchronized Optional<CountedCause.Statement> mostRepeated(double operations) {
        return sent.entrySet().stream()
                .map(entry -> new CountedCause.Statement(
                        shortened((String) entry.getKey().get(0)), entry.getValue() / operations))
                .filter(statement -> statement.times() > 1 && !statement.text().isEmpty())
                .max(Comparator.comparing(CountedCause.Statement::times).thenComparing(CountedCause.Statement::text));
    }

    /** Its tables and conditions tell a query from another, and the columns take most of the room. */
    private static String shortened(String sql) {
        String text = sql.replaceFirst("(?i)^select .{40,}? from ", "select ... from ");
        return text.length() > MAX_LENGTH ? text.substring(0, MAX_LENGTH) + "..." : text;
    }
}
