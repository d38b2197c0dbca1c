package io.perfscenario.examples.spring;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;
import static org.junit.platform.engine.discovery.DiscoverySelectors.selectClass;

import io.perfscenario.BeforeIteration;
import io.perfscenario.PerfScenario;
import io.perfscenario.internal.os.Folders;
import io.perfscenario.internal.plan.Limit;
import io.perfscenario.internal.result.Json;
import io.perfscenario.internal.result.Result;
import io.perfscenario.internal.stats.Check;
import jakarta.persistence.EntityManager;
import jakarta.persistence.EntityManagerFactory;
import java.nio.file.Path;
import java.util.List;
import org.hibernate.Session;
import org.hibernate.SessionFactory;
import org.hibernate.stat.Statistics;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.platform.engine.TestExecutionResult;
import org.junit.platform.testkit.engine.EngineTestKit;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.boot.data.jpa.test.autoconfigure.DataJpaTest;
import org.springframework.context.annotation.Import;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.test.context.transaction.TestTransaction;
import org.springframework.transaction.annotation.Propagation;
import org.springframework.transaction.annotation.Transactional;

/** Each call in a transactional test starts with an empty persistence context. */
@DataJpaTest(showSql = false)
@Import(Catalog.class)
@Transactional(propagation = Propagation.NOT_SUPPORTED)
class TransactionsIT {
    @TempDir
    Path folder;

    @AfterEach
    void removeThePlantedQuery() {
        System.clearProperty(Catalog.LAZY_AUTHORS);
    }

    @Test
    void anNPlusOneQueryBreaksBothLimitsOnStatements() {
        assertThat(failures(CatalogPerfTest.class, "record", 1)).isEmpty();

        System.setProperty(Catalog.LAZY_AUTHORS, "true");

        assertThat(failures(CatalogPerfTest.class, "check", 1)).singleElement().isInstanceOf(AssertionError.class);
        Result result =
                Json.read(Folders.children(folder.resolve("perf/results")).get(0), Result.class);
        assertThat(result.checks())
                .extracting(
                        check -> check.limit().basis(),
                        Check::status,
                        check -> Math.round(check.observed().value()))
                .containsExactlyInAnyOrder(
                        tuple(Limit.Basis.ABSOLUTE, Check.Status.BROKEN, 11L),
                        tuple(Limit.Basis.REFERENCE, Check.Status.BROKEN, 11L));
    }

    /** A plain test, whose persistence context nothing empties. */
    @Test
    @Transactional
    void withoutTheEmptyingItWouldKeepBoth(@Autowired Catalog catalog, @Autowired EntityManagerFactory jpa) {
        System.setProperty(Catalog.LAZY_AUTHORS, "true");
        Statistics statistics = jpa.unwrap(SessionFactory.class).getStatistics();
        statistics.setStatisticsEnabled(true);
        statistics.clear();

        catalog.list();
        assertThat(statistics.getPrepareStatementCount()).isEqualTo(11);

        statistics.clear();
        catalog.list();
        assertThat(statistics.getPrepareStatementCount()).isEqualTo(1);
    }

    @DataJpaTest(showSql = false)
    @Import(Catalog.class)
    static class EmptyCase {
        @Autowired
        EntityManager entities;

        @Autowired
        JdbcTemplate jdbc;

        int calls;

        @PerfScenario(forks = 0, warmups = 1, repeats = 2, iterations = 3)
        void afterAnUnflushedWrite() {
            assertThat(jdbc.queryForObject("select count(*) from author", Integer.class))
                    .isEqualTo(10 + calls);
            findsItEmpty();
            Author author = new Author();
            author.id = 100L + calls++;
            entities.persist(author);
        }

        @PerfScenario(forks = 0, warmups = 1, repeats = 2, iterations = 3)
        void inALaterTransaction() {
            findsItEmpty();
            TestTransaction.end();
            TestTransaction.start();
            entities.find(Book.class, 1L);
        }

        @PerfScenario(forks = 0, warmups = 1, repeats = 2, iterations = 3)
        @Transactional(propagation = Propagation.SUPPORTS)
        void openedOnFirstUseAndWithNothingToFlushTo() {
            findsItEmpty();
        }

        @Nested
        class WithAHook {
            @BeforeIteration
            void load() {
                entities.find(Book.class, 2L);
            }

            @PerfScenario(forks = 0, warmups = 1, repeats = 2, iterations = 3)
            void afterTheHook() {
                findsItEmpty();
            }
        }

        void findsItEmpty() {
            assertThat(entityCount()).isZero();
            entities.find(Book.class, 1L);
            assertThat(entityCount()).isPositive();
        }

        private int entityCount() {
            return entities.unwrap(Session.class).getStatistics().getEntityCount();
        }
    }

    @Test
    void everyCallFindsItEmpty() {
        assertThat(failures(EmptyCase.class, "record", 4)).isEmpty();
    }

    private List<Throwable> failures(Class<?> scenarios, String mode, int expectedTests) {
        List<TestExecutionResult> results = EngineTestKit.engine("junit-jupiter")
                .selectors(selectClass(scenarios))
                .configurationParameter("perf.mode", mode)
                .configurationParameter("perf.against", "stored")
                .configurationParameter("perf.forks", "1")
                .configurationParameter("perf.profile", "never")
                .configurationParameter(
                        "perf.baselines", folder.resolve("baselines").toString())
                .configurationParameter("perf.output", folder.resolve("perf").toString())
                .execute()
                .testEvents()
                .finished()
                .map(event -> event.getRequiredPayload(TestExecutionResult.class))
                .toList();
        assertThat(results).hasSize(expectedTests);
        return results.stream()
                .flatMap(result -> result.getThrowable().stream())
                .toList();
    }
}
