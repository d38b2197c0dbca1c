package io.perfscenario.internal.build.reference;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.perfscenario.internal.PerfException;
import io.perfscenario.internal.build.Build;
import io.perfscenario.internal.build.Reference;
import io.perfscenario.testing.SampleRepository;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;

@TestInstance(TestInstance.Lifecycle.PER_CLASS)
@Tag("concurrent")
class MavenSwapIT {
    private static final String DERBY = "org.apache.derby:derby";

    private SampleRepository sample;
    private Resolver resolver;
    private Build all;

    @BeforeAll
    void buildOnDerby(@TempDir Path work, @TempDir Path cache) {
        sample = SampleRepository.maven(work);
        sample.write("app/src/test/java/sample/Connect.java", """
                package sample;
                public class Connect {
                    public static void main(String[] args) throws Exception {
                        java.sql.Driver driver = java.sql.DriverManager.getDriver(args[0]);
                        System.out.print(driver.getMajorVersion() + "." + driver.getMinorVersion());
                        if (args[0].contains("memory")) driver.connect(args[0], new java.util.Properties()).close();
                    }
                }
                """);
        sample.dependOn(DERBY + ":10.16.1.1", DERBY + "net:10.16.1.1", DERBY + "client:10.16.1.1")
                .commit("Use Derby");
        resolver = new Resolver(sample, cache);
        all = resolver.resolve("git:HEAD", sample.today()).build();
    }

    @Test
    void anArtifactComesAndGoesWithItsOwnDependencies() {
        Build engine = new Build(
                all.javaHome(),
                all.classPath().stream()
                        .filter(entry -> !entry.toString().matches(".*derby(net|client|tools)-.*"))
                        .toList());

        Reference older = resolver.resolve("maven:" + DERBY + ":10.14.2.0", engine);
        assertThat(older.description()).isEqualTo("derby 10.14.2.0");
        assertThat(Resolver.jars(older.build().classPath())).containsExactly("derby-10.14.2.0.jar");
        assertThat(Resolver.jars(older.mustLoad())).containsExactly("derby-10.14.2.0.jar");
        assertThat(driver(older, "jdbc:derby:memory:db;create=true")).isEqualTo("10.14");

        Reference back = resolver.resolve("maven:" + DERBY + ":10.16.1.1", older.build());
        assertThat(Resolver.jars(back.mustLoad())).containsExactly("derby-10.16.1.1.jar", "derbyshared-10.16.1.1.jar");
        assertThat(back.build()).isEqualTo(engine);
    }

    @Test
    void severalArtifactsAreSwappedAtOnce() {
        Reference older =
                resolver.resolve("maven:%1$s:10.14.2.0,%1$snet:10.14.2.0,%1$sclient:10.14.2.0".formatted(DERBY), all);

        assertThat(Resolver.jars(older.build().classPath()))
                .containsExactly("derby-10.14.2.0.jar", "derbynet-10.14.2.0.jar", "derbyclient-10.14.2.0.jar");
    }

    @Test
    void dependenciesThatOthersNeedStayBehindTheNewJar() {
        Reference older = resolver.resolve("maven:" + DERBY + "client:10.6.2.1", all);

        assertThat(Resolver.jars(older.build().classPath()))
                .startsWith("derbyclient-10.6.2.1.jar")
                .contains("derby-10.16.1.1.jar", "derbyshared-10.16.1.1.jar", "derbytools-10.16.1.1.jar")
                .doesNotContain("derbyclient-10.16.1.1.jar");
        assertThat(driver(older, "jdbc:derby://localhost/db")).isEqualTo("10.6");
    }

    @Test
    void theVersionThatIsThereChangesNothing() {
        Reference same = resolver.resolve("maven:" + DERBY + ":10.16.1.1", all);

        assertThat(same.build()).isEqualTo(all);
        assertThat(same.mustLoad()).isEmpty();
    }

    @Test
    void anUnknownVersionIsAnError() {
        assertThatThrownBy(() -> resolver.resolve("maven:" + DERBY + ":0.0.1", all, "--offline"))
                .isInstanceOf(PerfException.class)
                .hasMessageContainingAll("Cannot resolve", DERBY + ":0.0.1", "derby:jar:0.0.1", "Check the group");
    }

    @Test
    void anArtifactThatIsNotOnTheClassPathIsAnError() {
        assertThatThrownBy(() -> resolver.resolve("maven:org.example:derby:1", all))
                .isInstanceOf(PerfException.class)
                .hasMessageContainingAll("org.example:derby is not on the test class path", "Check the group");
    }

    private String driver(Reference reference, String url) {
        return sample.java(reference.build(), "sample.Connect", url).text();
    }
}
