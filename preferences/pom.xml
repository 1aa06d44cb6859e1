<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.preflab</groupId>
    <artifactId>preflab-parent</artifactId>
    <version>0.2.0</version>
  </parent>
  <artifactId>preflab-preferences</artifactId>
  <description>Clips, answers, reward models, strategies, teachers and the learner.</description>

  <dependencies>
    <dependency>
      <groupId>org.ejml</groupId>
      <artifactId>ejml-ddense</artifactId>
      <version>0.46.1</version>
    </dependency>
    <dependency>
      <groupId>dev.preflab</groupId>
      <artifactId>preflab-rl</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>dev.preflab</groupId>
      <artifactId>preflab-test-support</artifactId>
      <version>${project.version}</version>
      <scope>test</scope>
    </dependency>
  </dependencies>
</project>
