package io.perfscenario.internal.os;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class AtomicFilesTest {
    @Test
    void twoWritersOfOneFileEachWriteAWholeOne(@TempDir Path folder) {
        Path file = folder.resolve("script");

        AtomicFiles.write(file, first -> {
            first.write("the first ");
            first.flush();
            AtomicFiles.write(file, "the second");
            first.write("ends last");
        });

        assertThat(file).hasContent("the first ends last");
        assertThat(Folders.children(folder)).containsExactly(file);
    }
}
