package io.perfscenario.internal.fork.count;

import io.perfscenario.internal.plan.WorkKind;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What is known of the JDK's methods: those that cost more than their bytecodes, and those that are not counted. */
final class Operations {
    static final String UNSAFE = "jdk/internal/misc/Unsafe";

    /** Where the work of a method, and of all that it calls, goes. */
    enum Region {
        COUNTED,
        LOADING,
        PAUSED
    }

    /** The processor computes these if it can, and otherwise Java code does. Each counts as one native call. */
    private static final Set<String> MATH =
            Set.of("sin", "cos", "tan", "sinh", "tanh", "cbrt", "log", "log10", "exp", "pow");

    /** The interpreter or C1 may skip the code of these, so a count of it would depend on the compiler's progress. */
    private static final Map<String, Set<String>> INTRINSICS = Map.of(
            "java/lang/Math", Set.of("sqrt", "fma"),
            "java/lang/StrictMath", Set.of("sqrt"),
            "java/lang/Float", Set.of("float16ToFloat", "floatToFloat16"),
            "java/lang/Thread", Set.of("onSpinWait"),
            "java/lang/StringUTF16", Set.of("getChar", "putChar"),
            "java/lang/ref/Reference", Set.of("get"),
            "java/nio/Buffer", Set.of("checkIndex"),
            "jdk/internal/util/Preconditions", Set.of("checkIndex"));

    private static final Map<String, Set<String>> LOADERS = Map.of(
            "java/lang/ClassLoader", Set.of("loadClass", "findNative"),
            "java/lang/invoke/MethodHandle", Set.of("customize"),
            "java/lang/invoke/LambdaForm", Set.of("compileToBytecode"),
            "java/lang/invoke/MethodHandleNatives",
                    Set.of(
                            "linkCallSite",
                            "linkDynamicConstant",
                            "linkMethod",
                            "linkMethodHandleConstant",
                            "findMethodHandleType"));

    /** The native methods of the JDK's file and socket code that do not make one system call, as strace shows them. */
    private static final Map<String, Integer> SYSTEM_CALLS = Map.ofEntries(
            Map.entry("NativeThread.current", 0),
            Map.entry("IOUtil.fdVal", 0),
            Map.entry("IOUtil.setfdVal", 0),
            Map.entry("FileDescriptor.getHandle", 0),
            Map.entry("ObjectStreamClass.hasStaticInitializer", 0),
            Map.entry("UnixNativeDispatcher.strerror", 0),
            // The C library reads a folder's entries in batches, which are charged when it is closed.
            Map.entry("UnixNativeDispatcher.readdir", 0),
            Map.entry("UnixNativeDispatcher.closedir", 3),
            Map.entry("UnixNativeDispatcher.fdopendir", 3),
            Map.entry("FileSystem.list", 5),
            Map.entry("UnixFileSystem.list", 5),
            Map.entry("FileInputStream.open", 2),
            Map.entry("FileOutputStream.open", 2),
            Map.entry("RandomAccessFile.open", 2));

    /** Native methods whose last argument is the number of elements that they go through. */
    private static final Map<String, Set<String>> BULK = Map.of(
            UNSAFE,
            Set.of("copyMemory"),
            "java/lang/System",
            Set.of("arraycopy"),
            "java/util/zip/CRC32",
            Set.of("updateBytes0", "updateByteBuffer0"),
            "java/util/zip/Adler32",
            Set.of("updateBytes", "updateByteBuffer"));

    private static final Set<String> WAITS = Set.of("park", "wait", "wait0", "sleep", "sleep0", "sleepNanos0");
    private static final Set<String> SCHEDULING = Set.of("unpark", "start0", "yield", "yield0", "forkAndExec");
    private static final Set<String> STACK_WALKS =
            Set.of("fillInStackTrace", "callStackWalk", "dumpThreads", "getStackTrace0");
    private static final Set<String> RUNTIME_CALLS = Set.of("nanoTime", "currentTimeMillis", "intern", "forName0");
    private static final String[] ATOMICS = {
        "compareAnd", "weakCompareAnd", "getAndAdd", "getAndSet", "getAndBitwise", "fullFence"
    };

