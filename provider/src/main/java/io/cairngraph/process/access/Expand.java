package io.cairngraph.process.access;

import io.cairngraph.catalog.Ids;
import io.cairngraph.engine.tx.EdgeCursor;
import io.cairngraph.engine.tx.Hop;
import io.cairngraph.engine.tx.Transaction;
import io.cairngraph.process.exec.Filter;
import io.cairngraph.process.expr.Expressions;
import io.cairngraph.process.logical.Criterion;
import io.cairngraph.process.logical.Expr;
import io.cairngraph.process.logical.Lookup;
import io.cairngraph.process.logical.Node;
import io.cairngraph.process.row.Bulk;
import io.cairngraph.process.row.Layout;
import io.cairngraph.process.row.Operator;
import io.cairngraph.process.row.Prefetch;
import io.cairngraph.process.row.Run;
import io.cairngraph.process.row.Slot;
import io.cairngraph.process.row.Stage;
import java.util.Collection;
import java.util.List;
import java.util.function.Supplier;
import org.apache.tinkerpop.gremlin.structure.Direction;
import org.jspecify.annotations.Nullable;

/** A row for each edge of each input vertex, holding that edge or its other end. */
public sealed class Expand extends Stage permits FilteredExpand {
    /** With more ids than this, walking each list once is quicker than asking about each id. */
    private static final int MAX_TARGETS = 4;

    final Slot output;
    final EdgeCursor cursor;

    /** What is left of the present window of the cursor's run. */
    int position;

    int end;

    private final Slot from;
    private final Hop hop;
    private final boolean givesEdges;

    private @Nullable EdgeCursor counter;
    private boolean open;

    Expand(Layout layout, Hop hop, boolean givesEdges) {
        super(layout);
        this.from = layout.current;
        this.hop = hop;
        this.givesEdges = givesEdges;
        this.output = new Slot(givesEdges ? Slot.Kind.EDGE : Slot.Kind.VERTEX);
        this.cursor = new EdgeCursor(run, givesEdges);
        prefetchFor(from, hop, givesEdges, run);
    }

    /** Says that a hop is about to be taken from each vertex of a slot. */
    public static void prefetchFor(Slot from, Hop hop, boolean withRows, Run run) {
        if (run.prefetches && from.prefetch == null) {
            from.prefetch = (vertices, first, last) -> hop.prefetch(run.transaction, withRows, vertices, first, last);
        }
    }

    public static Hop hopOf(Node.Expand node) {
        return new Hop(node.direction(), node.labels().toArray(new String[0]));
    }

    /** Takes the way that reads the fewest edges, and returns the operator that finds them. */
    public static Operator append(Layout layout, Node.Expand node) {
        layout.currentAs(Slot.Kind.VERTEX);
        Hop hop = hopOf(node);
        Lookup lookup = node.lookup();
        Supplier<int[]> targets = lookup.filter().isEmpty() ? null : targets(node, layout);
        boolean isNarrowed = !lookup.filter().isEmpty() || lookup.ranking() != null;
        if (targets == null
                && node.edges()
                && isNarrowed
                && !IndexedExpand.indexesFor(layout.run.catalog, hop).isEmpty()) {
            IndexedExpand indexed = new IndexedExpand(layout, hop, lookup);
            layout.moveTo(indexed, indexed.output);
            return indexed;
        }
        for (int i = 0; targets == null && i < lookup.filter().size(); i++) {
            if (ColumnTest.takes(lookup.filter().get(i))) {
                Expand filtered = new FilteredExpand(layout, hop, node.edges(), lookup.filter());
                layout.moveTo(filtered, filtered.output);
                return filtered;
            }
        }
        Stage found;
        if (targets != null) {
            Connect connect = new Connect(layout, hop, node.edges(), targets);
            layout.moveTo(connect, connect.output);
            found = connect;
        } else {
            Expand expand = new Expand(layout, hop, node.edges());
            layout.moveTo(expand, expand.output);
            found = expand;
        }
        Filter.append(layout, lookup.filter());
        return found;
    }

