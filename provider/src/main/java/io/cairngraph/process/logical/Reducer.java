package io.cairngraph.process.logical;

import java.util.List;
import org.apache.tinkerpop.gremlin.process.traversal.Operator;
import org.jspecify.annotations.Nullable;

/** Makes one object of many rows. */
public sealed interface Reducer extends Part {
    /** Whether it gives an object even for no rows. */
    default boolean alwaysGives() {
        return true;
    }

    /** The demand on its rows, given the one on its result. */
    Demand before(Demand after);

    default Reducer withChildren(Demand after, Children children) {
        return this;
    }

    /** A map's order shows that in which its keys first came, if only where they collide. */
    private static Demand.Order ofKeys(Demand after) {
        return after.order() == Demand.Order.NONE && !after.reads().has(Trait.ENTRY_ORDER)
                ? Demand.Order.NONE
                : Demand.Order.FIRST;
    }

    enum Simple implements Reducer {
        COUNT,
        SUM,
        MEAN,
        MIN,
        MAX,
        FOLD,
        /** The different objects, in the order that {@code dedup()} gives them within a group. */
        DISTINCT,
        /** The last row's object, which is what a group keeps if nothing reduces it. */
        LAST;

        @Override
        public Traits traits() {
            return this == COUNT ? Traits.NONE : Traits.CURRENT;
        }

        @Override
        public boolean alwaysGives() {
            return this == COUNT || this == FOLD || this == DISTINCT;
        }

        @Override
        public Demand before(Demand after) {
            Demand.Order order = switch (this) {
                case FOLD, LAST -> Demand.Order.EXACT;
                case DISTINCT -> Demand.Order.FIRST;
                case COUNT, SUM, MEAN, MIN, MAX -> Demand.Order.NONE;
            };
            return after.ofChild(true, order, traits());
        }
    }

    /** {@code fold(seed, operator)}, which takes each row once whatever its bulk. */
    record Fold(int seed, Operator operator) implements Reducer {
        @Override
        public Traits traits() {
            return Traits.of(Trait.CURRENT, Trait.MAY_FAIL, Trait.OWN_THREAD);
        }

        @Override
        public Demand before(Demand after) {
            return new Demand(
                    true, Demand.ANY_NUMBER, Demand.Order.EXACT, true, false, Traits.CURRENT, after.identity());
        }
    }

    record Tree(List<Expr> modulators) implements Reducer {
        @Override
        public Traits traits() {
            return Traits.ofAll(modulators).onObject().with(Trait.PATH);
        }

        @Override
        public Demand before(Demand after) {
            return after.ofChild(true, ofKeys(after), Traits.NONE).through(traits(), false);
        }

        @Override
        public Reducer withChildren(Demand after, Children children) {
            return new Tree(Expr.withChildren(modulators, after, children));
        }
    }

    /**
     * Puts what {@code members} gives for each row into the group of the row's key. A group is reduced as its rows come,
     * or else, if {@code values} is null, they are kept. Then its value is the first that {@code finish} gives.
     *
     * @param keepsEmpty whether a key gets a group although its rows gave no members
     */
    record Group(Expr key, Plan members, @Nullable Reducer values, Plan finish, boolean keepsEmpty) implements Reducer {
        public static Group counting(Expr key) {
            return new Group(key, Plan.EMPTY, Simple.COUNT, Plan.EMPTY, true);
        }

        @Override
        public Traits traits() {
            Traits rest = values == null
                    ? finish.traitsAsValue().with(Trait.OWN_THREAD)
                    : values.traits().and(finish.traits().onObject());

            return key.traits()
                    .and(members.traits().without(Trait.STREAM))
                    .and(members.moves() ? rest.perRow().without(Trait.CURRENT) : rest.perRow());
        }

        private Demand ofResult(Demand after) {
            return after.ofChild(false, Demand.Order.FIRST, Traits.CURRENT);
        }

        private Demand ofMembers(Demand after) {
            if (values != null) {
                return values.before(finish.size() == 0 ? after : ofResult(after));
            }
            // Equal rows merge while they are kept.
            Demand kept = finish.before(ofResult(after));
            return kept.seesMerging() ? kept.alsoReading(kept.identity().with(Trait.CURRENT)) : kept;
        }

        @Override
        public Demand before(Demand after) {
            Demand wanted = ofMembers(after);
            // A limit or a barrier among the members sees one row's only, and hides nothing of the order of the rows.
            Demand rows = members.before(wanted);
            rows = rows.withOrder(rows.max(wanted.order()));
            return new Demand(
                            true,
                            Demand.ANY_NUMBER,
                            rows.max(ofKeys(after)),
                            rows.bulks(),
                            false,
                            rows.reads(),
                            after.identity())
                    .through(traits(), false);
        }

        @Override
        public Group withChildren(Demand after, Children children) {
            return new Group(
                    key.withChildren(after, children),
                    children.replace(members, ofMembers(after)),
                    values == null ? null : values.withChildren(after, children),
                    children.replace(finish, ofResult(after)),
                    keepsEmpty);
        }
    }
}
