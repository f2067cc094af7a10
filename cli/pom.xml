<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 http://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.cairngraph</groupId>
    <artifactId>cairn-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>cairn-cli</artifactId>
  <description>The cairn command</description>

  <properties>
    <!-- bin/cairn sets this, since it needs neither archive. -->
    <assembly.skipAssembly>false</assembly.skipAssembly>
  </properties>

  <dependencyManagement>
    <dependencies>
      <!-- The Console's own Groovy cannot read the classes of Java 25. -->
      <dependency>
        <groupId>org.apache.groovy</groupId>
        <artifactId>groovy-bom</artifactId>
        <version>4.0.32</version>
        <type>pom</type>
        <scope>import</scope>
      </dependency>
    </dependencies>
  </dependencyManagement>

  <dependencies>
    <!-- First, because JLine bundles an older copy of its classes, on which the Console dies. -->
    <dependency>
      <groupId>org.fusesource.jansi</groupId>
      <artifactId>jansi</artifactId>
      <version>1.17.1</version>
    </dependency>
    <dependency>
      <groupId>io.cairngraph</groupId>
      <artifactId>cairn-server-plugin</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>io.cairngraph</groupId>
      <artifactId>cairn-loader</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>io.cairngraph</groupId>
      <artifactId>cairn-search</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>io.cairngraph</groupId>
      <artifactId>cairn-ignite</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>info.picocli</groupId>
      <artifactId>picocli</artifactId>
      <version>4.7.7</version>
    </dependency>
    <dependency>
      <groupId>org.apache.tinkerpop</groupId>
      <artifactId>gremlin-driver</artifactId>
      <version>${tinkerpop.version}</version>
    </dependency>
    <!-- The Console is a thin shell over the libraries, and its 3.7.3 jar runs on theirs of 3.8.1. -->
    <dependency>
      <groupId>org.apache.tinkerpop</groupId>
      <artifactId>gremlin-console</artifactId>
      <version>3.7.3</version>
      <exclusions>
        <exclusion>
          <groupId>org.apache.tinkerpop</groupId>
          <artifactId>*</artifactId>
        </exclusion>
        <exclusion>
          <groupId>org.apache.groovy</groupId>
          <artifactId>groovy</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
    <dependency>
      <groupId>org.slf4j</groupId>
      <artifactId>slf4j-simple</artifactId>
      <scope>runtime</scope>
    </dependency>
  </dependencies>

  <build>
    <!-- bin/cairn runs target/cairn-cli.jar with target/lib. -->
    <finalName>cairn-cli</finalName>
    <plugins>
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <configuration>
          <archive>
            <manifest>
              <addDefaultImplementationEntries>true</addDefaultImplementationEntries>
            </manifest>
          </archive>
        </configuration>
      </plugin>
      <plugin>
        <artifactId>maven-dependency-plugin</artifactId>
        <executions>
          <execution>
            <id>libraries</id>
            <phase>package</phase>
            <goals>
              <goal>copy-dependencies</goal>
            </goals>
            <configuration>
              <includeScope>runtime</includeScope>
              <outputDirectory>${project.build.directory}/lib</outputDirectory>
            </configuration>
          </execution>
          <execution>
            <id>licenses</id>
            <phase>prepare-package</phase>
            <goals>
              <goal>unpack-dependencies</goal>
            </goals>
            <configuration>
              <skip>${assembly.skipAssembly}</skip>
              <includeScope>runtime</includeScope>
              <excludeGroupIds>io.cairngraph</excludeGroupIds>
              <includes>**/*LICENSE*,**/*NOTICE*,**/*-license.txt,**/license.txt,**/COPYING*,META-INF/licenses/**</includes>
              <useSubDirectoryPerArtifact>true</useSubDirectoryPerArtifact>
              <stripType>true</stripType>
              <silent>true</silent>
              <outputDirectory>${project.build.directory}/licenses</outputDirectory>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <!-- Lists each bundled jar's licence, and fails on one that is not named here. If a new jar holds no text of its
           own, and is not under the Apache License alone, add it to src/licenses. -->
      <plugin>
        <groupId>org.codehaus.mojo</groupId>
        <artifactId>license-maven-plugin</artifactId>
        <version>2.7.1</version>
        <executions>
          <execution>
            <phase>prepare-package</phase>
            <goals>
              <goal>add-third-party</goal>
            </goals>
            <configuration>
              <skipAddThirdParty>${assembly.skipAssembly}</skipAddThirdParty>
              <outputDirectory>${project.build.directory}/licenses</outputDirectory>
              <force>true</force>
              <overrideUrl>${project.baseUri}src/assembly/licenses.properties</overrideUrl>
              <excludedScopes>test,provided</excludedScopes>
              <excludedGroups>io\.cairngraph</excludedGroups>
              <includeOptional>false</includeOptional>
              <sortArtifactByName>true</sortArtifactByName>
              <failOnMissing>true</failOnMissing>
              <failOnBlacklist>true</failOnBlacklist>
              <includedLicenses>Apache-2.0|MIT|BSD|ISC</includedLicenses>
              <licenseMerges>
                <licenseMerge>Apache-2.0|Apache 2|Apache 2.0|Apache License 2.0|Apache License, Version 2.0|The Apache License, Version 2.0|The Apache Software License, Version 2.0|The Apache Software License, version 2.0</licenseMerge>
                <licenseMerge>MIT|MIT License|The MIT License</licenseMerge>
                <licenseMerge>BSD|The BSD License|The BSD 2-Clause License|BSD-3-Clause|BSD 3-Clause "New" or "Revised" License (BSD-3-Clause)|Eclipse Distribution License - v 1.0</licenseMerge>
              </licenseMerges>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <!-- The drop-in: Cairn, and those of its libraries that a stock Gremlin Server lacks, as one jar. -->
      <plugin>
        <artifactId>maven-shade-plugin</artifactId>
        <version>3.6.0</version>
        <executions>
          <execution>
            <phase>package</phase>
            <goals>
              <goal>shade</goal>
            </goals>
            <configuration>
              <skip>${assembly.skipAssembly}</skip>
              <outputFile>${project.build.directory}/cairn-plugin.jar</outputFile>
              <createDependencyReducedPom>false</createDependencyReducedPom>
              <artifactSet>
                <includes>
                  <include>io.cairngraph:*</include>
                  <include>com.github.ben-manes.caffeine:caffeine</include>
                  <include>io.prometheus:*</include>
                  <include>blue.strategic.parquet:*</include>
                  <include>org.apache.parquet:*</include>
                  <include>io.airlift:aircompressor</include>
                  <include>org.rocksdb:rocksdbjni</include>
                  <include>org.webjars.npm:*</include>
                  <include>de.siegmar:fastcsv</include>
                  <include>com.fasterxml.woodstox:woodstox-core</include>
                  <include>org.codehaus.woodstox:stax2-api</include>
                  <include>org.locationtech.jts:jts-core</include>
                  <include>org.apache.thrift:libthrift</include>
                </includes>
                <excludes>
                  <exclude>io.cairngraph:cairn-cli</exclude>
                  <exclude>io.cairngraph:cairn-ignite</exclude>
                </excludes>
              </artifactSet>
              <!-- The server has an older Caffeine, and keeps it. -->
              <relocations>
                <relocation>
                  <pattern>com.github.benmanes.caffeine</pattern>
                  <shadedPattern>io.cairngraph.shaded.caffeine</shadedPattern>
                </relocation>
              </relocations>
              <filters>
                <filter>
                  <artifact>*:*</artifact>
                  <excludes>
                    <exclude>**/module-info.class</exclude>
                    <exclude>META-INF/MANIFEST.MF</exclude>
                  </excludes>
                </filter>
              </filters>
              <transformers>
                <transformer implementation="org.apache.maven.plugins.shade.resource.ServicesResourceTransformer"/>
                <!-- Several jars have a file of each of these names, and all of them must be kept. -->
                <transformer implementation="org.apache.maven.plugins.shade.resource.AppendingTransformer">
                  <resource>META-INF/LICENSE</resource>
                </transformer>
                <transformer implementation="org.apache.maven.plugins.shade.resource.AppendingTransformer">
                  <resource>META-INF/LICENSE.txt</resource>
                </transformer>
                <transformer implementation="org.apache.maven.plugins.shade.resource.AppendingTransformer">
                  <resource>META-INF/NOTICE</resource>
                </transformer>
                <transformer implementation="org.apache.maven.plugins.shade.resource.AppendingTransformer">
                  <resource>META-INF/NOTICE.txt</resource>
                </transformer>
              </transformers>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-assembly-plugin</artifactId>
        <configuration>
          <appendAssemblyId>false</appendAssemblyId>
          <attach>false</attach>
          <tarLongFileMode>posix</tarLongFileMode>
        </configuration>
        <executions>
          <execution>
            <id>archive</id>
            <phase>package</phase>
            <goals>
              <goal>single</goal>
            </goals>
            <configuration>
              <finalName>cairn-${project.version}</finalName>
              <descriptors>
                <descriptor>src/assembly/archive.xml</descriptor>
              </descriptors>
            </configuration>
          </execution>
          <execution>
            <id>plugin</id>
            <phase>package</phase>
            <goals>
              <goal>single</goal>
            </goals>
            <configuration>
              <finalName>cairn-plugin-${project.version}</finalName>
              <descriptors>
                <descriptor>src/assembly/plugin.xml</descriptor>
              </descriptors>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
