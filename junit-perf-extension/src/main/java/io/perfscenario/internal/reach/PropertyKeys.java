package io.perfscenario.internal.reach;

import java.io.IOException;
import java.io.StringReader;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Properties;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Names the keys in which two properties files differ. Their values stay here. */
final class PropertyKeys {
    private PropertyKeys() {}

    /** Empty for any other kind of file. A side that lacks the file has no keys. */
    static Optional<List<String>> changed(String name, Supplier<Optional<byte[]>> now, Supplier<Optional<byte[]>> old) {
        if (!name.endsWith(".properties")) {
            return Optional.empty();
        }
        try {
            Properties one = read(now.get());
            Properties other = read(old.get());
            return Optional.of(Stream.concat(one.stringPropertyNames().stream(), other.stringPropertyNames().stream())
                    .filter(key -> !Objects.equals(one.get(key), other.get(key)))
                    // A stray line, such as the rest of a value that lost its backslash, reads as a key without a
                    // value.
                    .filter(key -> !(one.getProperty(key, "") + other.getProperty(key, "")).matches("=*"))
                    .distinct()
                    .sorted()
                    .toList());
        } catch (IOException | IllegalArgumentException malformed) {
            return Optional.empty();
        }
    }

    private static Properties read(Optional<byte[]> file) throws IOException {
        Properties properties = new Properties();
        properties.load(new StringReader(
                new String(file.orElse(new byte[0]), StandardCharsets.UTF_8).replaceFirst("^\uFEFF", "")));
        return properties;
    }
}
