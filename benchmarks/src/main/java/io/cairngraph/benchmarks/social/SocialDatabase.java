package io.cairngraph.benchmarks.social;

import io.cairngraph.benchmarks.harness.Engine;
import io.cairngraph.benchmarks.harness.Jvm;
import io.cairngraph.benchmarks.harness.Kept;
import io.cairngraph.benchmarks.harness.Options;
import io.cairngraph.benchmarks.harness.Scratch;
import java.io.IOException;
import java.nio.file.Path;
import org.apache.commons.io.FileUtils;

/** An engine's database of the social graph. */
public record SocialDatabase(Engine engine, SocialGraph data, Options options) {
    public void ensureLoaded(Jvm jvm) throws IOException, InterruptedException {
        if (engine.usesDisk()) {
            kept().ensure(folder -> jvm.run(Loader.class.getName(), engine.name(), folder, data.people()));
        }
    }

    /** A folder for {@link Contenders#open}, which the caller may change at will. */
    public Scratch copy(Jvm jvm) throws IOException, InterruptedException {
        ensureLoaded(jvm);
        return engine.usesDisk() ? kept().copy() : Scratch.in(options);
    }

    double megabytes() {
        return FileUtils.sizeOf(Contender.store(kept().folder()).toFile()) / 1e6;
    }

    Kept kept() {
        return new Kept(options, "social-" + data.people() + "/" + engine);
    }

    /** Runs in the engine's JVM. Arguments: engine, folder, people. */
    public static final class Loader {
        private Loader() {}

        public static void main(String[] arguments) throws Exception {
            SocialGraph data = new SocialGraph(Integer.parseInt(arguments[2]));
            Contenders.load(Engine.valueOf(arguments[0]), Path.of(arguments[1]), data)
                    .close();
        }
    }
}
