package io.perfscenario.cli.check;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.perfscenario.internal.build.reference.References;
import io.perfscenario.internal.os.AtomicFiles;
import io.perfscenario.internal.os.Io;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;

/** The init script that makes Gradle's test tasks run only scenarios, with the command line's settings. */
public final class GradleScript {
    private GradleScript() {}

    /** Writes the script, and returns the option that applies it. */
    public static String option() {
        // The base's build gets the same option, and is cached by its options, so the path must not vary.
        Path script = References.defaultCache().resolve("check.gradle");
        String text = Io.get(() -> {
            try (InputStream in = Objects.requireNonNull(GradleScript.class.getResourceAsStream("check.gradle"))) {
                return new String(in.readAllBytes(), UTF_8);
            }
        });
        if (!Files.exists(script) || !Io.get(() -> Files.readString(script)).equals(text)) {
            AtomicFiles.write(script, text);
        }
        return "--init-script=" + script;
    }
}
