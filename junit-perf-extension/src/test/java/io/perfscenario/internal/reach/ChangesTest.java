package io.perfscenario.internal.reach;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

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
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.ModuleVisitor;
import org.objectweb.asm.Opcodes;

class ChangesTest {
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
                            "META-INF/MANIFEST.MF",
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
        Changes.between(now, reference).writeTo(folder);
        return WireFiles.read(folder).wires();
    }

    private Path jar(String name, Map<String, String> files) throws IOException {
        try (JarOutputStream jar = new JarOutputStream(Files.newOutputStream(folder.resolve(name)))) {
            for (Map.Entry<String, String> file : files.entrySet()) {
                jar.putNextEntry(new JarEntry(file.getKey()));
                jar.write(file.getValue().getBytes(UTF_8));
            }
        }
        return folder.resolve(name);
    }
}
