package io.cairngraph.process.access;

import io.cairngraph.catalog.Catalog;
import io.cairngraph.catalog.IndexDefinition;
import io.cairngraph.catalog.Reserved;
import io.cairngraph.engine.tx.EdgeCursor;
import io.cairngraph.engine.tx.Hop;
import io.cairngraph.process.cost.Condition;
import io.cairngraph.process.cost.Planner;
import io.cairngraph.process.cost.Search;
import io.cairngraph.process.cost.Selection;
import io.cairngraph.process.expr.Criteria;
import io.cairngraph.process.logical.Lookup;
import io.cairngraph.process.row.Layout;
import io.cairngraph.process.row.Slot;
import io.cairngraph.process.row.Stage;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** As {@link Expand} for edges that pass tests, but through a vertex-centric index at each vertex that has enough edges to gain by it. */
final class IndexedExpand extends Stage implements AccessPath {
    /** Fewer edges than this are read in one piece, and are quicker to test than to look up. */
    static final int MANY = 32;

    final Slot output = new Slot(Slot.Kind.EDGE);

    private final Slot from;
    private final Hop hop;
    private final Lookup lookup;
    private final List<Condition> conditions;
    private final BooleanSupplier test;
    private final IndexRead index;
    private final EdgeCursor cursor;
    private final EdgeCursor sizer;

    private int[] types = {};
    private int nextType;

    /** Each type is opened in its turn, and must not give the edges that were added since the hop began. */
    private long rankLimit;

    private boolean walking;
    private @Nullable Selection last;
    private long keysRead;

    IndexedExpand(Layout layout, Hop hop, Lookup lookup) {
        super(layout);
        this.from = layout.current;
        this.hop = hop;
        this.lookup = lookup;
        this.conditions = Conditions.of(lookup, run);
        BooleanSupplier passes = Criteria.join(Criteria.each(lookup.filter(), layout.at(output)), true);
        this.test = () -> {
            output.origin = from.vertex;
            return passes.getAsBoolean();
        };
        this.index = new IndexRead(run, output, lookup, test);
        this.cursor = new EdgeCursor(run, true);
        this.sizer = new EdgeCursor(run, false);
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
    public boolean next() {
        while (true) {
            run.tick();
            if (nextOfType()) {
                if (output.rank < rankLimit && test.getAsBoolean()) {
                    return true;
                }
            } else if (nextType < types.length) {
                int type = types[nextType++];
                if (hop.follows(type)) {
                    open(type);
                }
            } else if (input.next()) {
                types = hop.candidates(run.transaction, from.vertex);
                rankLimit = types.length > 1 ? run.catalog.sequence().mark() : Long.MAX_VALUE;
                nextType = 0;
            } else {
                return false;
            }
        }
    }

    private void open(int type) {
        int vertex = from.vertex;
        sizer.open(vertex, type);
        int size = sizer.to - sizer.from;
        Selection selection = null;
        if (run.tuning.isLarge(size, MANY)) {
            Search search = new Search(
                    conditions, lookup.ranking(), lookup.exhaustive(), type > 0 ? vertex : -1, type > 0 ? -1 : vertex);
            // A run of exactly that length is the first piece of a list whose length is unknown.
            selection = new Planner(run, run.catalog.label(Math.abs(type)), search)
                    .select(() -> size > MANY ? size : Long.MAX_VALUE);
        }
        walking = selection == null;
        index.open(selection, true);
        if (walking) {
            cursor.open(vertex, type);
        } else {
            keysRead += last == null ? 0 : last.keysRead();
            last = selection;
        }
    }

    private boolean nextOfType() {
        int at = walking ? cursor.next() : -1;
        walking = at >= 0;
        if (walking) {
            output.setEdge(from.vertex, cursor, at);
        }
        return walking || index.next();
    }

    @Override
    protected void forget() {
        nextType = types.length;
        walking = false;
        index.open(null, true);
    }

    @Override
    public Description describe() {
        String names =
                indexesFor(run.catalog, hop).stream().map(IndexDefinition::name).collect(Collectors.joining(" or "));
        return new Description(
                last != null ? last.toString() : "index " + names + " at vertices with many edges", null, -1);
    }

    @Override
    public long keysRead() {
        return keysRead + cursor.keysRead + (last == null ? 0 : last.keysRead());
    }
}
