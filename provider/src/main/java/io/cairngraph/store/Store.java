package io.cairngraph.store;

import java.nio.ByteBuffer;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Ordered keys and values, changed by atomic commits that are numbered in order. Safe for many threads. After
 * {@link #close} every call, also on a snapshot, throws {@link IllegalStateException}; a fault of the storage is a
 * {@link StorageException}, never a missing key.
 *
 * <p>Several processes may have one store open. All of this then holds across them, and any call may throw
 * {@link io.cairngraph.UnavailableException}. The default methods are those of a store that one process has to itself.
 */
public interface Store extends AutoCloseable {
    /** The writes of one commit, sorted and without its counters. */
    record Change(long number, Writes writes) {}

    /** A file of ascending, distinct keys for {@link #ingest}. Closing it discards it, unless it was ingested. */
    interface SortedFile extends AutoCloseable {
        void put(byte[] key, byte[] value);

        /** As {@link #put(byte[], byte[])}, from two direct buffers, which it consumes. */
        void put(ByteBuffer key, ByteBuffer value);

        void delete(byte[] key);

        /** Ends the file and frees its buffers. {@link #ingest} does so for a file that is still open. */
        void finish();

        @Override
        void close();
    }

    /** A name that one process has at a time. It passes to another if its holder dies or stalls. */
    interface Lease extends AutoCloseable {
        /** Does work on the calling thread, whose commits are refused from the moment that the lease is lost. */
        default <R> R guarding(Supplier<R> work) {
            return work.get();
        }

        /** Never fails: a lease that cannot be given back runs out. */
        @Override
        void close();
    }

    /** The newest durable state. The caller closes it. */
    Snapshot snapshot();

    /** As {@link #snapshot}, without asking a cluster for news: it has all that this process has seen or committed. */
    default Snapshot lastSeen() {
        return snapshot();
    }

    /** As {@link #snapshot}, but it may lack other processes' commits of the last moments, if that spares a round trip. */
    default Snapshot recentSnapshot() {
        return snapshot();
    }

    /**
     * Asks for news, after which {@link #lastSeen} has every commit that was acknowledged elsewhere. None of those is
     * later than the number that it returns.
     */
    default long lastForeignCommit() {
        return 0;
    }

    /**
     * Applies all of a commit or none, and returns its number once it is durable and in every new snapshot.
     *
     * @throws GuardViolation if a guard fails; the commit that won is in every new snapshot by then
     * @throws OutcomeUnknownException if the storage failed on the way
     */
    long commit(Commit commit) throws GuardViolation;

    /**
     * As {@link #commit}, but may return earlier: the commit is durable and visible no later than any that follows it.
     * It does not return early if another process could commit next.
     */
    long commitLazily(Commit commit) throws GuardViolation;

    /**
     * The commits after one number up to and including another, in order; null if they are not all known. They are kept,
     * within a size limit, while a snapshot that precedes them is open.
     */
    @Nullable
    List<Change> changes(long after, long upTo);

    /** The number of the oldest snapshot that is open in this process. */
    long oldestSnapshot();

    SortedFile newSortedFile();

    /**
     * Applies files and a commit as one commit. Other commits wait while {@code prepare} runs on the newest state; it may
     * add to {@code files}, and throw to give up. Later files win over earlier ones, and the commit over all. Every guard
     * from before fails afterwards, and {@link #changes} does not know what was written.
     */
    long ingest(List<SortedFile> files, Function<Snapshot, Commit> prepare);

    /** Null if it is held. Threads of one process must not count on it to keep them apart. */
    default @Nullable Lease tryLease(String name) {
        return () -> {};
    }

    /** Whether another process is known to have dropped or replaced it, after which every call fails. */
    default boolean isGone() {
        return false;
    }

    Upkeep upkeep();

    CommitSource commits();

    /** It is cheap, waits for nothing and never fails. */
    default Health health() {
        return Health.GOOD;
    }

    /** Whether it takes its commits from another store's stream, and refuses all others. */
    default boolean isStandby() {
        return false;
    }

    /** Whether other processes commit to it too, each with its own clock and with snapshots that this one cannot see. */
    default boolean isShared() {
        return false;
    }

    /** Waits for calls under way, then releases every snapshot. May be called twice. */
    @Override
    void close();
}
