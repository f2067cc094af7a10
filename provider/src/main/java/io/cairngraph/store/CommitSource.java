package io.cairngraph.store;

import java.io.Closeable;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** What an archive needs of a store: its commits as {@link Frame}s, and a place to say how it fares. Safe for many threads. */
public interface CommitSource {
    /** Reads commits in order. For one thread at a time. */
    abstract class Reader implements Closeable {
        private long last;

        protected Reader(long after) {
            this.last = after;
        }

        /** The last commit that was read whole. */
        public final long last() {
            return last;
        }

        /**
         * Null once it has reached the limit.
         *
         * @param limit from {@link CommitSource#durable}
         */
        public final @Nullable Frame next(long limit) throws IOException {
            if (last >= limit) {
                return null;
            }
            Frame frame = nextOf(last + 1, limit);
            if (frame.endsCommit()) {
                last++;
            }
            return frame;
        }

        /** The next frame of a commit that is within the limit. */
        protected abstract Frame nextOf(long commit, long limit) throws IOException;
    }

    /** The store no longer has the next commit, so its reader must start from a new copy. */
    final class GapException extends IOException {
        private static final long serialVersionUID = 1L;

        public GapException(long number) {
            super("the store no longer keeps commit " + number);
        }
    }

    /**
     * Whether it is a log that other processes read and trim too. Any of them can then go on where another stopped, and
     * a {@link #hold} keeps nothing.
     */
    boolean isCommonLog();

    /** Keeps the commits after a number for a consumer, whose name must suit a file. Call it again as that moves on. */
    void hold(String name, long after, boolean firm);

    /** The last commit that may be shipped. */
    long durable();

    /** As {@link #durable}, with every commit that was written, however lazily. */
    long syncAll();

    /** The caller closes it. */
    Reader read(long after);

    /** Shows a consumer's figure among the store's statistics. */
    void report(String name, long value);

    /** Both show in the store's {@link Health}, until they are reported as null. */
    void reportArchive(@Nullable String failure, @Nullable String gap);
}
