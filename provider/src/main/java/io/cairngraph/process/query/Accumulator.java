package io.cairngraph.process.query;

import org.jspecify.annotations.Nullable;

/** The running state of one reducing step, for the whole stream or for one group. */
interface Accumulator {
    /** Takes in all remaining rows of an operator. */
    void addAll(Operator rows);

    /** Null where the step gives no result, as {@code sum()} does for no rows. */
    @Nullable
    Object result();

    /** Takes in what another of its kind has gathered from other rows. */
    void absorb(Accumulator other);
}
