package io.cairngraph.process.logical;

/**
 * What the rest of a plan makes of the rows at some point. Every rewrite rests on this: rows may be merged, dropped or
 * reordered only in ways that the rest cannot tell.
 *
 * @param all whether every row is sure to be read
 * @param repeats how many times a row may come before its further copies change nothing
 * @param bulks whether it shows which rows have been merged
 * @param writes whether something is written between two rows, so that none may be read ahead
 * @param reads what is read of each row
 * @param identity what besides its object tells one traverser from another in this traversal
 */
public record Demand(
        boolean all, long repeats, Order order, boolean bulks, boolean writes, Traits reads, Traits identity) {
    public static final long ANY_NUMBER = Long.MAX_VALUE;

    /** How much of the order of rows shows, least first. */
    public enum Order {
        NONE,
        /** Some of the rows are taken, and any will do, if the next page is taken from the same order. */
        STABLE,
        /** The order in which rows first come, but not where their copies stand. */
        FIRST,
        EXACT
    }

    /** Of a caller who takes objects, and may stop at any. */
    public static Demand ofResults(boolean sorted, Traits identity) {
        return new Demand(false, ANY_NUMBER, sorted ? Order.EXACT : Order.NONE, false, false, Traits.CURRENT, identity);
    }

    public boolean isOrdered() {
        return order == Order.FIRST || order == Order.EXACT;
    }

    /** Whether equal rows may be merged where TinkerPop would not merge them. */
    public boolean allowsMerging() {
        return (order == Order.NONE || order == Order.FIRST) && !bulks && !writes;
    }

    /** Whether it shows if rows that TinkerPop would merge are left apart. */
    public boolean seesMerging() {
        return order == Order.EXACT || bulks;
    }

    /** Whether the first row may be the last that is read, and its copies never are. */
    public boolean stopsAtFirst() {
        return !all && repeats == 1;
    }

    /** Of a test whether there is any row. */
    public Demand ofTest() {
        return ofChild(false, Order.NONE, Traits.NONE);
    }

    /** Of a child whose rows are only counted. */
    public Demand ofCount() {
        return ofChild(true, Order.NONE, Traits.NONE);
    }

    Demand withOrder(Order other) {
        return new Demand(all, repeats, other, bulks, writes, reads, identity);
    }

    Demand reading(Traits other) {
        return new Demand(all, repeats, order, bulks, writes, other.ofRow(), identity);
    }

    Demand alsoReading(Traits more) {
        return reading(reads.and(more));
    }

    /** Of something that starts a child afresh, and reads all of its rows or only the first. */
    Demand ofChild(boolean whole, Order childOrder, Traits childReads) {
        return new Demand(whole, whole ? ANY_NUMBER : 1, childOrder, false, false, childReads.ofRow(), identity);
    }

    /** Before a node that takes one row at a time. */
    Demand through(Traits node, boolean moves) {
        Traits read = (moves ? reads.without(Trait.CURRENT) : reads).and(node).ofRow();
        boolean effect = !node.isPure();
        boolean seesBulks = effect || node.has(Trait.BULK);
        return new Demand(
                all,
                seesBulks ? ANY_NUMBER : repeats,
                effect ? Order.EXACT : order,
                bulks || seesBulks,
                writes || node.has(Trait.WRITES),
                read,
                identity);
    }

    /** Before a node that reads all rows first, and merges equal ones if asked to. */
    Demand throughBarrier(Traits node, boolean merges) {
        Order wanted =
                order == Order.NONE ? order : merges && !identity.has(Trait.SACK) ? Order.FIRST : max(Order.FIRST);
        return new Demand(true, ANY_NUMBER, wanted, bulks && !merges, false, reads, identity)
                .alsoReading(merges && seesMerging() ? identity.with(Trait.CURRENT) : Traits.NONE)
                .through(node, false);
    }

    /** Before a node of which nothing is known. */
    Demand throughAnything(Traits node) {
        return new Demand(false, ANY_NUMBER, Order.EXACT, true, writes, reads, identity)
                .alsoReading(identity.with(Trait.CURRENT))
                .through(node, false);
    }

    Order max(Order other) {
        return order.compareTo(other) >= 0 ? order : other;
    }
}
