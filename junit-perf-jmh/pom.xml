<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>io.perfscenario</groupId>
    <artifactId>perfscenario-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>junit-perf-jmh</artifactId>
  <name>PerfScenario for JMH benchmarks</name>

  <properties>
    <!-- The oldest JUnit that the jar supports, so that a project's own is never older. -->
    <junit.version>5.10.2</junit.version>
  </properties>

  <dependencies>
    <!-- Its own libraries are relocated once it is packaged, so no type of theirs may pass between the two modules. -->
    <dependency>
      <groupId>io.perfscenario</groupId>
      <artifactId>junit-perf-extension</artifactId>
    </dependency>
    <!-- A module of benchmarks seldom has JUnit. A project that has it most often names this artifact, and so replaces it whole. -->
    <dependency>
      <groupId>org.junit.jupiter</groupId>
      <artifactId>junit-jupiter</artifactId>
    </dependency>

    <!-- The user's own versions are used. -->
    <dependency>
      <groupId>org.openjdk.jmh</groupId>
      <artifactId>jmh-core</artifactId>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>org.junit.platform</groupId>
      <artifactId>junit-platform-engine</artifactId>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>org.junit.platform</groupId>
      <artifactId>junit-platform-launcher</artifactId>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>org.jspecify</groupId>
      <artifactId>jspecify</artifactId>
      <scope>provided</scope>
    </dependency>

    <dependency>
      <groupId>org.assertj</groupId>
      <artifactId>assertj-core</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <configuration>
          <redirectTestOutputToFile>true</redirectTestOutputToFile>
          <excludedEnvironmentVariables>GITHUB_STEP_SUMMARY</excludedEnvironmentVariables>
        </configuration>
      </plugin>
      <!-- What a compiler or JUnit loads on JDK 8 and 11 is compiled again for Java 8, and packaged that way. -->
      <plugin>
        <artifactId>maven-compiler-plugin</artifactId>
        <executions>
          <execution>
            <id>java-8</id>
            <phase>prepare-package</phase>
            <goals>
              <goal>compile</goal>
            </goals>
            <configuration>
              <!-- Not release 8, which cannot see the records that these classes use once they run on 17. -->
              <release combine.self="override"/>
              <source>8</source>
              <target>8</target>
              <includes>
                <include>io/perfscenario/jmh/*.java</include>
                <include>**/package-info.java</include>
                <include>**/JmhEntry.java</include>
              </includes>
              <outputDirectory>${project.build.directory}/java-8</outputDirectory>
              <implicit>none</implicit>
              <proc>none</proc>
              <showWarnings>false</showWarnings>
              <compilerArgs combine.self="override"/>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-resources-plugin</artifactId>
        <executions>
          <execution>
            <id>java-8</id>
            <phase>prepare-package</phase>
            <goals>
              <goal>copy-resources</goal>
            </goals>
            <configuration>
              <resources>
                <resource>
                  <directory>${project.build.directory}/java-8</directory>
                </resource>
              </resources>
              <outputDirectory>${project.build.outputDirectory}</outputDirectory>
              <overwrite>true</overwrite>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <configuration>
          <archive>
            <manifestEntries>
              <Automatic-Module-Name>io.perfscenario.jmh</Automatic-Module-Name>
            </manifestEntries>
          </archive>
        </configuration>
      </plugin>
      <plugin>
        <artifactId>maven-failsafe-plugin</artifactId>
      </plugin>
    </plugins>
  </build>
</project>
