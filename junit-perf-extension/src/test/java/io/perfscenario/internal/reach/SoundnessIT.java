package io.perfscenario.internal.reach;

import static io.perfscenario.internal.result.Difference.Kind.ADDED;
import static io.perfscenario.internal.result.Difference.Kind.CHILD_PROCESS;
import static io.perfscenario.internal.result.Difference.Kind.CLASS;
import static io.perfscenario.internal.result.Difference.Kind.CLASS_LOADER;
import static io.perfscenario.internal.result.Difference.Kind.FILE;
import static io.perfscenario.internal.result.Difference.Kind.FOLDER;
import static io.perfscenario.internal.result.Difference.Kind.MEMBERS;
import static io.perfscenario.internal.result.Difference.Kind.METHOD;
import static io.perfscenario.internal.result.Difference.Kind.NATIVE_CODE;
import static io.perfscenario.internal.result.Difference.Kind.PACKAGE;
import static io.perfscenario.internal.result.Difference.Kind.RESOURCE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import io.perfscenario.internal.result.Difference;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/** The ways in which a change can act. Each program is run on both builds, which shows that the change does act. */
@Tag("concurrent")
@Tag("basic")
class SoundnessIT {
    private static final String CLASS_PATH =
            "classes [[first.jar second.jar|second.jar first.jar]] [[lib-1.jar|lib-2.jar]] parts.jar";
    private static final String SCAN =
            "return new File(new File(Main.class.getResource(\"Main.class\").toURI()).getParent()).list().length;";
    private static final String BYTES = "Main.class.getResourceAsStream(\"A.class\").readAllBytes()";
    private static final String HASH = "return Arrays.hashCode(" + BYTES + ");";
    private static final String COUNT = "return A.class.getDeclaredMethods().length;";
    private static final String FIND = "return Class.forName(\"PKG.A\");";

    private record Case(String name, String program, Consumer<TwoBuilds.Outcome> check) {}

    private final List<Case> cases = new ArrayList<>();

    @TestFactory
    Stream<DynamicTest> aScenarioMeets(@TempDir Path folder) throws IOException {
        // First, since they must find the fork still going.
        additionsThatAreOnlySeen();
        additionsThatAct();
        code();
        structure();
        reflection();
        resources();
        libraries();
        workTree();
        blindSpots();
        harmless();
        TwoBuilds builds = new TwoBuilds(folder);
        cases.forEach(it -> builds.add(it.program()));
        List<TwoBuilds.Outcome> outcomes = builds.run(CLASS_PATH);
        return IntStream.range(0, cases.size())
                .mapToObj(i -> dynamicTest(
                        cases.get(i).name(), () -> cases.get(i).check().accept(outcomes.get(i))));
    }

    private void additionsThatAreOnlySeen() {
        sees(
                "a new method of a supertype",
                "return B.class.getMethods().length;",
                "class A { [[|public void f() {}]] } class B extends A {}");
        sees(
                "a new constructor",
                "return A.class.getDeclaredConstructors().length;",
                "class A { A() {} [[|A(int x) {}]] }");
        sees("a new nested class", "return A.class.getDeclaredClasses().length;", "class A { [[|class B {}]] }");
        sees(
                "a handle of a new method",
                "return MethodHandles.lookup().findStatic(A.class, \"f\", MethodType.methodType(void.class));",
                "class A { [[|static void f() {}]] }");
        sees(
                "a new method that renumbers lambdas",
                COUNT,
                "class A { [[|@Deprecated Runnable f() { return () -> {}; }]] Runnable g() { return () -> {}; } }");
        sees(
                "a new method beside edited code that does not run",
                COUNT,
                "class A { [[|void f() {}]] int g() { return [[1|2]]; } }");
        sees("a new method that returns a new record", COUNT, "class A { [[|B f() { return null; } record B() {}]] }");
        sees("the file of a class with a new method", HASH, "class A { [[|void f() {}]] }");
        sees("the file of a new class", HASH, "[[|class A {}]]");
        sees("a new class, found by name", FIND, "[[|class A { void f() {} }]]");
        sees("a new class in a scan", SCAN, "[[|class A implements Runnable { public void run() {} }]]");
    }

