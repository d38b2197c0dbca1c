package io.perfscenario.examples.spring;

import io.perfscenario.PerfScenario;
import io.perfscenario.Sink;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.UUID;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.boot.test.context.SpringBootTest;
import org.springframework.test.context.DynamicPropertyRegistry;
import org.springframework.test.context.DynamicPropertySource;
import org.testcontainers.postgresql.PostgreSQLContainer;

/** One container serves all JVMs, and each of them has a database of its own in it. */
@SpringBootTest
@EnabledIfSystemProperty(named = "postgres", matches = "true", disabledReason = "It needs Docker, and -Dpostgres")
class PostgresPerfTest {
    @Autowired
    Catalog catalog;

    @DynamicPropertySource
    static void ownDatabase(DynamicPropertyRegistry registry) throws SQLException {
        if (System.getProperty("postgres.address") == null) {
            PostgreSQLContainer container = new PostgreSQLContainer("postgres:17");
            container.start();
            System.setProperty("postgres.address", container.getHost() + ":" + container.getMappedPort(5432));
        }
        String url = "jdbc:postgresql://" + System.getProperty("postgres.address") + "/%s?user=test&password=test";
        String name = "shop_" + UUID.randomUUID().toString().replace("-", "");
        try (Connection connection = DriverManager.getConnection(url.formatted("postgres"));
                Statement statement = connection.createStatement()) {
            statement.execute("create database " + name);
        }
        registry.add("spring.datasource.url", () -> url.formatted(name));
    }

    @PerfScenario
    void list(Sink sink) {
        sink.consume(catalog.list());
    }
}
