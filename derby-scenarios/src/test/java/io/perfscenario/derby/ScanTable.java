package io.perfscenario.derby;

import java.sql.SQLException;
import java.util.List;

/** The table {@code t} of the scans, with rows of about 100 bytes. */
final class ScanTable {
    private static final String NO_SUCH_TABLE = "42Y55";

    private ScanTable() {}

    static void create(Session session, int rows) throws SQLException {
        session.execute("create table t (i1 int, i2 int, i3 int, i4 int, i5 int,"
                + " c6 char(20), c7 char(20), c8 char(20), c9 char(20))");
        session.insert("t", rows, i -> List.of(i, i, i, i, i, "c6 " + i, "c7 " + i, "c8 " + i, "c9 " + i));
    }

    static void dropIfPresent(Session session) throws SQLException {
        try {
            session.execute("drop table t");
        } catch (SQLException e) {
            if (!NO_SUCH_TABLE.equals(e.getSQLState())) {
                throw e;
            }
        }
    }
}
