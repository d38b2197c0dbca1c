package io.perfscenario.internal.reach;

import static org.assertj.core.api.Assertions.assertThat;

import io.perfscenario.internal.os.AtomicFiles;
import io.perfscenario.internal.plan.Metric;
import io.perfscenario.internal.profile.CountedCause;
import io.perfscenario.internal.protocol.TripWire;
import io.perfscenario.internal.protocol.WireFiles;
import io.perfscenario.internal.report.ReachText;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.jar.JarEntry;
import java.util.jar.JarOutputStream;
import java.util.spi.ToolProvider;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What a change is called, and which of its lines is blamed. */
class ChangeInUsersTermsTest {
    private static final String ORDERS = """
            package shop;
            class Orders {
                int list(int[] ids) {
                    int sum = %s;
                    sum += find(0);
                    for (int id : ids) {
                        sum += %s;
                    }
                    return sum;
                }
                int find(int id) { return id; }
            }
            """;

    @TempDir
    Path folder;

    private Path compiled(String side, String source) throws IOException {
        Path file =
                Files.writeString(Files.createDirectory(folder.resolve(side)).resolve("Orders.java"), source);
        Path classes = folder.resolve(side + "/classes");
        assertThat(ToolProvider.findFirst("javac")
                        .orElseThrow()
                        .run(System.out, System.err, "-proc:none", "-d", classes.toString(), file.toString()))
                .isZero();
        return classes;
    }

    @Test
    void theBlamedLineIsTheChangedCallAndNotTheMethodsFirstOrItsFirstEdit() throws IOException {
        List<Path> old = List.of(compiled("old", ORDERS.formatted("0", "id")));
        List<Path> now = List.of(compiled("now", ORDERS.formatted("1", "find(id)")));
        CountedCause cause = new CountedCause(
                Metric.WORK,
                true,
                List.of(),
                Optional.empty(),
                List.of(),
                List.of(),
                List.of("shop.OrdersTest.list", "shop.Orders.list", "shop.Orders.find"),
                Optional.empty(),
                Optional.empty());

        CountedCause.Place query = new CountedCause.Place("shop.Orders.list", "Orders.java", 7);
        assertThat(SourceLines.blamed(cause, now, old)).contains(query);
        assertThat(SourceLines.blamed(cause, now, List.of()))
                .as("Against a baseline, the call in the loop")
                .contains(query);
    }

    @Test
    void aChangedMethodHasItsFirstChangedLine() throws IOException {
        Changes changes = Changes.between(
                List.of(compiled("now", ORDERS.formatted("0", "find(id)"))),
                List.of(compiled("old", ORDERS.formatted("0", "id"))));

        assertThat(met(changes, TripWire.onMethod("shop/Orders", "list", "([I)I")))
                .containsExactly("changed code in shop.Orders.list (Orders.java:7)");
    }

    @Test
    void aDependencyIsOneChangeWithItsVersions() throws IOException {
        Changes changes = Changes.between(
                List.of(jar("spring-core-7.0.6.jar", "a", "b"), jar("cache-1.0.jar", "c")),
                List.of(jar("spring-core-7.0.5.jar", "a", "b")));

        assertThat(met(changes, resource("a"), resource("b"), resource("c")))
                .containsExactly(
                        "a changed library (spring-core 7.0.5 to 7.0.6)", "a changed library (cache 1.0, added)");
    }

    @Test
    void aSiblingModuleWithAnotherVersionIsNoDependency() throws IOException {
        Files.createDirectories(folder.resolve("build/libs"));
        Changes changes = Changes.between(
                List.of(jar("build/libs/core-1.3.jar", "a")), List.of(jar("build/libs/core-1.2.jar", "a")));

        assertThat(met(changes, resource("a"))).containsExactly("the changed resource a");
    }

    @Test
    void aPropertiesFileNamesItsKeysAndNoValue() throws IOException {
        AtomicFiles.write(folder.resolve("old/app.properties"), "same=1\nsize=secret\ngone=2\n");
        AtomicFiles.write(folder.resolve("now/app.properties"), "\uFEFFsame = 1\r\nsize=other\r\nstraysecret\r\n");

        assertThat(met(
                        Changes.between(List.of(folder.resolve("now")), List.of(folder.resolve("old"))),
                        resource("app.properties")))
                .containsExactly("the changed resource app.properties, in gone, size");
    }

    private static TripWire resource(String name) {
        return new TripWire(TripWire.Trigger.RESOURCE, name);
    }

    private List<String> met(Changes changes, TripWire... tripped) throws IOException {
        WireFiles log = new WireFiles(folder);
        Stream.of(tripped).forEach(wire -> log.log(wire, false));
        return ReachText.all(changes.met(folder));
    }

    private Path jar(String name, String... files) throws IOException {
        try (JarOutputStream jar = new JarOutputStream(Files.newOutputStream(folder.resolve(name)))) {
            for (String file : files) {
                jar.putNextEntry(new JarEntry(file));
                jar.write(name.getBytes(StandardCharsets.UTF_8));
            }
        }
        return folder.resolve(name);
    }
}
