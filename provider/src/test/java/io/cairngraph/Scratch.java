package io.cairngraph;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.extension.AnnotatedElementContext;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.io.TempDirFactory;

/** Folders in memory, where there are such: making a store syncs a dozen times, and the tests make thousands. */
public final class Scratch implements TempDirFactory {
    public static final Path ROOT = create();

    @Override
    public Path createTempDirectory(AnnotatedElementContext element, ExtensionContext extension) throws IOException {
        return Files.createTempDirectory(ROOT, "test");
    }

    private static Path create() {
        Path memory = Path.of("/dev/shm");
        try {
            Path root = Files.createTempDirectory(
                    Files.isWritable(memory) ? memory : Path.of(System.getProperty("java.io.tmpdir")), "cairn-suite");
            Runtime.getRuntime().addShutdownHook(new Thread(() -> TestGraphs.delete(root)));
            return root;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
