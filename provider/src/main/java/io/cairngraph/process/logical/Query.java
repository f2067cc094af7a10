package io.cairngraph.process.logical;

/**
 * A whole plan, with what is known of its traversal.
 *
 * @param identity the labels, path and sack that TinkerPop's traversers would carry
 * @param sorted whether the caller can rely on the order of the results
 */
public record Query(Plan plan, Traits identity, boolean sorted) {
    public Demand demand() {
        return Demand.ofResults(sorted, identity);
    }

    public Query with(Plan other) {
        return new Query(other, identity, sorted);
    }
}