    private Operations() {}

    /** Nearly all of its methods are intrinsics, so its callers are charged instead. */
    static boolean isLeftAlone(String owner) {
        return owner.equals(UNSAFE) || (owner.startsWith("sun/instrument/") && !isTransformer(owner));
    }

    /** The one class of the agents' own that has a region. */
    static boolean isTransformer(String owner) {
        return owner.equals("sun/instrument/TransformerManager");
    }

    static Region region(String owner, String name, String descriptor) {
        if (name.equals("<clinit>") || has(LOADERS, owner, name)) {
            return Region.LOADING;
        }
        boolean paused = has(INTRINSICS, owner, name)
                || (owner.equals("java/lang/Math")
                        && (MATH.contains(name) || (name.equals("abs") && descriptor.equals("(D)D"))))
                || (isTransformer(owner) && name.equals("transform"));
        return paused ? Region.PAUSED : Region.COUNTED;
    }

    /** What a call counts as, beside the code of its method. */
    static @Nullable WorkKind ofCall(String owner, String name, boolean isNative) {
        if (owner.equals(UNSAFE) && !name.endsWith("park")) {
            for (String prefix : ATOMICS) {
                if (name.startsWith(prefix)) {
                    return WorkKind.ATOMICS;
                }
            }
            return name.startsWith("put") && name.endsWith("Volatile") ? WorkKind.ATOMICS : null;
        }
        if (owner.equals("java/lang/Math") && MATH.contains(name)) {
            return WorkKind.NATIVE_CALLS;
        }
        return isNative ? ofNativeCall(owner, name) : null;
    }

    static int systemCalls(String owner, String name) {
        String plain = name.endsWith("0") ? name.substring(0, name.length() - 1) : name;
        return SYSTEM_CALLS.getOrDefault(
                owner.substring(owner.lastIndexOf('/') + 1).concat(".").concat(plain), 1);
    }

    /** What a call of a native method counts as. Most of the JVM's own compile to a few instructions. */
    private static @Nullable WorkKind ofNativeCall(String owner, String name) {
        if (owner.startsWith("java/io/") || owner.startsWith("java/net/") || owner.startsWith("sun/nio/")) {
            return systemCalls(owner, name) > 0 ? WorkKind.SYSTEM_CALLS : WorkKind.NATIVE_CALLS;
        }
        if (!owner.startsWith("java/lang/") && !owner.startsWith("jdk/internal/")) {
            return owner.startsWith("java/security/") ? null : WorkKind.NATIVE_CALLS;
        }
        if (WAITS.contains(name)) {
            return WorkKind.WAITS;
        }
        if (SCHEDULING.contains(name)) {
            return WorkKind.SYSTEM_CALLS;
        }
        if (STACK_WALKS.contains(name)) {
            return WorkKind.STACK_TRACES;
        }
        return RUNTIME_CALLS.contains(name) || owner.equals("java/lang/StrictMath") ? WorkKind.NATIVE_CALLS : null;
    }

    /** Whether the call returns a new object that no constructor and no counted instruction has made. */
    static boolean allocates(String owner, String name) {
        return switch (name) {
            case "clone" -> owner.startsWith("[") || owner.equals("java/lang/Object");
            case "newArray", "multiNewArray" -> owner.equals("java/lang/reflect/Array");
            case "allocateUninitializedArray" -> owner.equals(UNSAFE);
            default -> false;
        };
    }

    static boolean copies(String owner, String name) {
        return has(BULK, owner, name);
    }

    private static boolean has(Map<String, Set<String>> table, String owner, String name) {
        Set<String> names = table.get(owner);
        return names != null && names.contains(name);
    }
}
