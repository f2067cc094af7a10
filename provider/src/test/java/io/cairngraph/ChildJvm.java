package io.cairngraph;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;
import org.rocksdb.RocksDB;
import org.rocksdb.util.Environment;

/** Another JVM on the tests' class path. Closing it kills it at once. */
public final class ChildJvm implements AutoCloseable {
    /** RocksDB would otherwise unpack its library for each child, and one that is killed leaves it behind. */
    private static final Path LIBRARIES = unpackLibrary();

    private final Process process;
    private final BufferedReader output;

    private ChildJvm(Process process) {
        this.process = process;
        this.output = process.inputReader(StandardCharsets.UTF_8);
    }

    public static ChildJvm start(Class<?> main, Object... arguments) throws IOException {
        return startUnder(List.of(), main, arguments);
    }

    /** Starts a program of one source file. */
    public static ChildJvm startSource(Path source, Object... arguments) throws IOException {
        return start(List.of(), source.toString(), arguments);
    }

    /** Starts it through a command that runs the rest of its arguments. */
    public static ChildJvm startUnder(List<String> launcher, Class<?> main, Object... arguments) throws IOException {
        return start(launcher, main.getName(), arguments);
    }

    private static ChildJvm start(List<String> launcher, String main, Object... arguments) throws IOException {
        List<String> command = new ArrayList<>(launcher);
        Collections.addAll(
                command,
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Xmx256m",
                "-XX:+UseSerialGC",
                "-XX:TieredStopAtLevel=1",
                "-XX:-UsePerfData",
                "-Djava.library.path=" + LIBRARIES,
                "-Dorg.slf4j.simpleLogger.defaultLogLevel=error",
                "-cp",
                System.getProperty("java.class.path"),
                main);
        Stream.of(arguments).map(String::valueOf).forEach(command::add);
        return new ChildJvm(
                new ProcessBuilder(command).redirectErrorStream(true).start());
    }

    private static Path unpackLibrary() {
        String name = Environment.getJniLibraryFileName("rocksdb");
        try (InputStream library = RocksDB.class.getResourceAsStream("/" + name)) {
            Path folder = Files.createTempDirectory("cairn-library");
            folder.toFile().deleteOnExit();
            Files.copy(library, folder.resolve(name));
            folder.resolve(name).toFile().deleteOnExit();
            return folder;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Of its output and errors; null at their end. */
    public String readLine() throws IOException {
        return output.readLine();
    }

    /** Waits for the end of its output. */
    public List<String> remainingLines() {
        return output.lines().toList();
    }

    /** What it has printed can still be read. */
    public void kill() {
        process.toHandle().destroyForcibly();
        process.onExit().join();
    }

    @Override
    public void close() {
        kill();
        process.destroy();
    }
}
