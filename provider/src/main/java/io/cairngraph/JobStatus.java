package io.cairngraph;

import java.time.Instant;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A job at one moment.
 *
 * @param kind what sort of work it is, such as {@code index.create}
 * @param stage the part of the work that {@code done} and {@code total} measure
 * @param total an estimate, or 0 where there is none
 * @param error why it failed
 * @param result what it reported when it was done
 */
public record JobStatus(
        long id,
        String kind,
        String description,
        State state,
        String stage,
        long done,
        long total,
        Instant started,
        @Nullable Instant ended,
        @Nullable String error,
        Map<String, Object> result) {
    /** Stored by name. */
    public enum State {
        RUNNING,
        /** It was told to stop, and is undoing what must be undone. */
        CANCELLING,
        /** The graph was closed, and the job goes on when it is next opened. */
        SUSPENDED,
        DONE,
        FAILED,
        CANCELLED;

        public boolean isFinal() {
            return this == DONE || this == FAILED || this == CANCELLED;
        }

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }
}
