<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <groupId>io.perfscenario</groupId>
  <artifactId>perfscenario-parent</artifactId>
  <version>0.1.0-SNAPSHOT</version>
  <packaging>pom</packaging>
  <name>PerfScenario</name>
  <description>A JUnit Jupiter extension that fails a test when code gets slower.</description>

  <modules>
    <module>junit-perf-extension</module>
    <module>junit-perf-jmh</module>
    <module>junit-perf-cli</module>
    <module>derby-scenarios</module>
    <module>examples</module>
    <module>compatibility</module>
  </modules>

  <properties>
    <maven.compiler.release>17</maven.compiler.release>
    <project.build.sourceEncoding>UTF-8</project.build.sourceEncoding>
    <project.build.outputTimestamp>2026-12-31T00:00:00Z</project.build.outputTimestamp>
    <junit.version>5.14.5</junit.version>
    <jmh.version>1.37</jmh.version>
    <surefire.version>3.5.4</surefire.version>
    <errorprone>-Xplugin:ErrorProne</errorprone>
    <!-- An *IT runs only in the profile "wide", unless it has this tag. -->
    <itTags>basic</itTags>
    <conditionsTurnedOff/>
    <usersMavenOptions/>
    <!-- The JVMs of tests and sample builds end before the optimizing compiler pays. Forks drop these flags. -->
    <quickStart>-XX:TieredStopAtLevel=1 -XX:+UseSerialGC</quickStart>
  </properties>

  <dependencyManagement>
    <dependencies>
      <dependency>
        <groupId>org.junit</groupId>
        <artifactId>junit-bom</artifactId>
        <version>${junit.version}</version>
        <type>pom</type>
        <scope>import</scope>
      </dependency>
      <dependency>
        <groupId>org.assertj</groupId>
        <artifactId>assertj-core</artifactId>
        <version>3.27.7</version>
      </dependency>
      <dependency>
        <groupId>org.jspecify</groupId>
        <artifactId>jspecify</artifactId>
        <version>1.0.1</version>
      </dependency>
      <dependency>
        <groupId>org.ow2.asm</groupId>
        <artifactId>asm-tree</artifactId>
        <version>9.9.1</version>
      </dependency>
      <dependency>
        <groupId>io.perfscenario</groupId>
        <artifactId>junit-perf-extension</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>io.perfscenario</groupId>
        <artifactId>junit-perf-jmh</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>org.openjdk.jmh</groupId>
        <artifactId>jmh-core</artifactId>
        <version>${jmh.version}</version>
      </dependency>
    </dependencies>
  </dependencyManagement>

  <build>
    <pluginManagement>
      <plugins>
        <plugin>
          <artifactId>maven-clean-plugin</artifactId>
          <version>3.5.0</version>
        </plugin>
        <plugin>
          <artifactId>maven-resources-plugin</artifactId>
          <version>3.3.1</version>
        </plugin>
        <plugin>
          <artifactId>maven-jar-plugin</artifactId>
          <version>3.4.2</version>
        </plugin>
        <plugin>
          <artifactId>maven-install-plugin</artifactId>
          <version>3.1.4</version>
        </plugin>
        <plugin>
          <artifactId>maven-deploy-plugin</artifactId>
          <version>3.1.4</version>
        </plugin>
        <plugin>
          <artifactId>maven-site-plugin</artifactId>
          <version>3.21.0</version>
        </plugin>
        <plugin>
          <artifactId>maven-shade-plugin</artifactId>
          <version>3.6.1</version>
        </plugin>
        <plugin>
          <artifactId>maven-compiler-plugin</artifactId>
          <version>3.14.1</version>
        </plugin>
        <plugin>
          <artifactId>maven-surefire-plugin</artifactId>
          <version>${surefire.version}</version>
        </plugin>
        <plugin>
          <artifactId>maven-failsafe-plugin</artifactId>
          <version>${surefire.version}</version>
          <configuration>
            <argLine>${quickStart}</argLine>
            <redirectTestOutputToFile>true</redirectTestOutputToFile>
            <excludedEnvironmentVariables>CI,GITHUB_STEP_SUMMARY</excludedEnvironmentVariables>
            <environmentVariables>
              <!-- Without resuming, two builds that download one file each write a temporary file of their own. -->
              <MAVEN_OPTS>${usersMavenOptions} ${quickStart} -Daether.connector.resumeDownloads=false</MAVEN_OPTS>
              <GRADLE_OPTS>${quickStart} "-Dorg.gradle.jvmargs=${quickStart}"</GRADLE_OPTS>
            </environmentVariables>
            <properties>
              <configurationParameters>junit.jupiter.conditions.deactivate=${conditionsTurnedOff}</configurationParameters>
            </properties>
          </configuration>
          <executions>
            <!-- Classes with the tag "concurrent" need no quiet machine, so two run at a time. -->
            <execution>
              <id>concurrent</id>
              <goals>
                <goal>integration-test</goal>
              </goals>
              <configuration>
                <groups>(${itTags}) &amp; concurrent</groups>
                <forkCount>2</forkCount>
              </configuration>
            </execution>
            <execution>
              <id>alone</id>
              <goals>
                <goal>integration-test</goal>
                <goal>verify</goal>
              </goals>
              <configuration>
                <groups>(${itTags}) &amp; !concurrent</groups>
              </configuration>
            </execution>
          </executions>
        </plugin>
        <plugin>
          <groupId>com.diffplug.spotless</groupId>
          <artifactId>spotless-maven-plugin</artifactId>
          <version>3.11.0</version>
          <configuration>
            <java>
              <palantirJavaFormat>
                <version>2.103.0</version>
              </palantirJavaFormat>
            </java>
          </configuration>
        </plugin>
      </plugins>
    </pluginManagement>
  </build>

  <profiles>
    <!-- Runs every *IT, and the Spring example. -->
    <profile>
      <id>wide</id>
      <modules>
        <module>examples/spring</module>
      </modules>
      <properties>
        <itTags>any() | none()</itTags>
      </properties>
    </profile>
    <!-- A test that needs a tool says so with one of JUnit's @EnabledIf annotations. In CI it runs anyway, and fails. -->
    <profile>
      <id>ci</id>
      <activation>
        <property>
          <name>env.CI</name>
        </property>
      </activation>
      <properties>
        <conditionsTurnedOff>org.junit.jupiter.api.condition.EnabledIf*</conditionsTurnedOff>
      </properties>
    </profile>
    <!-- Sample builds may need the user's options, such as a proxy. -->
    <profile>
      <id>maven-options</id>
      <activation>
        <property>
          <name>env.MAVEN_OPTS</name>
        </property>
      </activation>
      <properties>
        <usersMavenOptions>${env.MAVEN_OPTS}</usersMavenOptions>
      </properties>
    </profile>
    <!-- On unless -Dquick is given. -->
    <profile>
      <id>lint</id>
      <activation>
        <property>
          <name>!quick</name>
        </property>
      </activation>
      <build>
        <plugins>
          <plugin>
            <artifactId>maven-compiler-plugin</artifactId>
            <configuration>
              <showWarnings>true</showWarnings>
              <compilerArgs>
                <arg>-Xlint:all</arg>
                <arg>-Werror</arg>
                <arg>-XDcompilePolicy=simple</arg>
                <arg>--should-stop=ifError=FLOW</arg>
              </compilerArgs>
              <annotationProcessorPaths>
                <path>
                  <groupId>com.google.errorprone</groupId>
                  <artifactId>error_prone_core</artifactId>
                  <version>2.42.0</version>
                </path>
                <path>
                  <groupId>com.uber.nullaway</groupId>
                  <artifactId>nullaway</artifactId>
                  <version>0.14.4</version>
                </path>
              </annotationProcessorPaths>
            </configuration>
            <executions>
              <execution>
                <id>default-compile</id>
                <configuration>
                  <compilerArgs combine.children="append">
                    <arg>${errorprone} -Xep:NullAway:ERROR -XepOpt:NullAway:OnlyNullMarked=true</arg>
                  </compilerArgs>
                </configuration>
              </execution>
              <execution>
                <id>default-testCompile</id>
                <configuration>
                  <compilerArgs combine.children="append">
                    <arg>${errorprone} -Xep:NullAway:OFF -XepOpt:NullAway:OnlyNullMarked=true</arg>
                  </compilerArgs>
                </configuration>
              </execution>
            </executions>
          </plugin>
          <plugin>
            <groupId>com.diffplug.spotless</groupId>
            <artifactId>spotless-maven-plugin</artifactId>
            <executions>
              <execution>
                <phase>prepare-package</phase>
                <goals>
                  <goal>check</goal>
                </goals>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>
    <profile>
      <id>benchmarks</id>
      <modules>
        <module>benchmarks</module>
      </modules>
    </profile>
  </profiles>
</project>
