<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.preflab</groupId>
    <artifactId>preflab-parent</artifactId>
    <version>0.2.0</version>
  </parent>
  <artifactId>preflab-python</artifactId>
  <description>The child Python process: Gymnasium environments, and methods written in Python.</description>

  <dependencies>
    <dependency>
      <groupId>dev.preflab</groupId>
      <artifactId>preflab-preferences</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>dev.preflab</groupId>
      <artifactId>preflab-tasks</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>tools.jackson.core</groupId>
      <artifactId>jackson-databind</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.preflab</groupId>
      <artifactId>preflab-test-support</artifactId>
      <version>${project.version}</version>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <configuration>
          <excludes>
            <exclude>**/__pycache__/**</exclude>
          </excludes>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
