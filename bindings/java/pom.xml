<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <groupId>shoshi</groupId>
  <artifactId>shoshi</artifactId>
  <version>0.1.0</version>
  <name>Shoshi</name>
  <description>Turns printed bibliographic references, in many scripts, into linked records</description>
  <licenses>
    <license><name>MIT</name></license>
    <license><name>Apache-2.0</name></license>
  </licenses>

  <properties>
    <project.build.sourceEncoding>UTF-8</project.build.sourceEncoding>
    <maven.compiler.release>17</maven.compiler.release>
    <surefire.version>2.22.2</surefire.version>
    <!-- The installation whose library goes in the jar, and JNA's name for its platform. -->
    <shoshi.prefix>${project.basedir}/../../build/release/stage</shoshi.prefix>
    <shoshi.platform>linux-x86-64</shoshi.platform>
    <!-- Libraries for other systems, each in a folder with such a name. `make packages` sets it. -->
    <shoshi.libraries>${project.build.directory}/libraries</shoshi.libraries>
  </properties>

  <dependencies>
    <dependency>
      <groupId>net.java.dev.jna</groupId>
      <artifactId>jna</artifactId>
      <version>5.13.0</version>
    </dependency>
    <dependency>
      <groupId>org.junit.jupiter</groupId>
      <artifactId>junit-jupiter-engine</artifactId>
      <version>5.9.2</version>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <profiles>
    <profile>
      <id>aarch64</id>
      <activation><os><arch>aarch64</arch></os></activation>
      <properties><shoshi.platform>linux-aarch64</shoshi.platform></properties>
    </profile>
    <profile>
      <id>windows</id>
      <activation><os><family>windows</family></os></activation>
      <properties><shoshi.platform>win32-x86-64</shoshi.platform></properties>
    </profile>
    <profile>
      <id>macos</id>
      <activation><os><family>mac</family><arch>aarch64</arch></os></activation>
      <properties><shoshi.platform>darwin-aarch64</shoshi.platform></properties>
    </profile>
  </profiles>

  <build>
    <resources>
      <resource>
        <directory>${shoshi.prefix}/lib</directory>
        <includes><include>libshoshi.so.1</include><include>libshoshi.1.dylib</include></includes>
        <targetPath>shoshi/${shoshi.platform}</targetPath>
      </resource>
      <resource>
        <directory>${shoshi.prefix}/bin</directory>
        <includes><include>shoshi.dll</include></includes>
        <targetPath>shoshi/${shoshi.platform}</targetPath>
      </resource>
      <resource>
        <directory>${shoshi.libraries}</directory>
        <targetPath>shoshi</targetPath>
      </resource>
      <resource>
        <directory>${shoshi.prefix}/share/doc/shoshi</directory>
        <targetPath>META-INF</targetPath>
      </resource>
      <resource>
        <directory>${shoshi.prefix}/share/shoshi/licences</directory>
        <targetPath>META-INF/models</targetPath>
      </resource>
    </resources>
    <plugins>
      <plugin>
        <artifactId>maven-resources-plugin</artifactId>
        <version>3.3.0</version>
      </plugin>
      <plugin>
        <artifactId>maven-compiler-plugin</artifactId>
        <version>3.10.1</version>
        <configuration>
          <showWarnings>true</showWarnings>
          <compilerArgs>
            <arg>-Xlint:all,-path</arg>
            <arg>-Xdoclint:all,-missing</arg>
            <arg>-Werror</arg>
          </compilerArgs>
        </configuration>
      </plugin>
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <version>${surefire.version}</version>
      </plugin>
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <version>3.3.0</version>
        <configuration>
          <archive>
            <manifestEntries><Automatic-Module-Name>shoshi</Automatic-Module-Name></manifestEntries>
          </archive>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
