package io.perfscenario.internal.protocol;

import java.io.BufferedInputStream;
import java.io.DataInputStream;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.RecordComponent;
import java.lang.reflect.Type;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Reads what an {@link Encoder} wrote. */
public final class Decoder {
    static final ClassValue<RecordComponent[]> COMPONENTS = new ClassValue<>() {
        @Override
        protected RecordComponent[] computeValue(Class<?> type) {
            return type.getRecordComponents();
        }
    };

    private final DataInputStream in;

    public Decoder(InputStream stream) {
        in = new DataInputStream(new BufferedInputStream(stream));
    }

    public static <T> T readFile(Path file, Class<T> type) throws IOException {
        try (InputStream stream = new FileInputStream(file.toFile())) {
            return new Decoder(stream).read(type);
        }
    }

    public <T> T read(Class<T> type) throws IOException {
        return type.cast(readValue(type));
    }

    /** For a file only. */
    boolean hasMore() throws IOException {
        return in.available() > 0;
    }

    private Object readValue(Type type) throws IOException {
        if (type == long.class || type == Long.class) {
            return in.readLong();
        } else if (type == int.class || type == Integer.class) {
            return (int) in.readLong();
        } else if (type == boolean.class || type == Boolean.class) {
            return in.readBoolean();
        } else if (type == double.class || type == Double.class) {
            return in.readDouble();
        } else if (type == String.class) {
            return ByteBuffer.wrap(read(byte[].class)).asCharBuffer().toString();
        } else if (type == byte[].class) {
            byte[] bytes = new byte[in.readInt()];
            in.readFully(bytes);
            return bytes;
        } else if (type instanceof Class<?> plain) {
            return plain.isEnum() ? plain.getEnumConstants()[in.readByte()] : readRecord(plain);
        }
        return readContainer((ParameterizedType) type);
    }

    private Object readContainer(ParameterizedType type) throws IOException {
        List<Object> elements = new ArrayList<>();
        for (int left = in.readInt(); left > 0; left--) {
            elements.add(readValue(type.getActualTypeArguments()[0]));
        }
        if (type.getRawType() == Map.class) {
            Map<Object, Object> map = new LinkedHashMap<>();
            for (Object key : elements) {
                map.put(key, readValue(type.getActualTypeArguments()[1]));
            }
            return map;
        } else if (type.getRawType() == Optional.class) {
            return elements.isEmpty() ? Optional.empty() : Optional.of(elements.get(0));
        }
        return type.getRawType() == Set.class ? new HashSet<>(elements) : elements;
    }

    private Object readRecord(Class<?> type) throws IOException {
        RecordComponent[] components = COMPONENTS.get(type);
        Class<?>[] types = new Class<?>[components.length];
        Object[] values = new Object[components.length];
        for (int i = 0; i < components.length; i++) {
            types[i] = components[i].getType();
            values[i] = readValue(components[i].getGenericType());
        }
        try {
            return type.getConstructor(types).newInstance(values);
        } catch (ReflectiveOperationException e) {
            throw new IOException("Cannot read a " + type.getName(), e);
        }
    }
}
