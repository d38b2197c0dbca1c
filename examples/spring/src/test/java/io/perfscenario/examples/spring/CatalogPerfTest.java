package io.perfscenario.examples.spring;

import io.perfscenario.PerfLimit;
import io.perfscenario.PerfScenario;
import io.perfscenario.Sink;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.boot.data.jpa.test.autoconfigure.DataJpaTest;
import org.springframework.context.annotation.Import;

/** Forbids an N+1 query. */
@DataJpaTest(showSql = false)
@Import(Catalog.class)
class CatalogPerfTest {
    @Autowired
    Catalog catalog;

    @PerfScenario(minThroughputPercent = 0)
    @PerfLimit(calls = "java.sql.Statement#execute*", max = "2", maxPercent = 100)
    void list(Sink sink) {
        sink.consume(catalog.list());
    }
}
