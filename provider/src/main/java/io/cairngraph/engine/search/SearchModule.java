package io.cairngraph.engine.search;

import io.cairngraph.IndexType;
import io.cairngraph.catalog.IndexDefinition;
import io.cairngraph.engine.job.Job;
import io.cairngraph.engine.record.Locator;
import io.cairngraph.engine.tx.EngineCore;
import io.cairngraph.engine.tx.Transaction;
import io.cairngraph.store.Writes;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.locks.Lock;
import org.jspecify.annotations.Nullable;

/**
 * What the optional module for text, geo and vector indexes gives the engine, through {@link java.util.ServiceLoader}.
 * The engine alone records what changed, in {@link SearchMarks}, so a graph can be used without the module meanwhile.
 */
public interface SearchModule {
    /** The options with their defaults filled in. Throws {@link IllegalArgumentException} for any that is wrong. */
    Map<String, Object> complete(IndexType type, List<String> keys, Map<String, Object> options);

    /** Throws {@link IllegalArgumentException}, with the cause, unless the index can take these values of one key. */
    void check(IndexDefinition index, List<Object> values);

    /**
     * Starts to keep one index's files in step with the store. It must not block.
     *
     * @param folder is the index's own, and may be missing
     * @param number the last commit that it will not be told of
     */
    Follower follow(EngineCore engine, IndexDefinition index, SearchFolder folder, long number);

    /** One search index of an open space. Safe for many threads. */
    interface Follower {
        /** Tells of each commit, in order and before any transaction reads it. It must not block. */
        void committed(long number, Writes writes);

        /** As {@link #committed}, for commits up to this one whose writes are unknown. */
        void skipped(long number);

        /** Returns once the files hold every commit so far. The job, if any, shows the progress and ends the wait. */
        void awaitCurrent(@Nullable Job job);

        /** At least the elements that match, each once. Null if there are more than a limit, or a scan is the better way. */
        @Nullable
        List<Locator> candidates(Transaction transaction, Substrings wanted, int limit);

        /** How the index differs from the data, as the rest of a sentence that names it; null if it does not. */
        @Nullable
        String verify();

        /** While this is held, neither {@link #savedFiles} nor the index's keys in the store are removed. */
        Lock savingLock();

        List<Path> savedFiles() throws IOException;

        /** What its files hold. It waits briefly for them to catch up. */
        long entries();

        long bytes();

        /** False while it has temporary files that nothing has needed yet. */
        boolean hasStarted();

        /** Begins to stop. It must not block. */
        void stop(boolean deleteFiles);

        /** Whether it has stopped, perhaps after waiting for that. */
        boolean hasStopped(boolean wait);
    }
}
