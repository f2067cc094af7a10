package io.cairngraph.process.logical;

import java.util.List;
import java.util.function.UnaryOperator;

/**
 * A {@code repeat()} of one hop a round, of which only the first few results are read. It gives them in the loop's own
 * order, shortest first, but searches for each instead of listing all shorter paths.
 *
 * @param loop as written
 * @param stop ends a path at a vertex, which is then a result
 * @param last holds for the round at which every path ends
 * @param wanted what the filters after the loop ask of a result
 */
public record PathSearch(
        Repeat loop, Kind kind, Move move, Criterion stop, Criterion last, Criterion emit, Criterion wanted)
        implements Node {
    public enum Kind {
        /** All paths that meet no vertex twice. */
        SIMPLE_PATHS,
        /** The first walk from each start. */
        FIRST_WALK,
        /** The first walk from any of the starts. */
        FIRST_WALK_OF_ALL
    }

    /**
     * One round, with the tests of the vertex that it leaves, the edge, the vertex that it reaches, and the number of
     * rounds before it.
     */
    public record Move(Node.Expand hop, Criterion from, Criterion edge, Criterion to, Criterion round) implements Part {
        @Override
        public Traits traits() {
            return Traits.ofAll(List.of(from, edge, to, round));
        }
    }

    @Override
    public Traits traits() {
        return loop.traits().and(wanted.traits());
    }

    @Override
    public boolean moves() {
        return true;
    }

    @Override
    public Demand before(Demand after) {
        return loop.before(after.through(wanted.traits(), false));
    }

    @Override
    public Node withChildren(Demand after, Children children) {
        UnaryOperator<Criterion> change = criterion -> criterion.withChildren(after, children);
        return new PathSearch(
                loop,
                kind,
                new Move(
                        move.hop,
                        change.apply(move.from),
                        change.apply(move.edge),
                        change.apply(move.to),
                        change.apply(move.round)),
                change.apply(stop),
                change.apply(last),
                change.apply(emit),
                change.apply(wanted));
    }
}
