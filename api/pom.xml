<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.preflab</groupId>
    <artifactId>preflab-parent</artifactId>
    <version>0.2.0</version>
  </parent>
  <artifactId>preflab-api</artifactId>
  <description>The library, on which the command line is built.</description>

  <dependencies>
    <dependency>
      <groupId>dev.preflab</groupId>
      <artifactId>preflab-bench</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>dev.preflab</groupId>
      <artifactId>preflab-labelling</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>dev.preflab</groupId>
      <artifactId>preflab-video</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>org.slf4j</groupId>
      <artifactId>slf4j-nop</artifactId>
      <version>2.0.20</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>dev.preflab</groupId>
      <artifactId>preflab-test-support</artifactId>
      <version>${project.version}</version>
      <scope>test</scope>
    </dependency>
  </dependencies>
</project>
