package io.perfscenario.internal.fork.count;

import io.perfscenario.internal.plan.WorkKind;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What is known of the JDK's methods: those that cost more than their bytecodes, and those that are not counted. */
final class Operations {
    private static final String UNSAFE = "jdk/internal/misc/Unsafe";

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
            "java/util/zip/CRC32C", Set.of("updateBytes", "updateDirectByteBuffer"),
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

    /** Native methods that the JDK calls from other classes than their own. */
    private static final Map<String, Set<String>> SHARED_NATIVES = Map.of(
            UNSAFE,
            Set.of("park", "unpark"),
            "java/lang/System",
            Set.of("nanoTime", "currentTimeMillis"),
            "java/lang/String",
            Set.of("intern"),
            "sun/nio/ch/EPoll",
            Set.of("wait", "ctl"),
            "sun/nio/ch/WEPoll",
            Set.of("wait", "ctl"),
            "sun/nio/ch/KQueue",
            Set.of("poll", "register"));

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

    static boolean isSharedNative(String owner, String name) {
        return has(SHARED_NATIVES, owner, name);
    }

    /** What a call of a method that has code counts as, beside that code. */
    static @Nullable WorkKind ofCall(String owner, String name) {
        if (owner.equals(UNSAFE)) {
            for (String prefix : ATOMICS) {
                if (name.startsWith(prefix)) {
                    return WorkKind.ATOMICS;
                }
            }
            return name.startsWith("put") && name.endsWith("Volatile") ? WorkKind.ATOMICS : null;
        }
        return owner.equals("java/lang/Math") && MATH.contains(name) ? WorkKind.NATIVE_CALLS : null;
    }

    /** What a call of a native method counts as. Most of the JVM's own compile to a few instructions. */
    static @Nullable WorkKind ofNativeCall(String owner, String name) {
        if (owner.startsWith("java/io/") || owner.startsWith("java/net/") || owner.startsWith("sun/nio/")) {
            return WorkKind.SYSTEM_CALLS;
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

    /** Whether the call's last argument is a number of elements that it copies. */
    static boolean copies(String owner, String name) {
        return (name.equals("arraycopy") && owner.equals("java/lang/System"))
                || (name.equals("copyMemory") && owner.equals(UNSAFE));
    }

    private static boolean has(Map<String, Set<String>> table, String owner, String name) {
        Set<String> names = table.get(owner);
        return names != null && names.contains(name);
    }
}
