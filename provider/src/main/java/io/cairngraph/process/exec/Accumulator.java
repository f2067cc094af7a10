package io.cairngraph.process.exec;

import io.cairngraph.process.row.Operator;
import org.jspecify.annotations.Nullable;

/** The running state of one reducing step, for the whole stream or for one group. */
public interface Accumulator {
    /** Takes in the present row. */
    void add();

    /** Takes in all remaining rows of an operator. */
    default void addAll(Operator rows) {
        while (rows.next()) {
            add();
        }
    }

    /** Asked once. {@link Value#NONE} where the step gives no result, as {@code sum()} does for no rows. */
    @Nullable
    Object result();

    /** Takes in what another of its kind has gathered from later rows. */
    void absorb(Accumulator other);
}
