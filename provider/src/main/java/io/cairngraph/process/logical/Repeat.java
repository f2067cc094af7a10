package io.cairngraph.process.logical;

import java.util.Set;

/**
 * {@code repeat()}: breadth first, with the equal rows of a round merged.
 *
 * @param eager whether all rows enter the first round together, or each runs to its end alone
 * @param startsFirst whether a row that must enter again waits until all rows of the input have entered
 * @param onVertices whether every round starts at vertices
 * @param bound the labels that the body gives
 */
public record Repeat(
        Plan body,
        Criterion until,
        boolean untilFirst,
        Criterion emit,
        boolean emitFirst,
        boolean eager,
        boolean startsFirst,
        boolean onVertices,
        Set<String> bound,
        Shortcuts shortcuts)
        implements Node {
    /**
     * What the rest of the plan cannot tell.
     *
     * @param startsTogether rows may enter together although the loop is not eager
     * @param visitsOnce a vertex that was reached before may be dropped
     * @param keepsApart rows with a history need not be merged
     * @param maxBulk a larger bulk is as good as this one
     */
    public record Shortcuts(boolean startsTogether, boolean visitsOnce, boolean keepsApart, long maxBulk) {
        public static final Shortcuts NONE = new Shortcuts(false, false, false, Demand.ANY_NUMBER);
    }

    public Repeat with(Shortcuts others) {
        return new Repeat(body, until, untilFirst, emit, emitFirst, eager, startsFirst, onVertices, bound, others);
    }

    /** Whether the last round may give a vertex that still waits to be emitted for an earlier one, and so by a longer way. */
    public boolean lastRoundOvertakes() {
        return emitFirst && !untilFirst && until.traits().has(Trait.LOOPS);
    }

    /** Of the body and its tests, which may read the count of this very loop. */
    public Traits inner() {
        return body.traitsAsValue().and(until.traits()).and(emit.traits());
    }

    @Override
    public Traits traits() {
        Traits all = inner().with(Trait.CURRENT);
        return eager ? all.with(Trait.STREAM) : all;
    }

    @Override
    public boolean moves() {
        return true;
    }

    /** On the rows of any round. */
    private Demand ofRounds(Demand after) {
        Demand round = after.through(inner().with(Trait.CURRENT), false);
        if (inner().has(Trait.STREAM)) {
            round = new Demand(
                            round.all(),
                            Demand.ANY_NUMBER,
                            Demand.Order.NONE,
                            false,
                            round.writes(),
                            round.reads(),
                            round.identity())
                    .through(inner().without(Trait.BULK), false);
            Demand first = body.before(round.withOrder(round.max(after.order())));
            round = new Demand(
                    round.all(),
                    Demand.ANY_NUMBER,
                    first.max(round.max(after.order())),
                    first.bulks() || round.bulks() || after.bulks(),
                    round.writes(),
                    round.reads().and(first.reads()),
                    round.identity());
        }
        round = round.alsoReading(body.before(round).reads());
        return round.seesMerging() ? round.alsoReading(round.identity()) : round;
    }

    @Override
    public Demand before(Demand after) {
        return ofRounds(after);
    }

    @Override
    public Node withChildren(Demand after, Children children) {
        return new Repeat(
                children.replace(body, ofRounds(after)),
                until.withChildren(after, children),
                untilFirst,
                emit.withChildren(after, children),
                emitFirst,
                eager,
                startsFirst,
                onVertices,
                bound,
                shortcuts);
    }
}