    /** The few vertices to which the hop must lead, if its filter names them; otherwise null. */
    private static @Nullable Supplier<int[]> targets(Node.Expand node, Layout layout) {
        List<Criterion> ofEnds = node.edges() ? ofFarEnds(node) : node.lookup().filter();
        boolean anyOrder = !node.lookup().ordered();
        if (node.edges()
                && !anyOrder
                && (node.direction() == Direction.BOTH || node.labels().size() != 1)) {
            return null;
        }
        for (Criterion criterion : ofEnds) {
            Expr other = criterion.equalTo();
            Slot slot = other instanceof Expr.Label ? Expressions.slotOf(other, layout) : null;
            if (slot != null && slot.kind == Slot.Kind.VERTEX) {
                int[] one = new int[1];
                return () -> {
                    one[0] = slot.vertex;
                    return one;
                };
            }
        }
        Collection<?> ids = Conditions.idsIn(ofEnds, layout.run);
        boolean isFew = ids != null
                && (anyOrder
                        ? ids.size() <= MAX_TARGETS
                        : ids.size() == 1 && !mayBeTwo(ids.iterator().next()));
        return ids != null && isFew ? candidates(layout.run, ids) : null;
    }

    /** A text may be one vertex's id and spell another's. */
    private static boolean mayBeTwo(@Nullable Object id) {
        return id instanceof String text && Ids.spelledBy(text) != null;
    }

    /** What {@code where(inV().hasId(…))} asks of the far end, which is how {@code mergeE()} searches. */
    private static List<Criterion> ofFarEnds(Node.Expand node) {
        for (Criterion criterion : node.lookup().filter()) {
            List<Node> nodes = criterion instanceof Criterion.Exists exists
                    ? exists.child().nodes().stream()
                            .filter(each -> !(each instanceof Node.Retain))
                            .toList()
                    : List.of();
            if (nodes.size() > 1
                    && nodes.get(0) instanceof Node.Project end
                    && node.leadsOn(end.value())
                    && nodes.stream().skip(1).allMatch(Node.Filter.class::isInstance)) {
                return nodes.stream()
                        .skip(1)
                        .map(filter -> ((Node.Filter) filter).criterion())
                        .toList();
            }
        }
        return List.of();
    }

    /** Looks the ids up again only when the answer may have changed. */
    private static Supplier<int[]> candidates(Run run, Collection<?> ids) {
        return new Supplier<>() {
            private @Nullable Transaction foundIn;
            private int[] found = {};

            @Override
            public int[] get() {
                if (!run.isUnchangedSince(foundIn)) {
                    foundIn = run.transaction;
                    found = ById.candidates(run.transaction, ids);
                }
                return found;
            }
        };
    }

    @Override
    public boolean next() {
        if (position == end && !nextWindow()) {
            return false;
        }
        take(position++);
        return true;
    }

    final void take(int at) {
        if (givesEdges) {
            output.setEdge(from.vertex, cursor, at);
        } else {
            output.vertex = cursor.targets[at];
        }
    }

    final boolean nextWindow() {
        while (!open || end == cursor.to) {
            if (!open || !cursor.advance()) {
                run.tick();
                open = input.next();
                if (!open) {
                    position = end;
                    return false;
                }
                cursor.open(from.vertex, hop);
            }
            end = cursor.from;
        }
        position = end;
        end = position + Math.min(Prefetch.WINDOW, cursor.to - position);
        prepareWindow();
        return true;
    }

    void prepareWindow() {
        output.prefetch(cursor.targets, position, end);
    }

    /** Adds up the lengths of lists, which the cache knows. */
    @Override
    public long count(Bulk bulk) {
        if (open) {
            return countRows(bulk);
        }
        if (counter == null) {
            counter = givesEdges ? new EdgeCursor(run, false) : cursor;
        }
        long count = 0;
        while (input.next()) {
            run.tick();
            count = Bulk.add(count, Bulk.multiply(bulk.value, counter.count(from.vertex, hop)));
        }
        return count;
    }

    @Override
    protected void forget() {
        open = false;
        position = end;
    }
}
