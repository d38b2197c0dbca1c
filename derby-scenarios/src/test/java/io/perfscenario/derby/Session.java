package io.perfscenario.derby;

import static org.assertj.core.api.Assertions.assertThat;

import java.sql.Connection;
import java.sql.Driver;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Collections;
import java.util.List;
import java.util.Properties;
import java.util.function.IntFunction;

/** A connection as Derby's standard loads use it: READ COMMITTED, with explicit commits. */
final class Session implements AutoCloseable {
    private final Connection connection;

    Session(Driver driver, String url) throws SQLException {
        connection = driver.connect(url, new Properties());
        connection.setAutoCommit(false);
        connection.setTransactionIsolation(Connection.TRANSACTION_READ_COMMITTED);
    }

    /** The statement is closed with the session at the latest. */
    PreparedStatement prepare(String sql) throws SQLException {
        return connection.prepareStatement(sql);
    }

    void commit() throws SQLException {
        connection.commit();
    }

    /** Executes and commits. */
    void execute(String sql) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            statement.execute(sql);
        }
        commit();
    }

    /** Inserts the rows numbered from 0, in one transaction. */
    void insert(String table, int rows, IntFunction<List<?>> row) throws SQLException {
        String marks = String.join(", ", Collections.nCopies(row.apply(0).size(), "?"));
        try (PreparedStatement insert = prepare("insert into " + table + " values (" + marks + ")")) {
            for (int number = 0; number < rows; number++) {
                List<?> values = row.apply(number);
                for (int column = 0; column < values.size(); column++) {
                    insert.setObject(column + 1, values.get(column));
                }
                insert.executeUpdate();
            }
        }
        commit();
    }

    /** The one value that a query returns. */
    String text(String query) throws SQLException {
        try (Statement statement = connection.createStatement();
                ResultSet rows = statement.executeQuery(query)) {
            assertThat(rows.next()).as("%s returns a row", query).isTrue();
            return rows.getString(1);
        }
    }

    long number(String query) throws SQLException {
        return Long.parseLong(text(query));
    }

    /** Writes out what a load left in the page cache, which would otherwise happen during a run. */
    void checkpoint() throws SQLException {
        execute("call syscs_util.syscs_checkpoint_database()");
    }

    @Override
    public void close() throws SQLException {
        connection.rollback();
        connection.close();
    }
}
