package io.perfscenario.internal.fork.reach;

import java.nio.file.FileSystems;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/**
 * Methods of the JDK through which code can meet a difference without running it.
 *
 * @param owners internal class names
 * @param methods matches a name with its descriptor
 * @param slot the local variable that holds the event's subject; 0 is {@code this}
 */
record JdkHook(List<String> owners, Pattern methods, int slot, Event event) {
    private static final String PATH = "\\(Ljava/nio/file/Path;.*";
    private static final String TEXT = "\\(Ljava/lang/String;.*";
    private static final String ANY = "\\(.*";

    /** For this JVM. A fork in which one of them matches no method counts as not watched. */
    static List<JdkHook> all() {
        List<String> classPath = List.of("jdk/internal/loader/URLClassPath");
        List<String> file = List.of("java/io/File");
        List<String> zip = List.of("java/util/zip/ZipFile");
        List<String> lookup = List.of("java/lang/invoke/MethodHandles$Lookup");
        List<String> provider = new ArrayList<>();
        for (Class<?> type = FileSystems.getDefault().provider().getClass();
                type != Object.class;
                type = type.getSuperclass()) {
            provider.add(type.getName().replace('.', '/'));
        }
        List<JdkHook> hooks = new ArrayList<>(List.of(
                hook(classPath, "getResource" + TEXT, 1, Event.FIND_CLASS),
                hook(List.of("java/lang/ClassLoader"), "postDefineClass" + ANY, 1, Event.DEFINE_CLASS),
                hook(lookup, "defineHiddenClass\\w*" + ANY, 1, Event.DEFINE_CLASS),
                hook(classPath, "findResource" + TEXT, 1, Event.FIND_RESOURCE),
                hook(classPath, "findResources" + TEXT, 1, Event.FIND_RESOURCES),
                hook(List.of("java/io/FileInputStream"), "open" + TEXT, 1, Event.OPEN_FILE),
                hook(List.of("java/io/FileOutputStream"), "open" + TEXT, 1, Event.OPEN_FILE),
                hook(List.of("java/io/RandomAccessFile"), "open" + TEXT, 1, Event.OPEN_FILE),
                hook(
                        file,
                        "(exists|is(File|Directory)|can(Read|Write|Execute)|length|lastModified|delete|createNewFile|mkdir)"
                                + ANY,
                        0,
                        Event.FIND_FILE),
                hook(file, "(list|listFiles|renameTo)" + ANY, 0, Event.LIST_FOLDER),
                hook(file, "renameTo" + ANY, 0, Event.OPEN_FILE),
                hook(provider, "\\w+" + PATH, 1, Event.FIND_FILE),
                hook(provider, "(new\\w*(Channel|InputStream)|copy|move)" + PATH, 1, Event.OPEN_FILE),
                hook(provider, "createLink" + PATH, 2, Event.OPEN_FILE),
                hook(provider, "(newDirectoryStream|move)" + PATH, 1, Event.LIST_FOLDER),
                hook(
                        List.of(Path.of("").getClass().getName().replace('.', '/')),
                        "toRealPath" + ANY,
                        0,
                        Event.FIND_FILE),
                hook(zip, "getEntry" + TEXT, 1, Event.FIND_ENTRY),
                hook(zip, "getInputStream" + ANY, 1, Event.OPEN_ENTRY),
                hook(
                        List.of("java/util/zip/ZipFile", "java/util/jar/JarFile"),
                        "(entries|stream|versionedStream|size)" + ANY,
                        0,
                        Event.LIST_JAR),
                hook(List.of("java/lang/Class"), "privateGetDeclaredMethods" + ANY, 0, Event.REFLECT),
                hook(List.of("java/lang/Class"), "privateGetDeclaredConstructors" + ANY, 0, Event.REFLECT),
                hook(List.of("java/lang/Class"), "(getDeclaredClasses|getNestMembers)" + ANY, 0, Event.REFLECT),
                hook(lookup, "(find(Virtual|Static|Special|Constructor)|bind)" + ANY, 1, Event.REFLECT),
                hook(List.of("java/lang/Package"), "get(Implementation|Specification)\\w+" + ANY, 0, Event.PACKAGE),
                hook(List.of("java/lang/ProcessBuilder"), "start" + ANY, 0, Event.CHILD_PROCESS),
                hook(List.of("java/lang/Runtime"), "(load0|loadLibrary0)" + ANY, 1, Event.NATIVE_CODE)));
        if (Runtime.version().feature() >= 21) {
            hooks.add(hook(
                    List.of("jdk/internal/foreign/abi/AbstractLinker"), "downcallHandle" + ANY, 0, Event.NATIVE_CODE));
        }
        return hooks;
    }

    private static JdkHook hook(List<String> owners, String methods, int slot, Event event) {
        return new JdkHook(owners, Pattern.compile(methods), slot, event);
    }
}
