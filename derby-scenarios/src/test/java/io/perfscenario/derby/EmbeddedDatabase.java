package io.perfscenario.derby;

import java.nio.file.Path;
import java.sql.Driver;
import java.sql.SQLException;
import java.util.Properties;

/** A database on disk, with Derby's default durability, that runs in this JVM. */
final class EmbeddedDatabase implements AutoCloseable {
    private static final String SHUT_DOWN = "08006";

    private final Driver driver = Drivers.embedded();
    private final String url;
    private final Session session;

    /** Opens the database in this folder, or creates it. */
    EmbeddedDatabase(Path folder) throws SQLException {
        url = "jdbc:derby:" + folder.toAbsolutePath();
        session = new Session(driver, url + ";create=true");
    }

    Session session() {
        return session;
    }

    @Override
    public void close() throws SQLException {
        session.close();
        try {
            driver.connect(url + ";shutdown=true", new Properties());
        } catch (SQLException e) {
            // Derby reports success as an exception.
            if (!SHUT_DOWN.equals(e.getSQLState())) {
                throw e;
            }
        }
    }
}
