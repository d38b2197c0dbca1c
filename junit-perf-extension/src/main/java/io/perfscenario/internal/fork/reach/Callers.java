package io.perfscenario.internal.fork.reach;

import io.perfscenario.internal.result.Difference;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;

/** Who has set off the current event. */
final class Callers {
    private static final String OWN_PACKAGE = Callers.class.getPackageName().concat(".");

    /** It reads a class's declarations and skips its code. */
    private static final String SPRINGS_SCANNER = "org.springframework.core.type.classreading.";

    private final List<StackTraceElement> jdk = new ArrayList<>();
    private final List<StackTraceElement> others = new ArrayList<>();

    /** Splits the stack at the first frame that is not the JDK's. */
    Callers() {
        boolean inWatcher = true;
        for (StackTraceElement frame : new Throwable().getStackTrace()) {
            inWatcher &= frame.getClassName().startsWith(OWN_PACKAGE);
            String module = Objects.toString(frame.getModuleName(), "");
            if (!inWatcher) {
                (others.isEmpty() && (module.startsWith("java.") || module.startsWith("jdk.")) ? jdk : others)
                        .add(frame);
            }
        }
    }

    /** True if the caller is the class path's own loader, whose lookups have their own events, or a jar that checks itself. */
    boolean isLoader() {
        return (any(jdk, "jdk.internal.loader.BuiltinClassLoader")
                        && (any(jdk, "jdk.internal.loader.URLClassPath") || any(jdk, "jdk.internal.loader.Resource")))
                || any(jdk, "java.util.jar.JarFile.checkForSpecialAttributes")
                || any(jdk, "java.util.jar.JarFile.maybeInstantiateVerifier")
                || any(jdk, "java.util.jar.JarFile.initializeVerifier");
    }

    /** Whether the JDK is opening a zip file, whose entries then have their own events. */
    boolean isZipFile() {
        return any(jdk, "java.util.zip.ZipFile");
    }

    boolean onlyWrites() {
        return any(jdk, "java.io.FileOutputStream") || any(jdk, "java.nio.file.Files.newOutputStream");
    }

    boolean readsOnlyDeclarations() {
        return any(others, SPRINGS_SCANNER);
    }

    /** Mockito, and so every Spring Boot test, starts a JVM that only attaches an agent to this one. */
    boolean onlyAttachesAnAgent() {
        return !others.isEmpty() && others.get(0).getClassName().equals("net.bytebuddy.agent.ByteBuddyAgent");
    }

    /** Names the nearest caller outside the JDK. */
    Difference as(Difference.Kind kind) {
        StackTraceElement frame = (others.isEmpty() ? jdk : others).get(0);
        return new Difference(
                kind,
                method(frame),
                Optional.ofNullable(frame.getFileName()),
                frame.getLineNumber() > 0 ? Optional.of(frame.getLineNumber()) : Optional.empty());
    }

    private static String method(StackTraceElement frame) {
        return String.join(".", frame.getClassName(), frame.getMethodName());
    }

    private static boolean any(List<StackTraceElement> frames, String prefix) {
        for (StackTraceElement frame : frames) {
            if (method(frame).startsWith(prefix)) {
                return true;
            }
        }
        return false;
    }
}