    private void additionsThatAct() {
        String create = "return Class.forName(\"PKG.A\").getDeclaredConstructor().newInstance() != null;";
        meets("a new class's constructor", METHOD, create, "[[|class A {}]]");
        meets("a new class's static initializer", METHOD, FIND, "[[|class A { static int size = 1; }]]");
        meets(
                "a new method that reflection calls",
                METHOD,
                "return A.class.getDeclaredMethod(\"f\").invoke(null);",
                "class A { [[|static void f() {}]] }");
        meets(
                "a new class that overrides",
                CLASS,
                FIND,
                "class B { void f() {} } [[|class A extends B { void f() {} }]]");
        meets("a new class with a finalizer", CLASS, FIND, "[[|class A { protected void finalize() {} }]]");
        meets("a new abstract method", CLASS, COUNT, "interface A { [[|void f();]] }");
        meets(
                "a new method and a removed one",
                MEMBERS,
                COUNT,
                "class A { [[private void f() {}|void g() {} void h() {}]] }");
        meets(
                "a new method and a new annotation",
                MEMBERS,
                COUNT,
                "class A { [[|void f() {} @Deprecated]] void g() {} }");
        meets(
                "the file of a class with a new method and an edited one",
                RESOURCE,
                HASH,
                "class A { [[|void f() {}]] int g() { return [[1|2]]; } }");
        meets("a new class and a removed one in a scan", FOLDER, SCAN, "[[class B {}|class A {} class C {}]]");
        meets("a new class and a new resource in a scan", FOLDER, SCAN, "[[|class Z {}]]\n--- A.txt\n[[|1]]");
        String initialized = "[[|class A { static int size = 1; }]]";
        meets(
                "a new class that is defined as a hidden one",
                CLASS_LOADER,
                "return MethodHandles.lookup().defineHiddenClass(" + BYTES + ", true) != null;",
                initialized);
        meets(
                "a new class that is defined without a name",
                CLASS_LOADER,
                "byte[] file = " + BYTES + "; return Class.forName(\"PKG.A\", true,"
                        + " new ClassLoader(null) { { defineClass(null, file, 0, file.length); } });",
                initialized);
    }

    private void code() {
        meets(
                "a path taken once in thousands of calls",
                METHOD,
                "int sum = 0; for (int i = 0; i < 50_000; i++) { sum += i == 40_000 ? A.rare() : 0; } return sum;",
                "class A { static int rare() { return [[1|2]]; } }");
        meets(
                "a constructor that builds other data",
                METHOD,
                "return new A().rows.length;",
                "class A { int[] rows = new int[ [[1|9]] ]; }");
        meets("a static initializer", METHOD, "return A.size;", "class A { static int size = [[1|2]]; }");
        meets(
                "a new static initializer",
                METHOD,
                "return A.size;",
                "class A { static int size; [[|static { size = 2; }]] }");
        meets(
                "a constant that the compiler copied",
                METHOD,
                "return A.SIZE;",
                "class A { static final int SIZE = [[1|2]]; }");
        meets(
                "a lambda",
                METHOD,
                "return A.f().get();",
                "class A { static Supplier<Object> f() { return () -> [[1|2]]; } }");
        meets(
                "lambdas that changed places",
                METHOD,
                "return A.f().get(0).get();",
                "class A { static List<Supplier<Object>> f() { return List.of([[() -> 1, () -> 2|() -> 2, () -> 1]]); } }");
        meets(
                "a lock",
                METHOD,
                "return new A().f();",
                "class A { [[|synchronized]] boolean f() { return Thread.holdsLock(this); } }");
        meets(
                "another catch clause",
                METHOD,
                "return A.f();",
                "class A { static int f() { try { return Integer.parseInt(\"\"); } catch ([[Exception|Error]] e) { return 0; } } }");
        meets(
                "code on another thread",
                METHOD,
                "return java.util.concurrent.CompletableFuture.supplyAsync(A::f).get();",
                "class A { static int f() { return [[1|2]]; } }");
    }

