package io.cairngraph.benchmarks.social;

import io.cairngraph.benchmarks.harness.Engine;
import java.nio.file.Path;

/** Finds each engine's contender, in the JVM that has the engine on its classpath. */
public final class Contenders {
    private Contenders() {}

    /** The whole graph, ready for queries, from a {@link SocialDatabase#copy}. */
    public static Contender open(Engine engine, Path folder, SocialGraph data) throws Exception {
        if (!engine.usesDisk()) {
            return load(engine, folder, data);
        }
        Contender contender = of(engine, folder, data);
        contender.open();
        return contender;
    }

    static Contender load(Engine engine, Path emptyFolder, SocialGraph data) throws Exception {
        Contender contender = of(engine, emptyFolder, data);
        contender.open();
        contender.createSchema();
        contender.load();
        return contender;
    }

    /** Not yet open. */
    public static Contender of(Engine engine, Path folder, SocialGraph data) throws ReflectiveOperationException {
        String name = switch (engine) {
            case CAIRN -> "social.CairnContender";
            case TINKERGRAPH -> "social.TinkerGraphContender";
            case JANUSGRAPH -> "rivals.JanusGraphContender";
            case ARCADEDB_GREMLIN -> "rivals.ArcadeGremlinContender";
            case ARCADEDB -> "rivals.ArcadeContender";
            case KUZU -> "rivals.KuzuContender";
            case NEO4J, DUCKDB ->
                throw new IllegalArgumentException(engine.title() + " takes no part in this benchmark");
        };
        return Class.forName("io.cairngraph.benchmarks." + name)
                .asSubclass(Contender.class)
                .getConstructor(Path.class, SocialGraph.class)
                .newInstance(folder, data);
    }
}
