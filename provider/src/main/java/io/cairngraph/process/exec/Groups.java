package io.cairngraph.process.exec;

import io.cairngraph.process.expr.Expressions;
import io.cairngraph.process.logical.Expr;
import io.cairngraph.process.logical.Node;
import io.cairngraph.process.logical.Plan;
import io.cairngraph.process.logical.Reducer;
import io.cairngraph.process.row.Bulk;
import io.cairngraph.process.row.Layout;
import io.cairngraph.process.row.Operator;
import io.cairngraph.process.row.RowBuffer;
import io.cairngraph.process.row.Run;
import io.cairngraph.process.row.Sizes;
import io.cairngraph.process.row.Slot;
import io.cairngraph.process.row.Transfer;
import io.cairngraph.process.row.Value;
import io.cairngraph.process.row.VertexBag;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** {@code group()} and {@code groupCount()}. Keys go into the result in the order in which they first came, as TinkerPop's do. */
final class Groups implements Accumulator {
    private static final int GROUP_BYTES = 160;

    /** What all accumulators of one step share. {@code members} is null where each row is its own only member. */
    private record Parts(
            Value key,
            @Nullable Operator members,
            Supplier<Accumulator> newGroup,
            UnaryOperator<@Nullable Object> finish,
            boolean keepsEmpty,
            Accumulators.Budget budget) {}

    private final Parts parts;
    /** Holds each group's accumulator, until it becomes the result. */
    private final Map<@Nullable Object, @Nullable Object> groups = new HashMap<>();

    private final List<@Nullable Object> keys = new ArrayList<>();

    private Groups(Parts parts) {
        this.parts = parts;
    }

    static Supplier<Accumulator> of(Reducer.Group group, Layout layout, Accumulators.Budget budget) {
        Slot keySlot = Expressions.slotOf(group.key(), layout);
        boolean onlyCounts = group.values() == Reducer.Simple.COUNT
                && group.members().size() == 0
                && group.finish().size() == 0;
        if (onlyCounts && keySlot != null && keySlot.kind == Slot.Kind.VERTEX) {
            Run run = layout.run;
            Bulk bulk = layout.bulk;
            return () -> new VertexCounts(run, keySlot, bulk, budget);
        }
        Value key = Expressions.of(group.key(), layout);
        Layout members = group.values() == null ? layout.fedBy(new Operator.Once()) : layout.child();
        members.bulk = layout.bulk;
        members.append(group.members());
        Reducer values = group.values();
        Supplier<Accumulator> newGroup =
                values == null ? KeptRows.of(group.finish(), members) : Accumulators.of(values, members, budget);
        Parts parts = new Parts(
                key,
                members.operator instanceof Operator.Once ? null : members.operator,
                newGroup,
                values == null || group.finish().size() == 0 ? value -> value : finishing(group.finish(), layout),
                group.keepsEmpty(),
                budget);
        return () -> new Groups(parts);
    }

    /** Where the rest of the value's steps give nothing, TinkerPop leaves what the reducing one gave. */
    private static UnaryOperator<@Nullable Object> finishing(Plan finish, Layout layout) {
        Slot reduced = new Slot(Slot.Kind.VALUE);
        Value first = Expressions.of(new Expr.First(finish), layout.fresh(reduced));
        return value -> {
            reduced.value = value;
            Object found = first.get();
            return found == Value.NONE ? value : found;
        };
    }

    @Override
    public void add() {
        Object key = parts.key.get();
        if (key == Value.NONE) {
            return;
        }
        Operator members = parts.members;
        if (members == null) {
            groupOf(key).add();
            return;
        }
        members.reset();
        if (parts.keepsEmpty) {
            groupOf(key).addAll(members);
        } else if (members.next()) {
            Accumulator group = groupOf(key);
            group.add();
            group.addAll(members);
        }
    }

    private Accumulator groupOf(@Nullable Object key) {
        Accumulator group = (Accumulator) groups.get(key);
        if (group == null) {
            parts.budget.add(GROUP_BYTES + Sizes.of(key));
            group = parts.newGroup.get();
            groups.put(key, group);
            keys.add(key);
        }
        return group;
    }

    @Override
    public Object result() {
        groups.replaceAll((key, group) -> parts.finish.apply(((Accumulator) Objects.requireNonNull(group)).result()));
        return groups;
    }

    @Override
    public void absorb(Accumulator other) {
        Groups later = (Groups) other;
        for (Object key : later.keys) {
            Accumulator part = (Accumulator) Objects.requireNonNull(later.groups.get(key));
            if (groups.putIfAbsent(key, part) instanceof Accumulator own) {
                own.absorb(part);
            } else {
                keys.add(key);
            }
        }
    }

    /** Makes an object of each vertex only once. */
    private static final class VertexCounts implements Accumulator {
        private final Run run;
        private final Slot vertex;
        private final Bulk bulk;
        private final Accumulators.Budget budget;
        private final VertexBag counts;

        VertexCounts(Run run, Slot vertex, Bulk bulk, Accumulators.Budget budget) {
            this.run = run;
            this.vertex = vertex;
            this.bulk = bulk;
            this.budget = budget;
            this.counts = new VertexBag(run, Long.MAX_VALUE);
        }

        @Override
        public void add() {
            counts.add(vertex.vertex, bulk.value);
        }

        @Override
        public Object result() {
            budget.add((long) GROUP_BYTES * counts.size());
            Map<Object, Long> results = new HashMap<>();
            for (int i = 0; i < counts.size(); i++) {
                results.put(run.vertex(counts.vertex(i)), counts.bulk(i));
            }
            counts.release();
            return results;
        }

        @Override
        public void absorb(Accumulator other) {
            VertexBag later = ((VertexCounts) other).counts;
            for (int i = 0; i < later.size(); i++) {
                counts.add(later.vertex(i), later.bulk(i));
            }
        }
    }

    /**
     * The rows of a group, for steps that must see them all, such as {@code order().limit(3).fold()}.
     *
     * @param enough so many different rows end a group that starts with a limit, and later copies of them add nothing
     */
    private record KeptRows(RowBuffer rows, long enough, Replay replay, Layout finish) implements Accumulator {
        static Supplier<Accumulator> of(Plan finish, Layout members) {
            Transfer transfer = new Transfer(members);
            Replay replay = new Replay();
            Layout kept = members.fedBy(members.operator);
            transfer.cross(kept, replay);
            kept.append(finish);
            long enough = finish.at(finish.at(0) instanceof Node.Retain ? 1 : 0) instanceof Node.Limit limit
                    ? Math.max(1, limit.high())
                    : Long.MAX_VALUE;
            return () -> new KeptRows(new RowBuffer(members.run, transfer), enough, replay, kept);
        }

        @Override
        public void add() {
            if (rows.size() < enough) {
                rows.add();
            }
        }

        @Override
        public void addAll(Operator members) {
            boolean isOpen = rows.size() < enough;
            while (isOpen && members.next()) {
                rows.add();
            }
        }

        @Override
        public @Nullable Object result() {
            finish.operator.reset();
            replay.open(rows);
            Object first = finish.operator.next() ? finish.current.object(finish.run) : null;
            rows.release();
            return first;
        }

        @Override
        public void absorb(Accumulator other) {
            throw new IllegalStateException("A plan that keeps a group's rows runs on one thread");
        }
    }
}
