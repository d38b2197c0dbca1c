package io.perfscenario.examples.cache;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.perfscenario.AfterRun;
import io.perfscenario.AfterScenario;
import io.perfscenario.BeforeRun;
import io.perfscenario.BeforeScenario;
import io.perfscenario.PerfScenario;
import io.perfscenario.Sink;
import io.perfscenario.Variant;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Fills and hits the catalog cache of a real PostgreSQL. To plan a query, it looks up the statistics of every column,
 * and a table that was never analysed has none: each look-up makes or hits a negative entry.
 *
 * <p>{@code postgres.url} names the server, and {@code postgres.patched.url} one to compare with it. Without the
 * second, both variants use the first, and the table shows how far results move with no change at all.
 */
class PostgresCatalogPerfTest {
    private static final String MASTER = "postgres.url";
    private static final String PATCHED = "postgres.patched.url";
    private static final String SCHEMA = "perfscenario_catalog_cache";
    private static final int TABLES = 50;
    private static final int COLUMNS = 1_000;

    /** One call plans a query on every column of a table. */
    @Retention(RetentionPolicy.RUNTIME)
    @Target(ElementType.METHOD)
    @PerfScenario(
            warmups = 2,
            repeats = 15,
            keepFastest = 5,
            iterations = TABLES,
            opsPerCall = COLUMNS,
            unit = "columns",
            minThroughputPercent = 0)
    @Variant(name = "master", properties = "postgres.server=" + MASTER)
    @Variant(name = "patched", properties = "postgres.server=" + PATCHED)
    @interface CompareServers {}

    private Connection connection;
    private Statement statement;
    private int nextTable;

    @BeforeScenario
    static void createTables() throws SQLException {
        assumeTrue(
                System.getProperty(MASTER) != null,
                "it needs a PostgreSQL server. Give its JDBC URL as -D" + MASTER + ", as docs/contributing.md shows.");
        dropTables();
        String columns =
                IntStream.range(0, COLUMNS).mapToObj(i -> "c" + i + " int").collect(Collectors.joining(", "));
        onEachServer(Stream.concat(
                        Stream.of("create schema " + SCHEMA),
                        IntStream.rangeClosed(0, TABLES)
                                .mapToObj(i -> "create table " + SCHEMA + ".t" + i + " (" + columns + ")"))
                .toList());
    }

    /** The cache belongs to the connection's server process, so a new connection starts with an empty one. */
    @BeforeRun
    void connect() throws SQLException {
        connection = DriverManager.getConnection(url(System.getProperty("postgres.server", MASTER)));
        statement = connection.createStatement();
        nextTable = 0;
        // The first table is the hot one, and the fill takes the others.
        plan(0);
    }

    @CompareServers
    void fill(Sink sink) throws SQLException {
        sink.consume(plan(++nextTable));
    }

    @CompareServers
    void hotAccess(Sink sink) throws SQLException {
        sink.consume(plan(0));
    }

    @AfterRun
    void disconnect() throws SQLException {
        connection.close();
    }

    @AfterScenario
    static void dropTables() throws SQLException {
        if (System.getProperty(MASTER) != null) {
            onEachServer(List.of("drop schema if exists " + SCHEMA + " cascade"));
        }
    }

    private String plan(int table) throws SQLException {
        try (ResultSet rows = statement.executeQuery("explain select * from " + SCHEMA + ".t" + table)) {
            rows.next();
            String plan = rows.getString(1);
            // The planner adds up the width column by column, so this shows that it looked at each.
            assertThat(plan).endsWith("width=" + COLUMNS * Integer.BYTES + ")");
            return plan;
        }
    }

    private static void onEachServer(List<String> commands) throws SQLException {
        for (String url : Stream.of(url(MASTER), url(PATCHED)).distinct().toList()) {
            try (Connection connection = DriverManager.getConnection(url);
                    Statement statement = connection.createStatement()) {
                for (String command : commands) {
                    statement.execute(command);
                }
            }
        }
    }

    private static String url(String property) {
        return System.getProperty(property, System.getProperty(MASTER));
    }
}
