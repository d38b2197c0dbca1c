package io.perfscenario.derby;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.perfscenario.BeforeScenario;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.Objects;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** Gives each measuring JVM a database of its own, so no release ever opens one that another release made. */
abstract class EmbeddedScenario {
    private EmbeddedDatabase database;

    Session session;

    @BeforeScenario
    static void requireOneRelease() {
        assumeTrue(
                Objects.equals(System.getProperty("engine.release"), System.getProperty("client.release")),
                "the engine cannot share a JVM with the client of another release. Leave out -Dderby.client.version.");
    }

    @BeforeEach
    void openDatabase(@TempDir Path temporary) throws Exception {
        Path folder = temporary.resolve("db");
        beforeOpening(folder);
        database = new EmbeddedDatabase(folder);
        session = database.session();
    }

    /** A chance to have the database made elsewhere. */
    void beforeOpening(Path folder) throws Exception {}

    @AfterEach
    void closeDatabase() throws SQLException {
        if (database != null) {
            database.close();
        }
    }
}