    private void structure() {
        meets(
                "a removed override",
                CLASS,
                "A a = new B(); return a.f();",
                "class A { int f() { return 1; } } class B extends A { [[int f() { return 2; }|]] }");
        meets(
                "a removed method that hid a default one",
                CLASS,
                "I i = new B(); return i.f();",
                "interface I { default int f() { return 1; } } class A { [[public int f() { return 2; }|]] } class B extends A implements I {}");
        meets(
                "a new override",
                METHOD,
                "A a = new B(); return a.f();",
                "class A { int f() { return 1; } } class B extends A { [[|int f() { return 2; }]] }");
        meets(
                "a method that starts to be overridden",
                CLASS,
                "return new B().g();",
                "class A { [[private|]] int f() { return 1; } int g() { return f(); } } class B extends A { int f() { return 2; } }");
        meets(
                "a removed static initializer",
                CLASS,
                "return A.size;",
                "class A { static int size; [[static { size = 2; }|]] }");
        meets(
                "another supertype",
                CLASS,
                "Object a = new A(); return a instanceof RandomAccess;",
                "class A [[|implements RandomAccess]] {}");
        meets(
                "a default method that initializes its interface",
                CLASS,
                "new B(); return A.count;",
                "class A { static int count; } interface I { int X = A.count++; [[|default void f() {}]] } class B implements I {}");
        meets("a removed class, sought by name", CLASS, "return Class.forName(\"PKG.A\");", "[[class A {}|]]");
        mayMeet("a new field", CLASS, "return new A() != null;", "class A { [[|long padding;]] }");
        mayMeet("a field that is now volatile", CLASS, "return new A().x;", "class A { [[|volatile]] int x; }");
        mayMeet(
                "a new override that is never called",
                CLASS,
                "new B(); return new A().f();",
                "class A { int f() { return 1; } } class B extends A { [[|int f() { return 2; }]] }");
    }

    private void reflection() {
        meets(
                "an annotation on a class",
                CLASS,
                "return A.class.getAnnotations().length;",
                "[[|@Deprecated]] class A {}");
        meets(
                "an annotation on a method",
                MEMBERS,
                "return A.class.getDeclaredMethod(\"f\").getAnnotations().length;",
                "class A { [[|@Deprecated]] void f() {} }");
        meets(
                "an annotation on a method of a supertype",
                MEMBERS,
                "return B.class.getMethod(\"f\").getAnnotations().length;",
                "class A { [[|@Deprecated]] public void f() {} } class B extends A {}");
        meets(
                "a removed private method",
                MEMBERS,
                "return A.class.getDeclaredMethods().length;",
                "class A { [[private void f() {}|]] }");
        meets(
                "a removed nested class",
                MEMBERS,
                "return A.class.getDeclaredClasses().length;",
                "class A { [[class B {}|]] }");
        meets("a scan for classes", FOLDER, SCAN, "[[class A {}|]]");
        meets("a class file that is read", RESOURCE, HASH, "class A { int f() { return [[1|2]]; } }");
        meets(
                "a class file that is read among all its copies",
                RESOURCE,
                "return Arrays.hashCode(ClassLoader.getSystemResources(\"PKG/A.class\").nextElement().openStream().readAllBytes());",
                "class A { int f() { return [[1|2]]; } }");
    }

    private void resources() {
        String read = "return new String(Main.class.getResourceAsStream(\"size.txt\").readAllBytes());";
        meets("a changed resource", RESOURCE, read, "\n--- size.txt\n[[1|2]]");
        meets("a new resource", RESOURCE, read, "\n--- size.txt\n[[|2]]");
        meets("a removed resource", RESOURCE, read, "\n--- size.txt\n[[1|]]");
        meets(
                "a resource that is read as a file",
                RESOURCE,
                "return Files.readString(Path.of(\"../classes/PKG/./size.txt\"));",
                "\n--- size.txt\n[[1|2]]");
        meets(
                "a removed folder of resources",
                FOLDER,
                "return Main.class.getResource(\"rules\") == null;",
                "\n--- classes/PKG/rules/one.txt\n[[1|]]");
        String load =
                "return ServiceLoader.load(Main.S.class).stream().map(it -> it.type()).toList(); } public interface S {} public static class A implements S {} public static class B implements S {";
        meets("a changed service file", RESOURCE, load, "\n--- classes/META-INF/services/PKG.Main$S\nPKG.Main$[[A|B]]");
        meets("a new service file", RESOURCE, load, "\n--- classes/META-INF/services/PKG.Main$S\n[[|PKG.Main$A]]");
        meets(
                "a removed service file, behind one that stays",
                RESOURCE,
                load,
                "\n--- classes/META-INF/services/PKG.Main$S\nPKG.Main$A\n--- lib-1.jar/META-INF/services/PKG.Main$S\nPKG.Main$B");
    }

