package io.cairngraph.process.query;

/** How many traversers the present row stands for. Operators that leave that alone pass on the same object. */
final class Bulk {
    long value = 1;
}
