package io.cairngraph.benchmarks.social;

import io.cairngraph.benchmarks.harness.Engine;
import io.cairngraph.benchmarks.harness.Jvm;
import io.cairngraph.benchmarks.harness.Options;
import io.cairngraph.benchmarks.harness.Scratch;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.commons.io.FileUtils;

/** An engine's database of the social graph: loaded once, kept in the work folder, and opened only as a copy. */
public record SocialDatabase(Engine engine, SocialGraph data, Options options) {
    /** Loads it unless an earlier run has. A load that is cut short leaves nothing that a later run would use. */
    public void ensureLoaded(Jvm jvm) throws IOException, InterruptedException {
        if (!engine.usesDisk() || Files.exists(folder())) {
            return;
        }
        System.err.printf("Loading %,d people into %s, once%n", data.people(), engine.title());
        try (Scratch scratch = Scratch.in(options)) {
            jvm.run(Loader.class.getName(), engine.name(), scratch.path(), data.people());
            FileUtils.moveDirectory(scratch.path().toFile(), folder().toFile());
        }
    }

    /** A folder for {@link Contenders#open}, which the caller may change at will. */
    public Scratch copy(Jvm jvm) throws IOException, InterruptedException {
        ensureLoaded(jvm);
        Scratch scratch = Scratch.in(options);
        if (engine.usesDisk()) {
            FileUtils.copyDirectory(folder().toFile(), scratch.path().toFile());
        }
        return scratch;
    }

    void delete() throws IOException {
        FileUtils.deleteDirectory(folder().toFile());
    }

    double megabytes() {
        return FileUtils.sizeOf(Contender.store(folder()).toFile()) / 1e6;
    }

    private Path folder() {
        return options.work().resolve("social-" + data.people()).resolve(engine.toString());
    }

    /** Runs in the engine's JVM. Arguments: engine, folder, people. */
    public static final class Loader {
        private Loader() {}

        public static void main(String[] arguments) throws Exception {
            SocialGraph data = new SocialGraph(Integer.parseInt(arguments[2]));
            Contenders.load(Engine.valueOf(arguments[0]), Path.of(arguments[1]), data)
                    .close();
            System.exit(0);
        }
    }
}