    private void libraries() {
        String read = "return new String(Main.class.getResourceAsStream(\"size.txt\").readAllBytes());";
        meets(
                "a library's code",
                METHOD,
                "return A.f();",
                "\n--- parts.jar/PKG/A.java\nclass A { static int f() { return [[1|2]]; } }");
        meets("a library's version", RESOURCE, read, "\n--- lib-1.jar/PKG/size.txt\n1\n--- lib-2.jar/PKG/size.txt\n2");
        meets(
                "the order of the class path",
                RESOURCE,
                read,
                "\n--- first.jar/PKG/size.txt\n1\n--- second.jar/PKG/size.txt\n2");
        meets(
                "a jar that only a manifest names, and the version in a manifest",
                PACKAGE,
                "return PKG.lib.A.class.getPackage().getImplementationVersion();",
                """

                --- named.jar/PKG/lib/A.java
                public class A {}
                --- named.jar/META-INF/MANIFEST.MF
                Implementation-Version: [[1|2]]
                Created-By: a test
                --- parts.jar/META-INF/MANIFEST.MF
                Class-Path: named.jar
                Created-By: a test
                """);
        meets(
                "an entry that is read from its jar",
                RESOURCE,
                "JarFile jar = new JarFile(\"../parts.jar\"); return jar.getInputStream(new JarEntry(\"PKG/size.txt\")).read();",
                "\n--- parts.jar/PKG/size.txt\n[[1|2]]");
    }

    private void workTree() {
        String file = "\n--- work/PKG/size.txt\n";
        meets("a file, as a stream", FILE, "return new FileInputStream(\"PKG/size.txt\").read();", file + "[[1|2]]");
        meets(
                "a file, at random",
                FILE,
                "return new RandomAccessFile(\"PKG/size.txt\", \"r\").read();",
                file + "[[1|2]]");
        meets(
                "a file, as a channel",
                FILE,
                "return java.nio.channels.FileChannel.open(Path.of(\"PKG/size.txt\")).size();",
                file + "[[1|22]]");
        meets(
                "a file, through a copy",
                FILE,
                "return Files.readString(Files.copy(Path.of(\"PKG/size.txt\"), Path.of(\"PKG/copy\")));",
                file + "[[1|2]]");
        meets(
                "a file, through a link",
                FILE,
                "return Files.readString(Files.createSymbolicLink(Path.of(\"PKG/link\"), Path.of(\"size.txt\")));",
                file + "[[1|2]]");
        meets("a file's length", FILE, "return new File(\"PKG/../PKG/size.txt\").length();", file + "[[1|22]]");
        meets("a removed file", FILE, "return Files.exists(Path.of(\"PKG/size.txt\"));", file + "[[1|]]");
        meets("a new folder", FILE, "return Files.isDirectory(Path.of(\"PKG\"));", file + "[[|2]]");
        meets(
                "a listing",
                FILE,
                "return Files.list(Path.of(\"PKG\")).count();",
                file + "[[1|]]\n--- work/PKG/other.txt\n1");
    }

