package io.perfscenario.testing;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/** The build files of a {@link SampleRepository}, by path. Plugins have the versions that this project uses. */
record SampleBuildFiles(
        List<String> dependencies, List<String> dependenciesOfLib, Optional<Path> extension, String configuration) {
    private static final String JUNIT = "org.junit.jupiter:junit-jupiter:5.14.5";
    private static final String PARENT =
            "<groupId>sample</groupId><artifactId>parent</artifactId><version>1-SNAPSHOT</version>";
    private static final Map<String, String> GRADLE_SCOPES =
            Map.of("compile", "implementation", "runtime", "runtimeOnly", "test", "testImplementation");

    Map<String, String> maven() {
        String libraries = dependency("sample:lib:1-SNAPSHOT", "") + forMaven(dependencies);
        String testLibraries = extension
                .map(jar -> dependency(JUNIT + ":test", "")
                        + dependency(
                                "io.perfscenario:junit-perf-extension:0:system",
                                "<systemPath>" + jar + "</systemPath>"))
                .orElse("");
        return Map.of(
                "pom.xml", """
                <project><modelVersion>4.0.0</modelVersion>%s<packaging>pom</packaging>
                  <modules><module>lib</module><module>app</module></modules>
                  <properties>
                    <maven.compiler.release>17</maven.compiler.release>
                    <argLine>-XX:TieredStopAtLevel=1</argLine>
                    <project.build.sourceEncoding>UTF-8</project.build.sourceEncoding>
                  </properties>
                  <build><pluginManagement><plugins>
                    <plugin><artifactId>maven-resources-plugin</artifactId><version>3.3.1</version></plugin>
                    <plugin><artifactId>maven-compiler-plugin</artifactId><version>3.14.1</version></plugin>
                    <plugin><artifactId>maven-surefire-plugin</artifactId><version>3.5.4</version></plugin>
                    <plugin><artifactId>maven-jar-plugin</artifactId><version>3.4.2</version></plugin>
                  </plugins></pluginManagement></build>
                </project>
                """.formatted(PARENT),
                "lib/pom.xml", module("lib", forMaven(dependenciesOfLib), ""),
                "app/pom.xml", module("app", libraries + testLibraries, configuration));
    }

    Map<String, String> gradle() {
        String testLibraries = extension.map(jar -> """
                    testImplementation '%s', files('%s')
                    testRuntimeOnly 'org.junit.platform:junit-platform-launcher'
                """.formatted(JUNIT, jar)).orElse("");
        return Map.of(
                "settings.gradle",
                "rootProject.name = 'sample'\ninclude 'lib', 'app'\n",
                "lib/build.gradle",
                "plugins { id 'java-library' }\nrepositories { mavenCentral() }\ndependencies {\n"
                        + forGradle(dependenciesOfLib) + "}\n",
                "app/build.gradle",
                """
                plugins { id 'java' }
                repositories { mavenCentral() }
                dependencies {
                    implementation project(':lib')
                %s%s}
                test {
                    useJUnitPlatform()
                    jvmArgs '-XX:TieredStopAtLevel=1'
                    systemProperties providers.systemPropertiesPrefixedBy('perf.').get()
                    testLogging { showStandardStreams = true; exceptionFormat = 'full' }
                }
                %s
                """.formatted(forGradle(dependencies), testLibraries, configuration));
    }

    private static String module(String name, String dependencies, String configuration) {
        return """
                <project><modelVersion>4.0.0</modelVersion><parent>%s</parent><artifactId>%s</artifactId>
                  <dependencies>%s</dependencies>%s
                </project>
                """.formatted(PARENT, name, dependencies, configuration);
    }

    private static String forMaven(List<String> libraries) {
        return libraries.stream().map(library -> dependency(library, "")).collect(Collectors.joining());
    }

    private static String forGradle(List<String> libraries) {
        return libraries.stream()
                .map(SampleBuildFiles::parts)
                .map(parts ->
                        "    %s \"%s:%s:%s\"\n".formatted(GRADLE_SCOPES.get(parts[3]), parts[0], parts[1], parts[2]))
                .collect(Collectors.joining());
    }

    /** Group, name, version and scope. */
    private static String[] parts(String coordinates) {
        return (coordinates + ":compile").split(":", -1);
    }

    private static String dependency(String coordinates, String more) {
        String[] parts = parts(coordinates);
        return "<dependency><groupId>%s</groupId><artifactId>%s</artifactId><version>%s</version>%s</dependency>"
                .formatted(parts[0], parts[1], parts[2], "<scope>" + parts[3] + "</scope>" + more);
    }
}
