package io.cairngraph.ignite.store;

import java.time.Duration;

/**
 * Sizes and times. Tests shrink them to make the rare common.
 *
 * @param logSlots part of the stored format: all processes must agree on it
 * @param checkpointBytes how much the log may add to the tree before it is folded in
 * @param leastGarbage below which a sweep is not worth reading the whole space
 * @param sweepRun how many addresses a sweep sorts in the heap at a time
 * @param tick how often an idle process looks at the log
 * @param lease how long a lease outlives its last renewal
 * @param grace how long a sweep gives other processes to name the old trees that they still read
 */
public record Tuning(
        int logSlots,
        int pageBytes,
        long checkpointBytes,
        long leastGarbage,
        int sweepRun,
        Duration tick,
        Duration lease,
        Duration grace) {
    public static final Tuning DEFAULT = new Tuning(
            8192,
            8 << 10,
            2 << 20,
            32 << 20,
            1 << 14,
            Duration.ofSeconds(1),
            Duration.ofSeconds(15),
            Duration.ofSeconds(20));

    /** How far the log is past its tree: at 1 a checkpoint is due. */
    double backlog(View view) {
        return Math.max(
                (view.sequence() - view.checkpoint().sequence()) * 8.0 / logSlots,
                view.overlay().bytes() / (8.0 * checkpointBytes)
                        + (view.overlay().bytes() > checkpointBytes ? 1 : 0));
    }
}
