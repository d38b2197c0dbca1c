package io.perfscenario.testing;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The build files of a {@link SampleRepository}, by path. Plugins have the versions that this project uses. */
final class SampleBuildFiles {
    private static final String PARENT =
            "<groupId>sample</groupId><artifactId>parent</artifactId><version>1-SNAPSHOT</version>";

    private SampleBuildFiles() {}

    static Map<String, String> maven(List<String> dependencies, Optional<Path> extension, String junit) {
        String libraries = Stream.concat(Stream.of("sample:lib:1-SNAPSHOT"), dependencies.stream())
                .map(coordinates -> dependency(coordinates, ""))
                .collect(Collectors.joining());
        String testLibraries = extension
                .map(jar -> dependency(junit, "<scope>test</scope>")
                        + dependency(
                                "io.perfscenario:junit-perf-extension:0",
                                "<scope>system</scope><systemPath>" + jar + "</systemPath>"))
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
                "lib/pom.xml", module("lib", ""),
                "app/pom.xml", module("app", libraries + testLibraries));
    }

    static Map<String, String> gradle(List<String> dependencies, Optional<Path> extension, String junit) {
        String libraries = dependencies.stream()
                .map("    implementation \"%s\"\n"::formatted)
                .collect(Collectors.joining());
        String testLibraries = extension.map(jar -> """
                    testImplementation '%s', files('%s')
                    testRuntimeOnly 'org.junit.platform:junit-platform-launcher'
                """.formatted(junit, jar)).orElse("");
        return Map.of(
                "settings.gradle", "rootProject.name = 'sample'\ninclude 'lib', 'app'\n",
                "lib/build.gradle", "plugins { id 'java-library' }\n",
                "app/build.gradle", """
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
                """.formatted(libraries, testLibraries));
    }

    private static String module(String name, String dependencies) {
        return """
                <project><modelVersion>4.0.0</modelVersion><parent>%s</parent><artifactId>%s</artifactId>
                  <dependencies>%s</dependencies>
                </project>
                """.formatted(PARENT, name, dependencies);
    }

    private static String dependency(String coordinates, String more) {
        String[] parts = coordinates.split(":", 3);
        return "<dependency><groupId>%s</groupId><artifactId>%s</artifactId><version>%s</version>%s</dependency>"
                .formatted(parts[0], parts[1], parts[2], more);
    }
}
