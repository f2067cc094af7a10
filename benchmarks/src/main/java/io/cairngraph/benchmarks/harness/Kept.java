package io.cairngraph.benchmarks.harness;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.commons.io.FileUtils;

/** A database that is loaded once, kept in the work folder, and opened only as a copy. */
public record Kept(Options options, String name) {
    /** Fills an empty folder. */
    @FunctionalInterface
    public interface Filler {
        void fill(Path folder) throws IOException, InterruptedException;
    }

    public Path folder() {
        return options.work().resolve(name);
    }

    /** Loads it unless an earlier run has. A load that is cut short leaves nothing that a later run would use. */
    public void ensure(Filler filler) throws IOException, InterruptedException {
        if (!Files.exists(folder())) {
            System.err.println("Loading " + name + ", once");
            try (Scratch scratch = Scratch.in(options)) {
                filler.fill(scratch.path());
                FileUtils.moveDirectory(scratch.path().toFile(), folder().toFile());
            }
        }
    }

    public Scratch copy() throws IOException {
        Scratch scratch = Scratch.in(options);
        FileUtils.copyDirectory(folder().toFile(), scratch.path().toFile());
        return scratch;
    }

    public void delete() throws IOException {
        FileUtils.deleteDirectory(folder().toFile());
    }
}
