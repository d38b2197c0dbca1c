package io.perfscenario.internal.fork.count;

import static org.assertj.core.api.Assertions.assertThat;

import io.perfscenario.internal.profile.CountedCause;
import java.lang.reflect.Proxy;
import java.sql.CallableStatement;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class StatementsTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            select a1.b from t2 a1 where id = 42 and x > 1.5e3 | select a1.b from t2 a1 where id = ? and x > ?
            insert into t values ('it''s secret', "secret")    | insert into t values (?, ?)
            select $x$ secret $x$, 0xFF /* secret */ -- secret | select ?, ? ? ?
            update t set a = 'c:\\', b = 'secret'               | update t set a = ?
            select a # don't cache 'secret'                    | select a ?
            select `o'b` from t where a = 'secret'             | select `o?
            select [o'b] from t where a = 'secret'             | select [o?
            select q'[it's secret]'                            | select q?
            select `a` from t where `b` = 'secret' and c = 1   | select `a` from t where `b` = ? and c = ?
            select 'secret                                     | select ?
            """)
    void noLiteralSurvives(String sql, String masked) {
        assertThat(Statements.masked(sql)).isEqualTo(masked);
    }

    @Test
    void aStatementThatIsPreparedOnceAndPassesThroughAPoolIsCountedForEachExecution() {
        Statements statements = new Statements();
        List<Object> wrapperAndDriver = List.of(fake(PreparedStatement.class), fake(CallableStatement.class));
        statements.on(fake(Connection.class), "select name from pets where owner = ?", false);
        wrapperAndDriver.forEach(statement -> statements.on(statement, statement, false));

        for (int owner = 0; owner < 20; owner++) {
            wrapperAndDriver.forEach(statement -> statements.on(statement, null, true));
            statements.on(wrapperAndDriver.get(0), "select " + owner, owner < 6);
        }

        assertThat(statements.mostRepeated(2))
                .contains(new CountedCause.Statement("select name from pets where owner = ?", 10));
        assertThat(statements.mostRepeated(20)).isEmpty();
    }

    private static Object fake(Class<?> type) {
        return Proxy.newProxyInstance(
                StatementsTest.class.getClassLoader(),
                new Class<?>[] {type},
                (self, method, arguments) -> method.getName().equals("equals")
                        ? (Object) (self == arguments[0])
                        : System.identityHashCode(self));
    }
}
