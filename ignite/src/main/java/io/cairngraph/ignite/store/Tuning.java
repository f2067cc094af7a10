package io.cairngraph.ignite.store;

import java.time.Duration;

/**
 * Sizes and times. Tests shrink them to make the rare common.
 *
 * @param logSegment how many entries are trimmed together, and the size of the ring in format 1. It is part of the stored
 *     format: all processes must agree on it
 * @param checkpointBytes how much the log may add to the tree before it is folded in
 * @param leastGarbage below which a sweep is not worth reading the whole space
 * @param sweepRun how many addresses a sweep sorts in the heap at a time
 * @param tick how often an idle process looks at the log
 * @param lease how long a lease outlives its last renewal
 * @param grace how long a sweep gives other processes to name the old trees that they still read
 */
public record Tuning(
        int logSegment,
        int pageBytes,
        long checkpointBytes,
        long leastGarbage,
        int sweepRun,
        Duration tick,
        Duration lease,
        Duration grace) {
    /** A checkpoint writes every page that was touched since the last, so the more heap there is, the rarer it should be. */
    public static Tuning forCacheOf(long bytes) {
        long checkpointBytes = Math.max(256 << 10, Math.min(32 << 20, bytes / 32));
        return new Tuning(
                8192,
                8 << 10,
                checkpointBytes,
                32 << 20,
                1 << 14,
                Duration.ofSeconds(1),
                Duration.ofSeconds(15),
                Duration.ofSeconds(20));
    }

    /** Whether a log that has come to rest is worth a checkpoint, which frees the heap and lets the next process open sooner. */
    boolean isWorthFolding(View view) {
        return view.overlay().bytes() > checkpointBytes / 8;
    }

    /** How far the log is past its tree: at 1, or a quarter of a segment, a checkpoint is due. Half of a segment is 4. */
    double backlog(View view) {
        return Math.max(
                (view.sequence() - view.checkpoint().sequence()) * 12.0 / logSegment - 2,
                view.overlay().bytes() / (8.0 * checkpointBytes)
                        + (view.overlay().bytes() > checkpointBytes ? 1 : 0));
    }
}
