package io.cairngraph.process.row;

import io.cairngraph.process.strategy.OverflowStrategy;

/** How many traversers the present row stands for. Operators that leave that alone pass on the same object. */
public final class Bulk {
    public long value = 1;

    /** Throws an {@link ArithmeticException} past the range of a long. */
    public static long add(long first, long second) {
        return OverflowStrategy.add(first, second);
    }

    /** Throws an {@link ArithmeticException} past the range of a long. */
    public static long multiply(long first, long second) {
        long product = first * second;
        return Math.multiplyHigh(first, second) == 0 && product >= 0 ? product : add(Long.MAX_VALUE, 1);
    }

    /** As {@link #add}, where any bulk past a maximum is as good as that one. */
    public static long add(long first, long second, long max) {
        return max == Long.MAX_VALUE ? add(first, second) : first >= max - second ? max : first + second;
    }
}
