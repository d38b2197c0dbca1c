package io.perfscenario.derby;

import io.perfscenario.Sink;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;

/** One thread's access to a table of 100,000 records, each time to a random one by its key. */
final class SingleRecords implements AutoCloseable {
    private static final int ROWS = 100_000;
    private static final int TEXT_LENGTH = 100;
    private static final List<String> TEXTS = IntStream.range(0, 26)
            .mapToObj(letter -> Character.toString('a' + letter).repeat(TEXT_LENGTH))
            .toList();

    private final Session session;
    private final Random random;
    private final PreparedStatement select;
    private final PreparedStatement update;

    SingleRecords(Session session, long seed) throws SQLException {
        this.session = session;
        random = new Random(seed);
        select = session.prepare("select id, text from single_record where id = ?");
        update = session.prepare("update single_record set text = ? where id = ?");
    }

    static void load(Session session) throws SQLException {
        session.execute("create table single_record (id int not null, text varchar(100))");
        session.insert("single_record", ROWS, id -> List.of(id, TEXTS.get(id % TEXTS.size())));
        session.execute("alter table single_record add primary key (id)");
        session.checkpoint();
    }

    void select(Sink sink) throws SQLException {
        int id = random.nextInt(ROWS);
        select.setInt(1, id);
        int count = 0;
        try (ResultSet rows = select.executeQuery()) {
            while (rows.next()) {
                Results.expect("key", rows.getInt(1), id);
                String text = rows.getString(2);
                Results.expect("length of the text", text.length(), TEXT_LENGTH);
                sink.consume(text);
                count++;
            }
        }
        session.commit();
        Results.expect("number of rows", count, 1);
    }

    /** The new text is as long as the old, so no row ever moves and the table keeps its size. */
    void update() throws SQLException {
        update.setString(1, TEXTS.get(random.nextInt(TEXTS.size())));
        update.setInt(2, random.nextInt(ROWS));
        Results.expect("number of rows updated", update.executeUpdate(), 1);
        session.commit();
    }

    /** Closes the session. */
    @Override
    public void close() throws SQLException {
        session.close();
    }
}
