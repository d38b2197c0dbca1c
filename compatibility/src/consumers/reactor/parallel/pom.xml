<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>shop</groupId>
    <artifactId>parent</artifactId>
    <version>1-SNAPSHOT</version>
    <relativePath>../../parent</relativePath>
  </parent>
  <artifactId>parallel</artifactId>

  <properties>
    <junit.version>6.1.3</junit.version>
    <surefire.version>3.6.0</surefire.version>
    <forkCount>2</forkCount>
  </properties>
</project>
