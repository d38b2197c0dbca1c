package io.perfscenario.internal.measure;

import static java.nio.file.StandardOpenOption.APPEND;
import static java.nio.file.StandardOpenOption.CREATE;

import io.perfscenario.internal.os.ClassPathEntry;
import java.io.IOException;
import java.lang.module.ModuleDescriptor;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** Forks run modules from the class path, where {@code provides} means nothing. This says the same in service files. */
final class ModuleServices {
    private ModuleServices() {}

    static boolean areNeeded() {
        return System.getProperty("jdk.module.path") != null;
    }

    /** Returns the folder, to be put on the class path. */
    static Path write(List<Path> classPath, Path folder) throws IOException {
        Path services = Files.createDirectories(folder.resolve("META-INF/services"));
        for (Path path : classPath) {
            try (ClassPathEntry entry = new ClassPathEntry(path)) {
                for (ModuleDescriptor.Provides provides : entry.services()) {
                    Files.write(services.resolve(provides.service()), provides.providers(), CREATE, APPEND);
                }
            }
        }
        return folder;
    }
}
