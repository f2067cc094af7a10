package io.cairngraph.process.query;

import io.cairngraph.catalog.Catalog;
import io.cairngraph.catalog.IndexDefinition;
import io.cairngraph.catalog.Reserved;
import io.cairngraph.codec.Keys;
import io.cairngraph.engine.tx.EdgeCursor;
import io.cairngraph.engine.tx.Hop;
import io.cairngraph.process.plan.Condition;
import io.cairngraph.process.plan.Planner;
import io.cairngraph.process.plan.Ranking;
import io.cairngraph.process.plan.Search;
import io.cairngraph.process.plan.Selection;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** As {@link Expand} for edges, but through a vertex-centric index at each vertex that has enough edges to gain by it. */
final class IndexedExpand extends Stage implements Ranked, Run.Reader {
    /** Fewer edges than this are read in one piece, and are quicker to test than to look up. */
    static final int MANY = 32;

    final Slot output = new Slot(Slot.Kind.EDGE);
    private final Slot from;
    private final Hop hop;
    private final List<Condition> conditions;
    private final boolean exhaustive;
    private final EdgeCursor cursor;
    private final EdgeCursor sizer;
    private @Nullable Ranking ranking;
    private int[] types = {};
    private int nextType;
    private boolean walking;
    private @Nullable Selection selection;
    private @Nullable Selection last;
    private long keysRead;

    IndexedExpand(Shape shape, Hop hop, List<Condition> conditions, boolean exhaustive) {
        super(shape);
        this.from = shape.current;
        this.hop = hop;
        this.conditions = conditions;
        this.exhaustive = exhaustive;
        this.cursor = new EdgeCursor(run, true);
        this.sizer = new EdgeCursor(run, false);
        run.readers.add(this);
    }

    /** The indexes that start with the end at which a hop stands. */
    static List<IndexDefinition> indexesFor(Catalog catalog, Hop hop) {
        List<IndexDefinition> found = new ArrayList<>(0);
        for (int type : hop.types(catalog)) {
            for (IndexDefinition index : catalog.indexes().on(catalog.label(Math.abs(type)))) {
                if (index.keyIds().get(0) == (type > 0 ? Reserved.FROM : Reserved.TO)) {
                    found.add(index);
                }
            }
        }
        return found;
    }

    @Override
    public void rankBy(Ranking wanted) {
        ranking = wanted;
        conditions.add(new Condition.Has(wanted.key(), null));
    }

    @Override
    public void skipWorse() {
        if (selection != null && selection.isRanked()) {
            selection.skipRange();
        }
    }

    @Override
    boolean next() {
        while (!nextOfType()) {
            run.tick();
            while (nextType == types.length) {
                if (!input.next()) {
                    return false;
                }
                types = hop.types(run.catalog);
                nextType = 0;
            }
            open(types[nextType++]);
        }
        return true;
    }

    private void open(int type) {
        int vertex = from.vertex;
        sizer.open(vertex, type);
        int size = sizer.to - sizer.from;
        if (size >= MANY) {
            Search search = new Search(conditions, ranking, exhaustive, type > 0 ? vertex : -1, type > 0 ? -1 : vertex);
            // A run of exactly that length is the first piece of a list whose length is unknown.
            selection = new Planner(run, run.catalog.label(Math.abs(type)), search)
                    .select(() -> size > MANY ? size : Long.MAX_VALUE);
        }
        walking = selection == null;
        if (walking) {
            cursor.open(vertex, type);
        } else {
            keysRead += last == null ? 0 : last.keysRead();
            last = selection;
        }
    }

    private boolean nextOfType() {
        if (selection != null) {
            for (byte[] entry = selection.next(); entry != null; entry = selection.next()) {
                if (output.readEdge(
                        run.transaction,
                        Keys.edgeOfEntry(entry, selection.label().id()))) {
                    output.origin = from.vertex;
                    return true;
                }
            }
            selection = null;
        }
        int at = walking ? cursor.next() : -1;
        walking = at >= 0;
        if (walking) {
            output.setEdge(
                    from.vertex,
                    cursor.signedType(),
                    cursor.ranks[at],
                    cursor.targets[at],
                    cursor.rows[at],
                    cursor.readAt);
        }
        return walking;
    }

    @Override
    void forget() {
        nextType = types.length;
        walking = false;
        selection = null;
    }

    @Override
    public String plan() {
        return "index "
                + indexesFor(run.catalog, hop).stream()
                        .map(IndexDefinition::name)
                        .collect(Collectors.joining(" or ")) + " range "
                + conditions.stream().filter(Condition.Has.class::isInstance).toList() + " at vertices with many edges";
    }

    @Override
    public @Nullable String lastPlan() {
        return last == null ? null : last.toString();
    }

    @Override
    public long keysRead() {
        return keysRead + cursor.keysRead + (last == null ? 0 : last.keysRead());
    }
}
