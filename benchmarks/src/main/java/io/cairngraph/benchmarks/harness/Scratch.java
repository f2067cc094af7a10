package io.cairngraph.benchmarks.harness;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.commons.io.FileUtils;

/** A folder for one run. It lies in the work folder, since the system's temporary one may be memory. */
public record Scratch(Path path) implements AutoCloseable {
    public static Scratch in(Options options) throws IOException {
        Path path = Files.createTempDirectory(Files.createDirectories(options.work()), "scratch");
        // For a run that is interrupted.
        Runtime.getRuntime().addShutdownHook(new Thread(() -> FileUtils.deleteQuietly(path.toFile())));
        return new Scratch(path);
    }

    @Override
    public void close() throws IOException {
        FileUtils.deleteDirectory(path.toFile());
    }
}
