package io.perfscenario.examples.cache;

import static org.assertj.core.api.Assertions.assertThat;

import io.perfscenario.examples.cache.NegativeCache.Pruning;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class NegativeCacheTest {
    @Test
    void withoutPruningKeepsEveryEntry() {
        NegativeCache cache = new NegativeCache(Pruning.NONE, 10);

        assertThat(IntStream.range(0, 5_000).filter(cache::lookUp)).isEmpty();

        assertThat(IntStream.range(0, 5_000).filter(cache::lookUp)).hasSize(5_000);
    }

    @ParameterizedTest
    @EnumSource(names = {"LRU", "FULL_SCAN"})
    void pruningDropsOldEntriesAndKeepsOneInUse(Pruning pruning) {
        NegativeCache cache = new NegativeCache(pruning, 10);
        cache.lookUp(-1);

        for (int key = 0; key < 5_000; key++) {
            cache.lookUp(key);
            assertThat(cache.lookUp(-1)).isTrue();
        }

        assertThat(cache.size()).isLessThanOrEqualTo(1024);
        assertThat(cache.lookUp(0)).isFalse();
    }
}
