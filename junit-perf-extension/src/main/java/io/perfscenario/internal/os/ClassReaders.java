package io.perfscenario.internal.os;

import java.nio.ByteBuffer;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.ClassNode;

/** The one place where class files are opened, so that those of a JDK newer than the bundled ASM can be read too. */
public final class ClassReaders {
    private static final int MAJOR_VERSION = 6;

    private ClassReaders() {}

    /**
     * ASM refuses a newer version by its number alone, though most change nothing in the format. It still throws on a
     * constant or an instruction that it does not know. Visitors are told the real version.
     */
    public static ClassReader of(byte[] classFile) {
        byte[] copy = withKnownVersion(classFile);
        ClassReader reader = new ClassReader(copy);
        System.arraycopy(classFile, MAJOR_VERSION, copy, MAJOR_VERSION, Short.BYTES);
        return reader;
    }

    public static ClassNode tree(byte[] classFile, int options) {
        ClassNode type = new ClassNode();
        of(classFile).accept(type, options);
        return type;
    }

    /** A copy that any ASM opens, for callers whose ASM is not the relocated one here. */
    public static byte[] withKnownVersion(byte[] classFile) {
        return ByteBuffer.wrap(classFile.clone())
                .putShort(MAJOR_VERSION, (short) Opcodes.V17)
                .array();
    }
}
