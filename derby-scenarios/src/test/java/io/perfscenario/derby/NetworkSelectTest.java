package io.perfscenario.derby;

import io.perfscenario.AfterScenario;
import io.perfscenario.BeforeScenario;
import io.perfscenario.Metric;
import io.perfscenario.PerThread;
import io.perfscenario.PerfLimit;
import io.perfscenario.PerfScenario;
import io.perfscenario.Sink;
import io.perfscenario.Variant;
import java.io.IOException;
import java.sql.SQLException;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * Case B, DERBY-5068: sr_select over the network driver, where the client grew dearer and the transaction rate never
 * moved. The server has a JVM of its own, so CPU time and allocation are the client's alone.
 */
class NetworkSelectTest {
    private static final String URL = "network.url";
    private static final String CLIENT = "maven:org.apache.derby:derbyclient:";

    private static NetworkServer server;

    private final AtomicInteger seeds = new AtomicInteger();

    @BeforeScenario
    static void startServer() throws IOException {
        server = NetworkServer.start();
        System.setProperty(URL, server.url());
    }

    @PerThread
    SingleRecords connect() throws SQLException {
        return new SingleRecords(new Session(Drivers.client(), System.getProperty(URL)), seeds.incrementAndGet());
    }

    @PerfScenario(threads = 10, unit = "transactions")
    @PerfLimit(metric = Metric.THREAD_CPU_TIME, maxPercent = 110)
    @PerfLimit(metric = Metric.ALLOCATION, maxPercent = 105)
    void select(SingleRecords records, Sink sink) throws SQLException {
        records.select(sink);
    }

    @PerfScenario(threads = 10, unit = "transactions", minThroughputPercent = 0)
    @Variant(name = "10.6.2.1", build = CLIENT + "10.6.2.1")
    @Variant(name = "10.8.1.2", build = CLIENT + "10.8.1.2")
    @Variant(name = "this build")
    void clientReleases(SingleRecords records, Sink sink) throws SQLException {
        records.select(sink);
    }

    @AfterScenario
    static void stopServer() throws IOException, InterruptedException {
        System.clearProperty(URL);
        NetworkServer started = server;
        server = null;
        if (started != null) {
            started.stop();
        }
    }
}
