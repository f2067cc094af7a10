package io.cairngraph.ignite.node;

import io.cairngraph.store.Folders;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.apache.commons.lang3.SystemUtils;

/**
 * The jars of an Ignite node. They are not part of Cairn: they take 140 MB, and bring other versions of RocksDB and
 * Netty.
 */
public final class Libraries {
    private Libraries() {}

    /**
     * A class path with the jars of the Ignite distribution at {@code IGNITE_HOME}; without that, with those that Maven
     * fetches.
     *
     * @param folder where to note Maven's answer for next time
     */
    public static String classPath(Path folder, Consumer<String> progress) throws IOException, InterruptedException {
        String home = System.getenv("IGNITE_HOME");
        if (home != null) {
            Path lib = Path.of(home, "lib");
            if (Folders.list(lib).stream()
                    .noneMatch(jar -> jar.getFileName().toString().startsWith("ignite-runner-3."))) {
                throw new IOException("IGNITE_HOME is " + home + ", but " + lib + " has no ignite-runner-3 jar.");
            }
            return lib + File.separator + "*";
        }
        Path listed =
                Files.createDirectories(folder).resolve("ignite-classpath.txt").toAbsolutePath();
        if (!Files.exists(listed)
                || !Stream.of(Files.readString(listed).split(File.pathSeparator, -1))
                        .allMatch(jar -> Files.isRegularFile(Path.of(jar)))) {
            progress.accept("Getting Apache Ignite through Maven...");
            resolve(listed);
        }
        return Files.readString(listed);
    }

    private static void resolve(Path listed) throws IOException, InterruptedException {
        Path pom = listed.resolveSibling("ignite-pom.xml");
        Path log = listed.resolveSibling("ignite-maven.log");
        try (InputStream resource = Objects.requireNonNull(Libraries.class.getResourceAsStream("pom.xml"))) {
            Files.write(pom, resource.readAllBytes());
        }
        Process maven;
        try {
            maven = new ProcessBuilder(
                            SystemUtils.IS_OS_WINDOWS ? "mvn.cmd" : "mvn",
                            "-B",
                            "-f",
                            pom.toString(),
                            "dependency:build-classpath",
                            "-Dmdep.outputFile=" + listed)
                    .redirectErrorStream(true)
                    .redirectOutput(log.toFile())
                    .start();
        } catch (IOException e) {
            throw new IOException(
                    "A node needs Apache Ignite 3.1. Install Maven, which then fetches it, or set IGNITE_HOME to an"
                            + " unpacked ignite3-db.",
                    e);
        }
        if (maven.waitFor() != 0) {
            throw new IOException("Maven could not get Apache Ignite. See " + log + ".");
        }
    }
}
