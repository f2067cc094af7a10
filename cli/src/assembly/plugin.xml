<?xml version="1.0" encoding="UTF-8"?>
<!-- Unpacks over a stock Gremlin Server, whose start script puts ext/*/plugin on the class path. It replaces no file. -->
<assembly xmlns="http://maven.apache.org/ASSEMBLY/2.2.0">
  <id>plugin</id>
  <formats>
    <format>tar.gz</format>
  </formats>
  <includeBaseDirectory>false</includeBaseDirectory>
  <files>
    <file>
      <source>${project.build.directory}/cairn-plugin.jar</source>
      <outputDirectory>ext/cairn/plugin</outputDirectory>
    </file>
  </files>
  <!-- Lucene stays in its own jars, which hold classes for several Java versions. -->
  <dependencySets>
    <dependencySet>
      <outputDirectory>ext/cairn/plugin</outputDirectory>
      <useProjectArtifact>false</useProjectArtifact>
      <includes>
        <include>org.apache.lucene:*</include>
      </includes>
    </dependencySet>
  </dependencySets>
  <fileSets>
    <fileSet>
      <directory>${project.basedir}/../conf</directory>
      <outputDirectory>conf</outputDirectory>
    </fileSet>
    <fileSet>
      <directory>${project.basedir}/..</directory>
      <outputDirectory>ext/cairn</outputDirectory>
      <includes>
        <include>LICENSE</include>
        <include>NOTICE</include>
      </includes>
    </fileSet>
    <fileSet>
      <directory>${project.build.directory}/licenses</directory>
      <outputDirectory>ext/cairn/licenses</outputDirectory>
    </fileSet>
    <fileSet>
      <directory>${project.basedir}/src/licenses</directory>
      <outputDirectory>ext/cairn/licenses</outputDirectory>
    </fileSet>
  </fileSets>
</assembly>
