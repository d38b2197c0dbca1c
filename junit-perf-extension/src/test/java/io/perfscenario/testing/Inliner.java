package io.perfscenario.testing;

/**
 * An annotation processor in {@code lib} that copies code from there into the tests of {@code app}. A test class then
 * differs while its source is the same, as one that calls Kotlin's {@code inline fun} does, without that slow compiler.
 */
public final class Inliner {
    /** Goes among the plugins of {@code app}. */
    public static final String MAVEN_PLUGIN = """
            <plugin><artifactId>maven-compiler-plugin</artifactId><executions><execution>
              <id>default-testCompile</id>
              <configuration><annotationProcessors><name>sample.Inliner</name></annotationProcessors></configuration>
            </execution></executions></plugin>
            """;

    private Inliner() {}

    /** Gives that scenario a generated test class {@code <scenario>TestInlined} with these members. */
    public static void inline(SampleRepository repository, String scenario, String members) {
        repository.write("lib/src/main/resources/inline/" + scenario + "Test.txt", members);
        repository.write("lib/src/main/java/sample/Inliner.java", """
                package sample;
                import java.io.*;
                import java.util.Set;
                import javax.annotation.processing.*;
                import javax.lang.model.SourceVersion;
                import javax.lang.model.element.*;
                @SupportedAnnotationTypes("*")
                public class Inliner extends AbstractProcessor {
                    public SourceVersion getSupportedSourceVersion() { return SourceVersion.latest(); }
                    public boolean process(Set<? extends TypeElement> annotations, RoundEnvironment round) {
                        for (Element test : round.getRootElements()) {
                            String name = test.getSimpleName() + "Inlined";
                            InputStream members = getClass().getResourceAsStream("/inline/" + test.getSimpleName() + ".txt");
                            if (members == null) continue;
                            try (members; Writer out = processingEnv.getFiler().createSourceFile("sample." + name).openWriter()) {
                                out.write("package sample; class " + name + " {" + new String(members.readAllBytes()) + "}");
                            } catch (IOException e) {
                                throw new UncheckedIOException(e);
                            }
                        }
                        return false;
                    }
                }
                """);
    }
}
