package io.cairngraph.process.logical;

import java.util.Collections;
import java.util.List;
import org.apache.tinkerpop.gremlin.process.traversal.Operator;
import org.apache.tinkerpop.gremlin.structure.Direction;
import org.jspecify.annotations.Nullable;

/** One stage of a plan. Unless it says otherwise it takes one row at a time, and keeps no state between two. */
public sealed interface Node extends Part
        permits Node.Source,
                Node.Inject,
                Node.Filter,
                Node.Project,
                Node.Unnest,
                Node.Label,
                Node.Retain,
                Node.UpdateSack,
                Node.Distinct,
                Node.Sort,
                Node.Limit,
                Node.Tail,
                Node.Sample,
                Node.Barrier,
                Node.Merge,
                Node.Aggregate,
                Node.Opaque,
                Apply,
                Branch,
                Call,
                Repeat,
                Pattern,
                PathSearch {
    /** Whether it gives each row another object. */
    default boolean moves() {
        return false;
    }

    /** Whether it reads all of its input before it gives a row. */
    default boolean isBlocking() {
        return false;
    }

    /** The demand on its input, given the one on its output. */
    default Demand before(Demand after) {
        return after.through(traits(), moves());
    }

    default Node withChildren(Demand after, Children children) {
        return this;
    }

    /** Finds elements of the graph. */
    sealed interface Source extends Node {
        Lookup lookup();

        boolean edges();

        Source with(Lookup other);

        @Override
        default boolean moves() {
            return true;
        }

        @Override
        default Node withChildren(Demand after, Children children) {
            return with(lookup().withChildren(after, children));
        }
    }

    /**
     * {@code V()} or {@code E()}.
     *
     * @param ids the parameter that holds them, or -1 for all elements
     * @param divisible whether parts of it may run on other cores, each as far as the next blocking node
     */
    record Scan(boolean edges, int ids, boolean oneId, Lookup lookup, boolean divisible) implements Source {
        @Override
        public Traits traits() {
            return lookup.traits();
        }

        @Override
        public Scan with(Lookup other) {
            return new Scan(edges, ids, oneId, other, divisible);
        }
    }

    /** A hop from a vertex, to its edges or their far ends. */
    record Expand(Direction direction, List<String> labels, boolean edges, Lookup lookup) implements Source {
        @Override
        public Traits traits() {
            return lookup.traits().with(Trait.CURRENT);
        }

        /** Whether a value is the far end of this hop's edges. */
        public boolean leadsOn(@Nullable Expr value) {
            return value instanceof Expr.End end
                    && (end.direction() == Direction.BOTH
                            || (direction != Direction.BOTH && end.direction() == direction.opposite()));
        }

        @Override
        public Expand with(Lookup other) {
            return new Expand(direction, labels, edges, other);
        }
    }

    record Inject(int parameter) implements Node {
        @Override
        public Traits traits() {
            return Traits.NONE;
        }

        @Override
        public boolean moves() {
            return true;
        }
    }

    record Filter(Criterion criterion) implements Node {
        @Override
        public Traits traits() {
            return criterion.traits();
        }

        @Override
        public Demand before(Demand after) {
            return (criterion.equals(Criterion.NEVER) ? after.ofChild(true, Demand.Order.NONE, Traits.NONE) : after)
                    .through(traits(), false);
        }

        @Override
        public Node withChildren(Demand after, Children children) {
            return new Filter(criterion.withChildren(after, children));
        }
    }

    /** Moves each row to a value, and drops it if there is none. */
    record Project(Expr value) implements Node {
        @Override
        public Traits traits() {
            return value.traits();
        }

        @Override
        public boolean moves() {
            return true;
        }

        @Override
        public Node withChildren(Demand after, Children children) {
            return new Project(value.withChildren(after, children));
        }
    }

    /** A row for each of the things in an object; of properties, those with some keys, or with none all. */
    record Unnest(Kind kind, List<String> keys) implements Node {
        public enum Kind {
            VALUES,
            PROPERTIES,
            ENDS,
            ITEMS
        }

        @Override
        public Traits traits() {
            return kind == Kind.PROPERTIES ? Traits.CURRENT.with(Trait.OWN_THREAD) : Traits.CURRENT;
        }

        @Override
        public boolean moves() {
            return true;
        }
    }

    /**
     * {@code as()}.
     *
     * @param onMove whether the step that has the labels has moved the row, which a path of labels shows
     */
    record Label(List<String> names, boolean onMove) implements Node {
        @Override
        public Traits traits() {
            return Traits.CURRENT;
        }

        @Override
        public Demand before(Demand after) {
            return isRead(after)
                    ? after.reading(after.reads().withoutLabels(names).with(Trait.CURRENT))
                    : after;
        }

        public boolean isRead(Demand after) {
            return after.reads().hasAny(Trait.PATH, Trait.ALL_LABELS)
                    || !Collections.disjoint(names, after.reads().labels());
        }
    }

    /** From here on rows carry only this. It takes no time. */
    record Retain(Traits kept) implements Node {
        @Override
        public Traits traits() {
            return Traits.NONE;
        }
    }

    record UpdateSack(Operator operator, Expr operand) implements Node {
        @Override
        public Traits traits() {
            return operand.traits().with(Trait.SACK, Trait.MAY_FAIL);
        }

        @Override
        public Node withChildren(Demand after, Children children) {
            return new UpdateSack(operator, operand.withChildren(after, children));
        }
    }

    /** The first row for each value of the keys, with a bulk of one. */
    record Distinct(List<Expr> keys) implements Node {
        public boolean isOfObject() {
            return keys.equals(List.of(Expr.CURRENT));
        }

        @Override
        public Traits traits() {
            return Traits.ofAll(keys).with(Trait.STREAM, Trait.BULK);
        }

        @Override
        public Demand before(Demand after) {
            Traits read = after.reads();
            // An edge remembers the end from which it was reached, wherever a step asks for the path.
            boolean anyWillDo = !after.identity().has(Trait.WHOLE_PATH)
                    && !read.hasAny(Trait.PATH, Trait.SACK, Trait.ALL_LABELS)
                    && (!read.has(Trait.CURRENT) || keys.contains(Expr.CURRENT))
                    && read.labels().stream().allMatch(label -> keys.contains(new Expr.Label(label, true)));
            Demand.Order order = anyWillDo && !after.isOrdered() ? after.order() : Demand.Order.FIRST;
            return new Demand(after.all(), 1, order, false, after.writes(), read, after.identity())
                    .through(Traits.ofAll(keys), false);
        }

        @Override
        public Node withChildren(Demand after, Children children) {
            return new Distinct(Expr.withChildren(keys, after, children));
        }
    }

    /**
     * Stable. Rows that lack a key are dropped.
     *
     * @param limit how many rows are read of it
     * @param merges whether the copies of a row come together, where the first of them stands
     */
    record Sort(List<SortKey> keys, long limit, boolean merges) implements Node {
        @Override
        public Traits traits() {
            return Traits.ofAll(keys).with(Trait.STREAM);
        }

        @Override
        public boolean isBlocking() {
            return true;
        }

        @Override
        public Demand before(Demand after) {
            return after.throughBarrier(traits(), merges);
        }

        @Override
        public Node withChildren(Demand after, Children children) {
            return new Sort(SortKey.withChildren(keys, after, children), limit, merges);
        }
    }

    /**
     * {@code range()}. Within a loop it counts for each round, and never ends its input.
     *
     * @param anyRows whether it may take other rows than it would as written
     * @param polls whether it asks for one more row at its end, as TinkerPop does, since that has an effect
     */
    record Limit(long low, long high, boolean perRound, boolean anyRows, boolean polls) implements Node {
        @Override
        public Traits traits() {
            return perRound ? Traits.of(Trait.STREAM, Trait.BULK, Trait.LOOPS) : Traits.of(Trait.STREAM, Trait.BULK);
        }

        @Override
        public Demand before(Demand after) {
            Demand.Order order = after.reads().equals(Traits.NONE) && !after.seesMerging()
                    ? Demand.Order.NONE
                    : anyRows ? Demand.Order.STABLE : high == 1 ? Demand.Order.FIRST : Demand.Order.EXACT;
            boolean endless = high == Demand.ANY_NUMBER;
            return new Demand(
                    after.all() && (endless || perRound),
                    perRound ? Demand.ANY_NUMBER : Math.max(1, high),
                    order,
                    // The one row more is a copy of the last, unless the two have been merged.
                    after.bulks() || (polls && !endless),
                    after.writes(),
                    after.reads(),
                    after.identity());
        }
    }

    record Tail(long count) implements Node {
        @Override
        public Traits traits() {
            return Traits.of(Trait.STREAM, Trait.BULK);
        }

        @Override
        public boolean isBlocking() {
            return true;
        }

        @Override
        public Demand before(Demand after) {
            return after.withOrder(Demand.Order.EXACT).throughBarrier(Traits.NONE, false);
        }
    }

    /**
     * So many rows at random, without replacement.
     *
     * @param weight null if each is as likely as any other. Rows that lack one are dropped.
     */
    record Sample(int count, @Nullable Expr weight) implements Node {
        private Traits ofWeight() {
            return weight == null ? Traits.NONE : weight.traits().with(Trait.MAY_FAIL);
        }

        @Override
        public Node withChildren(Demand after, Children children) {
            return weight == null ? this : new Sample(count, weight.withChildren(after, children));
        }

        @Override
        public Traits traits() {
            return ofWeight().with(Trait.STREAM, Trait.BULK, Trait.EFFECT);
        }

        @Override
        public boolean isBlocking() {
            return true;
        }

        @Override
        public Demand before(Demand after) {
            return after.throughBarrier(ofWeight(), false);
        }
    }

    /**
     * Holds back up to so many different rows, and merges equal ones. It may put a value of each into a side effect.
     *
     * @param counts whether that is a map of counts, and not a collection
     * @param groups what makes a map for it instead
     */
    record Barrier(int size, @Nullable String sideEffect, Expr value, boolean counts, Reducer.@Nullable Group groups)
            implements Node {
        public static Barrier of(int size) {
            return new Barrier(size, null, Expr.CURRENT, false, null);
        }

        @Override
        public Traits traits() {
            return sideEffect == null
                    ? Traits.of(Trait.STREAM)
                    : (groups == null ? value : groups).traits().with(Trait.STREAM, Trait.WRITES, Trait.OWN_THREAD);
        }

        @Override
        public boolean isBlocking() {
            return size == Integer.MAX_VALUE;
        }

        @Override
        public Demand before(Demand after) {
            if (groups != null) {
                Demand grouped = groups.before(after);
                Demand held = after.withOrder(after.max(Demand.Order.FIRST)).throughBarrier(groups.traits(), true);
                return held.withOrder(held.max(grouped.order())).alsoReading(grouped.reads());
            }
            if (sideEffect != null) {
                return after.withOrder(after.max(Demand.Order.FIRST)).throughBarrier(value.traits(), true);
            }
            return isBlocking()
                    ? after.throughBarrier(Traits.NONE, true)
                    : after.seesMerging() ? after.throughAnything(Traits.NONE) : after;
        }

        @Override
        public Node withChildren(Demand after, Children children) {
            return new Barrier(
                    size,
                    sideEffect,
                    value.withChildren(after, children),
                    counts,
                    groups == null ? null : groups.withChildren(after, children));
        }
    }

    /**
     * Lets fewer rows stand for those on one vertex, in a way that the rest of the plan cannot tell. This is what keeps
     * many hops linear in the size of the graph.
     *
     * @param demand of the rest of the plan
     */
    record Merge(Demand demand) implements Node {
        @Override
        public Traits traits() {
            return Traits.CURRENT;
        }
    }

    /** One row, or none, with no history. */
    record Aggregate(Reducer reducer) implements Node {
        @Override
        public Traits traits() {
            return reducer.traits().with(Trait.STREAM, Trait.BULK);
        }

        @Override
        public boolean moves() {
            return true;
        }

        @Override
        public boolean isBlocking() {
            return true;
        }

        @Override
        public Demand before(Demand after) {
            return reducer.before(after);
        }

        @Override
        public Node withChildren(Demand after, Children children) {
            return new Aggregate(reducer.withChildren(after, children));
        }
    }

    /** One of TinkerPop's own steps, held by a parameter: a write, a lambda, a service. */
    record Opaque(int parameter, Form form, Traits traits) implements Node {
        public enum Form {
            /** Gives a row as it is, or drops it. */
            FILTER,
            /** Moves a row, or drops it. */
            MAP,
            /** Moves a row to any number of objects. */
            FLAT_MAP,
            /** Does anything with any number of rows. */
            STREAM,
            /** As {@link #STREAM}, but takes none. */
            START
        }

        @Override
        public boolean moves() {
            return form != Form.FILTER;
        }

        @Override
        public Demand before(Demand after) {
            return form == Form.STREAM ? after.throughAnything(traits) : after.through(traits, moves());
        }
    }
}
