<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 http://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <groupId>io.cairngraph</groupId>
  <artifactId>cairn-rival-arcadedb</artifactId>
  <version>0</version>
  <description>The classpath of ArcadeDB 26. No module of the build: only a benchmark run fetches it.</description>

  <dependencies>
    <dependency>
      <groupId>com.arcadedb</groupId>
      <artifactId>arcadedb-engine</artifactId>
      <version>26.12.1</version>
    </dependency>
  </dependencies>
</project>
