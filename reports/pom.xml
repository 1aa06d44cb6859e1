<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.preflab</groupId>
    <artifactId>preflab-parent</artifactId>
    <version>0.2.0</version>
  </parent>
  <artifactId>preflab-reports</artifactId>
  <description>Reports as HTML pages.</description>

  <dependencies>
    <dependency>
      <groupId>dev.preflab</groupId>
      <artifactId>preflab-session</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>org.webjars.npm</groupId>
      <artifactId>uplot</artifactId>
      <version>1.6.30</version>
    </dependency>
  </dependencies>
</project>
