package io.cairngraph.process.plan;

/**
 * Says that only the first few elements in the order of a key are wanted.
 *
 * @param oneClass whether the order is of use only if all values have the same class
 */
public record Ranking(String key, boolean descending, long limit, boolean oneClass) {}
