package io.perfscenario.internal.reach;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import io.perfscenario.internal.build.WorkTree;
import io.perfscenario.internal.os.AtomicFiles;
import io.perfscenario.internal.protocol.TripWire;
import io.perfscenario.internal.protocol.WireFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.jar.JarEntry;
import java.util.jar.JarOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.objectweb.asm.AnnotationVisitor;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.ModuleVisitor;
import org.objectweb.asm.Opcodes;

class ChangesTest {
    private static final String MANIFEST = "META-INF/MANIFEST.MF";

    @TempDir
    Path folder;

    @Test
    void copiesOfAJarDoNotDifferAndNorDoesWhatAnEarlierEntryHides() throws IOException {
        Path first = jar("first.jar", Map.of("size.txt", "1"));
        Path copy =
                Files.copy(first, Files.createDirectory(folder.resolve("base")).resolve("first.jar"));

        assertThat(wires(List.of(first, folder.resolve("missing")), List.of(copy)))
                .isEmpty();
        assertThat(wires(
                        List.of(first, jar("new.jar", Map.of("size.txt", "2"))),
                        List.of(first, jar("old.jar", Map.of("size.txt", "3")))))
                .contains(new TripWire(TripWire.Trigger.COPIES, "size.txt"))
                .doesNotContain(new TripWire(TripWire.Trigger.RESOURCE, "size.txt"));
    }

    @Test
    void aMultiReleaseJarIsComparedAsThisJvmSeesIt() throws IOException {
        List<Path> jars = new ArrayList<>();
        for (String version : List.of("1", "2")) {
            jars.add(jar(
                    version + ".jar",
                    Map.of(
                            MANIFEST,
                            "Multi-Release: true\n",
                            "a.txt",
                            "same",
                            "META-INF/versions/11/a.txt",
                            version,
                            "b.txt",
                            version,
                            "META-INF/versions/11/b.txt",
                            "same")));
        }

        assertThat(wires(jars.subList(0, 1), jars.subList(1, 2)))
                .contains(new TripWire(TripWire.Trigger.RESOURCE, "a.txt"))
                .doesNotContain(new TripWire(TripWire.Trigger.RESOURCE, "b.txt"));
    }

    @Test
    void aClassThatCannotBeReadDiffersAsAWhole() throws IOException {
        assertThat(wires(
                        List.of(jar("1.jar", Map.of("a/B.class", "one"))),
                        List.of(jar("2.jar", Map.of("a/B.class", "another")))))
                .contains(new TripWire(TripWire.Trigger.LOAD, "a/B"));
    }

    @Test
    void aModulesProvidersAreServiceFiles() throws IOException {
        assertThat(wires(List.of(module("Fast")), List.of(module("Slow"))))
                .contains(new TripWire(TripWire.Trigger.RESOURCE, "META-INF/services/shop.Prices"));
    }

    @Test
    void whatABuildStampsDiffersOnlyIfOneSideLacksItOrTheChangeEditsIt() throws IOException {
        List<Path> now = List.of(stamped("app-2"), stamped("sibling-2"));
        Changes changes = Changes.between(now, List.of(stamped("app-1"), stamped("sibling-1")));

        assertThat(watched(changes).wires()).isEmpty();
        assertThat(changes.with(editing("README.md")).touchesClassPath()).isFalse();
        TripWire read = new TripWire(TripWire.Trigger.RESOURCE, "git.properties");
        assertThat(watched(changes.with(editing("src/main/resources/git.properties")))
                        .wires())
                .contains(read);
        assertThat(wires(now, List.of())).contains(read);
    }

    @Test
    void aSettingLeavesOutMoreResourcesAndNoClass() throws IOException {
        Path now = stamped("now");
        for (String name : List.of("version.txt", "versionXtxt", "build/a/time.txt", "build/A.class")) {
            AtomicFiles.write(now.resolve(name), "new");
        }

        Changes changes = Changes.between(List.of(now), List.of(stamped("base")), List.of("/version.txt", "build/*"));

        assertThat(watched(changes).wires())
                .filteredOn(wire -> wire.trigger() == TripWire.Trigger.RESOURCE)
                .extracting(TripWire::key)
                .containsExactlyInAnyOrder("versionXtxt", "build/A.class");
    }

