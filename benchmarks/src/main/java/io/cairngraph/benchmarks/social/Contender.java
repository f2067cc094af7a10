package io.cairngraph.benchmarks.social;

import io.cairngraph.benchmarks.harness.Operation;
import java.nio.file.Path;
import java.util.Optional;

/** One engine's way with the social graph. A subclass has a public constructor with the parameters of this one. */
public abstract class Contender {
    /** The elements that one turn of {@link Row#API_LOAD} commits, a tenth of them people. */
    protected static final int BATCH = 10_000;

    protected static final int BATCH_PEOPLE = BATCH / 10;

    protected final Path folder;
    protected final SocialGraph data;

    protected Contender(Path folder, SocialGraph data) {
        this.folder = folder;
        this.data = data;
    }

    /** Where the engine keeps its files. The rest of the folder is the contender's. */
    protected final Path store() {
        return store(folder);
    }

    /** The engine's files within a folder that a contender has loaded. */
    public static Path store(Path folder) {
        return folder.resolve("store");
    }

    /** Opens the database, which is made if it is missing. */
    public abstract void open() throws Exception;

    /** Declares types, and the indexes on name and score, in an empty database. */
    public abstract void createSchema() throws Exception;

    /** Loads the whole graph, after {@link #createSchema}. */
    public abstract void load() throws Exception;

    /**
     * Prepares a row, untimed, and returns its work; empty if the engine has no way to do it. {@link Row#API_LOAD} is
     * asked of an empty database with a schema, and {@link Row#BULK_LOAD} of one without.
     */
    public abstract Optional<Operation> operation(Row row) throws Exception;

    public abstract void close() throws Exception;
}
