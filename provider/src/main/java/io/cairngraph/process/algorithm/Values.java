package io.cairngraph.process.algorithm;

import java.util.function.DoubleFunction;
import java.util.function.IntToDoubleFunction;
import java.util.function.IntUnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * A kernel's values, which become objects only when they are asked for.
 *
 * @param keys for each position a number that sorts as its value does and is equal only if that is; NaN if it has none
 * @param objects the value that a key stands for
 * @param complete whether every position has a value
 */
record Values(IntToDoubleFunction keys, DoubleFunction<Object> objects, boolean complete) {
    static Values of(double[] values) {
        return new Values(at -> values[at], key -> key, true);
    }

    static Values of(int[] values) {
        return new Values(at -> values[at], key -> (int) key, true);
    }

    /** Counts of things in memory, which a double holds exactly. */
    static Values of(long[] counts) {
        return new Values(at -> (double) counts[at], key -> (long) key, true);
    }

    static Values ofIds(IntUnaryOperator ranks, VertexIds ids) {
        return new Values(ranks::applyAsInt, rank -> ids.idAtRank((int) rank), true);
    }

    /** With no value where the kernel has left this mark. */
    Values except(double mark) {
        return new Values(at -> keys.applyAsDouble(at) == mark ? Double.NaN : keys.applyAsDouble(at), objects, false);
    }

    @Nullable
    Object get(int position) {
        double key = keys.applyAsDouble(position);
        return Double.isNaN(key) ? null : objects.apply(key);
    }
}