    @Test
    void aJarIsTheSameAsTheFolderThatItWasMadeFrom() throws IOException {
        Path classes = folder.resolve("classes");
        AtomicFiles.write(classes.resolve("shop/Cart.class"), "same");
        Path jar = jar(
                "shop.jar",
                Map.of(
                        MANIFEST,
                        "Implementation-Version: 1\n",
                        "META-INF/maven/shop/shop/pom.xml",
                        "<project/>",
                        "shop/Cart.class",
                        "same"));
        Path library = jar("library.jar", Map.of(MANIFEST, "Created-By: others\n"));

        assertThat(wires(List.of(jar, library), List.of(classes, library))).isEmpty();
        assertThat(wires(List.of(classes, library), List.of(jar, library))).isEmpty();
        TripWire manifests = new TripWire(TripWire.Trigger.COPIES, MANIFEST);
        assertThat(wires(List.of(jar, library), List.of(classes))).contains(manifests);
        AtomicFiles.write(classes.resolve(MANIFEST), "Implementation-Version: 2\n");
        assertThat(wires(List.of(jar), List.of(classes))).contains(new TripWire(TripWire.Trigger.RESOURCE, MANIFEST));
    }

    @Test
    void theLinesOfAKotlinCoroutineMakeNoDifference() throws IOException {
        List<Path> builds = new ArrayList<>();
        for (int line : List.of(7, 8)) {
            ClassWriter writer = emptyClass("Load$1");
            AnnotationVisitor lines = writer.visitAnnotation("Lkotlin/coroutines/jvm/internal/DebugMetadata;", true);
            lines.visit("l", new int[] {line});
            lines.visitEnd();
            builds.add(Files.createDirectory(folder.resolve("line" + line)));
            Files.write(folder.resolve("line" + line + "/Load$1.class"), writer.toByteArray());
        }

        assertThat(Changes.between(builds.subList(0, 1), builds.subList(1, 2)).touchesClassPath())
                .isFalse();
    }

    @Test
    void aNewClassIsAnAdditionUnlessItComesWithANewLibraryOrAnnotatesAPackage() throws IOException {
        Path now = jar(
                "shop-2.jar",
                Map.of("a.txt", "", "a/New.class", text("a/New"), "b/package-info.class", text("b/package-info")));
        Path library = jar("library.jar", Map.of("c/Other.class", text("c/Other")));

        Changes changes = Changes.between(List.of(now, library), List.of(jar("shop-1.jar", Map.of("a.txt", ""))));

        assertThat(watched(changes).additions()).extracting(TripWire::key).containsOnly("a", "a/New", "a/New.class");
    }

    private static ClassWriter emptyClass(String name) {
        ClassWriter writer = new ClassWriter(0);
        writer.visit(Opcodes.V17, 0, name, null, "java/lang/Object", null);
        return writer;
    }

    /** A class file, with one character for each byte. */
    private static String text(String name) {
        return new String(emptyClass(name).toByteArray(), ISO_8859_1);
    }

    private Path stamped(String build) {
        for (String name :
                List.of("git.properties", "META-INF/build-info.properties", "META-INF/sbom/application.cdx.json")) {
            AtomicFiles.write(folder.resolve(build).resolve(name), build);
        }
        return folder.resolve(build);
    }

    private WorkTree editing(String file) {
        return new WorkTree(folder, folder, Set.of(Path.of(file)), Set.of(), Map.of());
    }

    private Path module(String provider) throws IOException {
        ClassWriter writer = new ClassWriter(0);
        writer.visit(Opcodes.V17, Opcodes.ACC_MODULE, "module-info", null, null, null);
        ModuleVisitor module = writer.visitModule("shop", 0, null);
        module.visitRequire("java.base", Opcodes.ACC_MANDATED, null);
        module.visitProvide("shop/Prices", "shop/" + provider);
        module.visitEnd();
        Path classes = Files.createDirectory(folder.resolve(provider));
        Files.write(classes.resolve("module-info.class"), writer.toByteArray());
        return classes;
    }

    private Set<TripWire> wires(List<Path> now, List<Path> reference) throws IOException {
        return watched(Changes.between(now, reference)).wires();
    }

    private WireFiles.Watched watched(Changes changes) throws IOException {
        changes.writeTo(folder);
        return WireFiles.read(folder);
    }

    private Path jar(String name, Map<String, String> files) throws IOException {
        try (JarOutputStream jar = new JarOutputStream(Files.newOutputStream(folder.resolve(name)))) {
            for (Map.Entry<String, String> file : files.entrySet()) {
                jar.putNextEntry(new JarEntry(file.getKey()));
                jar.write(file.getValue().getBytes(ISO_8859_1));
            }
        }
        return folder.resolve(name);
    }
}
