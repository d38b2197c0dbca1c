package io.perfscenario.derby;

import static org.assertj.core.api.Assertions.assertThat;

import io.perfscenario.AfterRun;
import io.perfscenario.PerfScenario;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.BeforeEach;

/** Derby's bank_tx load, which is like TPC-B. */
class BankTransactionTest extends EmbeddedScenario {
    private static final int TELLERS = 10;
    private static final int ACCOUNTS = 100_000;
    private static final int MAX_AMOUNT = 99_999;
    private static final String FILLER = "x".repeat(84);
    private static final String HISTORY_FILLER = "x".repeat(22);

    private final Random random = new Random(1);
    private PreparedStatement updateAccount;
    private PreparedStatement updateTeller;
    private PreparedStatement updateBranch;
    private PreparedStatement insertHistory;
    private PreparedStatement selectBalance;
    private final long[] balances = new long[ACCOUNTS];
    private long transactionsInRun;

    @BeforeEach
    void load() throws SQLException {
        create("branches", 1);
        create("tellers", TELLERS);
        create("accounts", ACCOUNTS);
        session.execute("create table history (account int, teller int, branch int, amount bigint,"
                + " booked timestamp, filler char(22))");
        session.checkpoint();
        updateAccount = session.prepare("update accounts set balance = balance + ? where id = ?");
        updateTeller = session.prepare("update tellers set balance = balance + ? where id = ?");
        updateBranch = session.prepare("update branches set balance = balance + ? where id = ?");
        insertHistory = session.prepare("insert into history values (?, ?, 0, ?, current_timestamp, ?)");
        selectBalance = session.prepare("select balance from accounts where id = ?");
    }

    @PerfScenario(unit = "transactions")
    void transaction() throws SQLException {
        int account = random.nextInt(ACCOUNTS);
        int teller = random.nextInt(TELLERS);
        long amount = random.nextLong(-MAX_AMOUNT, MAX_AMOUNT + 1);
        book(updateAccount, account, amount);
        book(updateTeller, teller, amount);
        book(updateBranch, 0, amount);
        insertHistory.setInt(1, account);
        insertHistory.setInt(2, teller);
        insertHistory.setLong(3, amount);
        insertHistory.setString(4, HISTORY_FILLER);
        insertHistory.executeUpdate();
        balances[account] += amount;
        selectBalance.setInt(1, account);
        try (ResultSet rows = selectBalance.executeQuery()) {
            rows.next();
            Results.expect("balance", rows.getLong(1), balances[account]);
        }
        session.commit();
        transactionsInRun++;
    }

    /** Every run starts with an empty history. Truncating would recompile the insert inside the next run. */
    @AfterRun
    void auditAndEmptyHistory() throws SQLException {
        long total = Arrays.stream(balances).sum();
        assertThat(session.number("select sum(balance) from branches")).isEqualTo(total);
        assertThat(session.number("select sum(balance) from tellers")).isEqualTo(total);
        assertThat(session.number("select count(*) from history")).isEqualTo(transactionsInRun);
        session.execute("delete from history");
        transactionsInRun = 0;
    }

    private void create(String table, int rows) throws SQLException {
        session.execute("create table " + table + " (id int not null, branch int, balance bigint, filler char(84))");
        session.insert(table, rows, id -> List.of(id, 0, 0L, FILLER));
        session.execute("alter table " + table + " add primary key (id)");
    }

    private static void book(PreparedStatement update, int id, long amount) throws SQLException {
        update.setLong(1, amount);
        update.setInt(2, id);
        Results.expect("number of rows updated", update.executeUpdate(), 1);
    }
}
