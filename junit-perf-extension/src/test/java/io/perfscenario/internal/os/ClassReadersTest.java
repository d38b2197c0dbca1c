package io.perfscenario.internal.os;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import org.junit.jupiter.api.Test;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;

class ClassReadersTest {
    @Test
    void aClassOfAFutureJdkIsReadAndWrittenWithItsOwnVersion() throws IOException {
        byte[] classFile;
        try (InputStream file = getClass().getResourceAsStream("ClassReadersTest.class")) {
            classFile = file.readAllBytes();
        }
        ByteBuffer.wrap(classFile).putShort(6, (short) 99);

        ClassReader reader = ClassReaders.of(classFile);
        ClassWriter writer = new ClassWriter(reader, 0);
        reader.accept(writer, 0);

        assertThat(reader.getClassName()).endsWith("/ClassReadersTest");
        assertThat(ByteBuffer.wrap(writer.toByteArray()).getShort(6)).isEqualTo((short) 99);
    }
}
