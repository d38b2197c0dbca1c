package io.perfscenario.internal.measure;

import java.io.IOException;
import java.lang.module.ModuleDescriptor;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.Set;
import java.util.jar.JarFile;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;

/** Forks run modules from the class path, where {@code provides} means nothing. This says the same in service files. */
final class ModuleServices {
    private static final String DESCRIPTOR = "module-info.class";

    private ModuleServices() {}

    static boolean areNeeded() {
        return System.getProperty("jdk.module.path") != null;
    }

    /** Returns the folder, to be put on the class path. */
    static Path write(List<Path> classPath, Path folder) throws IOException {
        Path services = Files.createDirectories(folder.resolve("META-INF/services"));
        for (Path entry : classPath) {
            for (ModuleDescriptor.Provides provides : provides(entry)) {
                Files.write(
                        services.resolve(provides.service()),
                        provides.providers(),
                        StandardOpenOption.CREATE,
                        StandardOpenOption.APPEND);
            }
        }
        return folder;
    }

    private static Set<ModuleDescriptor.Provides> provides(Path entry) {
        try {
            if (Files.isDirectory(entry)) {
                return ModuleDescriptor.read(ByteBuffer.wrap(Files.readAllBytes(entry.resolve(DESCRIPTOR))))
                        .provides();
            }
            try (JarFile jar = new JarFile(entry.toFile(), false, ZipFile.OPEN_READ, Runtime.version())) {
                ZipEntry descriptor = jar.getEntry(DESCRIPTOR);
                return descriptor == null
                        ? Set.of()
                        : ModuleDescriptor.read(jar.getInputStream(descriptor)).provides();
            }
        } catch (IOException | java.lang.module.InvalidModuleDescriptorException notAModule) {
            return Set.of();
        }
    }
}
