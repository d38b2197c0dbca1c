package io.perfscenario.internal.os;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ClassPathTest {
    private static final String MANIFEST = "META-INF/MANIFEST.MF";

    @TempDir
    Path folder;

    @Test
    void whatAManifestListsIsSearchedBeforeTheNextEntry() throws IOException {
        Path listing = jar("a.jar", Map.of(MANIFEST, "Class-Path: odd:x 100% a.jar gone.jar my%20classes/\n"));
        AtomicFiles.write(folder.resolve("my classes/shop/Cart.class"), "listed");
        Path later = jar("b.jar", Map.of("shop/Cart.class", "later"));

        try (ClassPath classPath = new ClassPath(List.of(listing, later))) {
            assertThat(classPath.entries())
                    .map(entry -> entry.path().toFile().getName())
                    .containsExactly("a.jar", "my classes", "b.jar");
            assertThat(classPath.classFile("shop.Cart").orElseThrow())
                    .asString(UTF_8)
                    .isEqualTo("listed");
            assertThat(classPath.classFile("java/lang/String")).isEmpty();
        }
    }

    @Test
    void aMultiReleaseJarGivesThisJvmsVersion() throws IOException {
        Path jar = jar(
                "a.jar",
                Map.of(
                        MANIFEST,
                        "Multi-Release: true\n",
                        "shop/Cart.class",
                        "8",
                        "META-INF/versions/11/shop/Cart.class",
                        "11",
                        "META-INF/versions/999/shop/Cart.class",
                        "999"));

        try (ClassPathEntry entry = new ClassPathEntry(jar)) {
            assertThat(entry.classes()).containsExactly("shop/Cart");
            assertThat(entry.read("shop/Cart.class").orElseThrow())
                    .asString(UTF_8)
                    .isEqualTo("11");
        }
    }

    @Test
    void whatIsNeitherAJarNorAFolderIsEmpty() throws IOException {
        for (Path path : List.of(Files.writeString(folder.resolve("a.pom"), "<project/>"), folder.resolve("gone"))) {
            try (ClassPathEntry entry = new ClassPathEntry(path)) {
                assertThat(entry.isJar()).isFalse();
                assertThat(entry.names()).isEmpty();
                assertThat(entry.services()).isEmpty();
            }
        }
    }

    private Path jar(String name, Map<String, String> files) throws IOException {
        try (ZipOutputStream out = new ZipOutputStream(Files.newOutputStream(folder.resolve(name)))) {
            for (Map.Entry<String, String> file : files.entrySet()) {
                out.putNextEntry(new ZipEntry(file.getKey()));
                out.write(file.getValue().getBytes(UTF_8));
            }
        }
        return folder.resolve(name);
    }
}