    private void blindSpots() {
        mayMeet(
                "a child process",
                CHILD_PROCESS,
                "return new ProcessBuilder(System.getProperty(\"java.home\") + \"/bin/java\", \"-version\").start().waitFor();",
                "");
        mayMeet("native code", NATIVE_CODE, "System.loadLibrary(\"sample\"); return 0;", "");
        meets(
                "another class loader",
                CLASS_LOADER,
                "URL[] classes = {Main.class.getProtectionDomain().getCodeSource().getLocation()}; return new URLClassLoader(classes, null).loadClass(\"PKG.A\").getMethod(\"f\").invoke(null);",
                "\n--- A.java\npublic class A { public static int f() { return [[1|2]]; } }");
        meets(
                "another class loader, on a folder within the class path",
                RESOURCE,
                "return new URLClassLoader(new URL[] {Path.of(\"../classes/PKG\").toUri().toURL()}).getResource(\"size.txt\") == null;",
                "\n--- size.txt\n[[1|]]");
    }

    private void harmless() {
        misses(
                "a method that is not run",
                "return A.f();",
                "class A { static int f() { return 1; } static int g() { return [[1|2]]; } }");
        misses(
                "a new method that is not run",
                "return new A().f();",
                "class A { [[|String g() { return \"new\"; }]] int f() { return 1; } }");
        misses(
                "a new lambda ahead of one that is run",
                "return A.f().get();",
                "class A { static Runnable g() { return [[null|() -> {}]]; } static Supplier<Object> f() { return () -> 1; } }");
        misses(
                "comments and names of variables",
                "return A.f(1);",
                "class A { [[|\n/** New. */\n]] static int f(int [[x|y]]) { return [[x|y]]; } }");
        misses(
                "a constant that only another method uses",
                "return A.class.getDeclaredMethods().length + A.f();",
                "class A { static int f() { return 1; } int g() { return B.SIZE; } } class B { static final int SIZE = [[1|2]]; }");
        misses("a class that is not loaded", "return 1;", "class A { [[|int x;]] }");
        misses(
                "reflection on a class whose code alone differs",
                "return A.class.getDeclaredMethods().length;",
                "class A { int f() { return [[1|2]]; } }");
        misses(
                "an unchanged method in a changed jar",
                "return A.f();",
                "\n--- parts.jar/PKG/A.java\nclass A { static int f() { return 1; } int g() { return [[1|2]]; } }");
        misses(
                "a resource beside a changed one",
                "return Main.class.getResourceAsStream(\"same.txt\").read();",
                "\n--- parts.jar/PKG/same.txt\n1\n--- parts.jar/PKG/size.txt\n[[1|2]]");
        misses(
                "a file beside a changed one",
                "return Files.readString(Path.of(\"PKG/same.txt\"));",
                "\n--- work/PKG/same.txt\n1\n--- work/PKG/README.md\n[[1|2]]");
        misses(
                "the JDK's own native code",
                "return NetworkInterface.getByName(\"none\") + \" \" + new java.util.zip.Deflater().finished();",
                "");
    }

    private void meets(String name, Difference.Kind kind, String run, String rest) {
        add(name, run, rest, outcome -> {
            assertThat(outcome.now()).isNotEqualTo(outcome.reference());
            assertThat(outcome.met()).extracting(Difference::kind).contains(kind);
            assertThat(outcome.endsTheFork()).isTrue();
        });
    }

    private void sees(String name, String run, String rest) {
        add(name, run, rest, outcome -> {
            assertThat(outcome.now()).isNotEqualTo(outcome.reference()).doesNotStartWith("threw");
            assertThat(outcome.met()).extracting(Difference::kind).containsOnly(ADDED);
            assertThat(outcome.endsTheFork()).isFalse();
        });
    }

    /** For what could change the speed, though this program's result does not show it. */
    private void mayMeet(String name, Difference.Kind kind, String run, String rest) {
        add(
                name,
                run,
                rest,
                outcome ->
                        assertThat(outcome.met()).extracting(Difference::kind).contains(kind));
    }

    private void misses(String name, String run, String rest) {
        add("not " + name, run, rest, outcome -> {
            assertThat(outcome.now()).isEqualTo(outcome.reference()).doesNotStartWith("threw");
            assertThat(outcome.met()).isEmpty();
        });
    }

    private void add(String name, String run, String rest, Consumer<TwoBuilds.Outcome> check) {
        cases.add(new Case(
                name,
                "--- Main.java\npublic class Main { public static Object run() throws Exception { " + run + " } }\n"
                        + rest + "\n",
                check));
    }
}
