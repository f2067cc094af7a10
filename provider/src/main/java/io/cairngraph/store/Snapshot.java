package io.cairngraph.store;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The store as one commit left it. Safe for many threads; nothing native outlives a call, except the snapshot. */
public interface Snapshot extends AutoCloseable {
    /** The entry that a scan stands on. It is valid only during {@link Visitor#visit}. */
    interface Entry {
        /** A buffer that is reused: its first {@link #keyLength} bytes are the key. */
        byte[] key();

        int keyLength();

        default byte[] copyKey() {
            return Arrays.copyOf(key(), keyLength());
        }

        /** Fetched only when asked for; the caller may keep it. */
        byte[] value();

        /** As {@link #value}, cut to a length. */
        default byte[] valueUpTo(int length) {
            byte[] value = value();
            return value.length <= length ? value : Arrays.copyOf(value, length);
        }

        /** Makes an ascending scan go on at the first key that is not below this one, which must lie ahead. */
        void skipTo(byte[] key);
    }

    interface Visitor {
        /** Returns false to end the scan. */
        boolean visit(Entry entry);
    }

    long number();

    byte @Nullable [] get(byte[] key);

    /** The values in the order of the keys; one round trip where the store is remote. */
    default List<byte @Nullable []> getAll(List<byte[]> keys) {
        List<byte @Nullable []> values = new ArrayList<>(keys.size());
        keys.forEach(key -> values.add(get(key)));
        return values;
    }

    /**
     * Visits a range in ascending order. To resume, scan again from after the last key. An interrupt ends a long scan
     * with TinkerPop's {@code TraversalInterruptedException}.
     *
     * @return false if the visitor ended the scan
     */
    boolean scan(KeyRange range, Visitor visitor);

    /** As {@link #scan}, descending. */
    boolean scanBackward(KeyRange range, Visitor visitor);

    /**
     * Says that some ranges are about to be read. A remote store fetches the start of each in one batch, so that the
     * reads need no round trip of their own.
     */
    default void prefetch(List<KeyRange> ranges) {}

    /** Whether {@link #prefetch} does anything, so that working out what to tell it pays. */
    default boolean prefetches() {
        return false;
    }

    /** May be called twice, and from any thread. */
    @Override
    void close();
}
