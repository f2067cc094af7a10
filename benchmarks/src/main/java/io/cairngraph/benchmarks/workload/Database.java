package io.cairngraph.benchmarks.workload;

import java.util.List;
import java.util.Map;
import java.util.Optional;

/** An open engine, in its own JVM. An implementation has a public constructor that takes the {@link Job}. */
public interface Database {
    /** A query that is ready to run. */
    @FunctionalInterface
    interface Statement {
        /** Runs as one transaction, and returns all results. */
        List<?> run(Map<String, Object> parameters) throws Exception;
    }

    /** Fills the job's empty folder from the files, and leaves it closed. */
    void load() throws Exception;

    void open() throws Exception;

    /** Empty if the engine has no form of the query. */
    Optional<Statement> prepare(Row row) throws Exception;

    /** Stops the statement that the given thread runs, unless the engine has its own limit of {@link Job#budget}. */
    default void cancel(Thread thread) throws Exception {}

    /** Finds the job's engine on this JVM's classpath. */
    static Database of(Job job) throws ReflectiveOperationException {
        String name = switch (job.engine()) {
            case CAIRN, TINKERGRAPH -> "workload.GremlinDatabase";
            case NEO4J -> "rivals.Neo4jDatabase";
            case KUZU -> "rivals.KuzuDatabase";
            case ARCADEDB -> "rivals.ArcadeDatabase";
            case DUCKDB -> "rivals.DuckDatabase";
            case JANUSGRAPH, ARCADEDB_GREMLIN ->
                throw new IllegalArgumentException(job.engine().title() + " takes no part in this benchmark");
        };
        return Class.forName("io.cairngraph.benchmarks." + name)
                .asSubclass(Database.class)
                .getConstructor(Job.class)
                .newInstance(job);
    }
}
