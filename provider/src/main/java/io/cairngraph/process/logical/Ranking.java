package io.cairngraph.process.logical;

import java.util.List;

/**
 * Says that only the first few elements in the order of a key are wanted.
 *
 * @param tieBreakers the further keys of the order; an element that lacks one is not wanted
 * @param oneClass whether the order is of use only if all values have the same class
 */
public record Ranking(String key, boolean descending, long limit, List<Expr> tieBreakers, boolean oneClass) {}
