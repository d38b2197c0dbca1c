package io.perfscenario.internal.plan;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ShardTest {

    @ParameterizedTest
    @ValueSource(
            strings = {
                "shop.Scan%dTest#scan",
                "shop%d.ScanTest$Cold#scan",
                "shop.Suite#Sorts%d.quick[load=0.5]",
                "shop.Suite#shop%d.Sorts.quick",
                "shop.Suite#Sorts.Nested%d.quick",
                "orders.baseline%d"
            })
    void classesAreSharedOutOnceAndEvenly(String form) {
        List<String> keys = keys(form);

        List<List<String>> shards = shards(keys);

        assertThat(shards.stream().flatMap(List::stream)).containsExactlyInAnyOrderElementsOf(keys);
        assertThat(shards).allSatisfy(shard -> assertThat(shard).hasSizeBetween(70, 130));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "shop.ScanTest#scan%d",
                "shop.ScanTest#scan(int, Type%d)",
                "shop.ScanTest#scan[%d.5, a#b.c]",
                "shop.ScanTest$Nested%d#scan",
                "shop.Suite#Sorts.quick%d",
                "shop.Suite#Sorts.group:member%d",
                "shop.Suite#Sorts.quick[load=%d.5]",
                "shop.Suite%d#Sorts.quick"
            })
    void aClassStaysTogether(String form) {
        assertThat(shards(keys(form))).extracting(List::size).containsExactlyInAnyOrder(400, 0, 0, 0);
    }

    private static List<String> keys(String form) {
        return IntStream.range(0, 400).mapToObj(form::formatted).toList();
    }

    private static List<List<String>> shards(List<String> keys) {
        return IntStream.rangeClosed(1, 4)
                .mapToObj(i -> keys.stream().filter(new Shard(i, 4)::owns).toList())
                .toList();
    }
}
