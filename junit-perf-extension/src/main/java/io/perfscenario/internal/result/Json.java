package io.perfscenario.internal.result;

import com.google.gson.Gson;
import com.google.gson.GsonBuilder;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonPrimitive;
import com.google.gson.Strictness;
import com.google.gson.stream.JsonReader;
import com.google.gson.stream.JsonToken;
import io.perfscenario.internal.PerfException;
import io.perfscenario.internal.os.AtomicFiles;
import java.io.EOFException;
import java.io.IOException;
import java.io.StringReader;
import java.nio.charset.CharacterCodingException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads and writes records as versioned JSON files. */
public final class Json {
    static final int FORMAT_VERSION = 1;
    static final int MAX_MEGABYTES = 32;
    static final int MAX_DEPTH = 32;

    private static final Pattern CONFLICT = Pattern.compile("^(<{7}|={7}|>{7})", Pattern.MULTILINE);
    private static final Gson GSON = JsonShapes.register(new GsonBuilder())
            .setStrictness(Strictness.STRICT)
            .disableHtmlEscaping()
            .setPrettyPrinting()
            .create();

    private Json() {}

    /** Writes the record atomically, with {@code formatVersion} as its first field, and returns the file. */
    public static Path write(Path file, Record value) {
        AtomicFiles.write(file, text(value));
        return file;
    }

    /** What {@link #write} writes. */
    public static String text(Record value) {
        JsonObject document = new JsonObject();
        document.addProperty("formatVersion", FORMAT_VERSION);
        GSON.toJsonTree(value).getAsJsonObject().asMap().forEach(document::add);
        return GSON.toJson(document) + "\n";
    }

    /** For another program, and so without a version. */
    public static String plain(Record value) {
        return GSON.toJson(value);
    }

    /**
     * Reads what {@link #write} wrote.
     *
     * @throws PerfException that names the file and the cause
     */
    public static <T extends Record> T read(Path file, Class<T> type) {
        try {
            JsonReader reader = open(file);
            JsonElement root = GSON.getAdapter(JsonElement.class).read(reader);
            if (reader.peek() != JsonToken.END_DOCUMENT || !(root instanceof JsonObject document)) {
                throw new PerfException("it is not one JSON object");
            }
            requireKnownVersion(document.get("formatVersion"));
            return GSON.fromJson(document, type);
        } catch (IOException | RuntimeException e) {
            throw new PerfException("Cannot read " + file + ": " + explain(e) + ".", e);
        }
    }

    /**
     * Reads another program's list of objects, and ignores the fields that the record lacks.
     *
     * @param what the kind of file, for a message
     * @param reduce gives what is kept of an object, before the next is read
     */
    public static <T extends Record, R> List<R> readList(Path file, Class<T> type, String what, Function<T, R> reduce) {
        try {
            JsonReader reader = require(open(file), JsonToken.BEGIN_ARRAY);
            List<R> kept = new ArrayList<>();
            reader.beginArray();
            while (reader.hasNext()) {
                kept.add(reduce.apply(GSON.getAdapter(type).read(require(reader, JsonToken.BEGIN_OBJECT))));
            }
            reader.endArray();
            require(reader, JsonToken.END_DOCUMENT);
            return kept;
        } catch (IOException | RuntimeException e) {
            throw new PerfException(file + " is not " + what + ": " + explain(e) + ".", e);
        }
    }

    private static JsonReader require(JsonReader reader, JsonToken next) throws IOException {
        if (reader.peek() != next) {
            throw new PerfException("it is not a JSON list of objects");
        }
        return reader;
    }

    /** Empty if the file is missing or damaged. */
    public static <T extends Record> Optional<T> tryRead(Path file, Class<T> type) {
        try {
            return Optional.of(read(file, type));
        } catch (PerfException unreadable) {
            return Optional.empty();
        }
    }

    private static JsonReader open(Path file) throws IOException {
        if (Files.size(file) > MAX_MEGABYTES << 20) {
            throw new PerfException("it is larger than the limit of " + MAX_MEGABYTES + " MB");
        }
        String text = Files.readString(file);
        if (text.isBlank()) {
            throw new PerfException("it is empty");
        }
        if (CONFLICT.matcher(text).find()) {
            throw new PerfException("it holds merge-conflict markers");
        }
        JsonReader reader = GSON.newJsonReader(new StringReader(text));
        reader.setNestingLimit(MAX_DEPTH);
        return reader;
    }

    private static void requireKnownVersion(@Nullable JsonElement version) {
        if (!(version instanceof JsonPrimitive number && number.isNumber() && number.getAsDouble() >= 1)) {
            throw new PerfException("it has no valid formatVersion, so PerfScenario did not write it");
        }
        if (number.getAsDouble() > FORMAT_VERSION) {
            throw new PerfException("its formatVersion is " + number + ", and this release reads up to "
                    + FORMAT_VERSION + "; upgrade junit-perf-extension");
        }
    }

    private static String explain(Throwable failure) {
        Throwable root = failure;
        while (root.getCause() != null) {
            root = root.getCause();
        }
        if (root instanceof CharacterCodingException) {
            return "it is not UTF-8 text";
        }
        String message = root instanceof FileSystemException
                ? root.toString()
                : String.valueOf(root.getMessage()).lines().findFirst().orElse("");
        if (root instanceof EOFException || message.startsWith("Unterminated string")) {
            return "it is cut short";
        }
        return message.replaceFirst("^Use JsonReader.* to accept malformed JSON", "it is not valid JSON");
    }
}
