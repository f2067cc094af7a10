package io.cairngraph.engine.tx;

import io.cairngraph.catalog.Catalog;
import io.cairngraph.catalog.ElementKind;
import io.cairngraph.catalog.Label;
import io.cairngraph.engine.cache.Adjacency;
import java.util.Arrays;
import java.util.List;
import org.apache.tinkerpop.gremlin.structure.Direction;
import org.jspecify.annotations.Nullable;

/** A direction and some edge labels, resolved to signed types again whenever the catalog has grown. For one thread. */
public final class Hop {
    private final Direction direction;
    private final @Nullable String[] labels;
    private int[] types = Adjacency.NO_TARGETS;
    private int catalogVersion = -1;

    @SuppressWarnings("UnusedVariable") // Written so that the loads of prefetch() are not optimised away.
    private int prefetched;

    /** With no labels, every label. One that is named twice gives its edges twice, as on TinkerGraph. */
    public Hop(Direction direction, @Nullable String... labels) {
        this.direction = direction;
        this.labels = labels;
    }

    /** For another thread. */
    public Hop copy() {
        return new Hop(direction, labels);
    }

    /** Finds the same edges from their other ends. */
    public Hop reversed() {
        return new Hop(direction.opposite(), labels);
    }

    /** Every signed type that this hop follows. */
    public int[] types(Catalog catalog) {
        int version = catalog.version();
        if (version != catalogVersion) {
            types = resolve(catalog);
            catalogVersion = version;
        }
        return types;
    }

    /** The types worth trying at one vertex, of which only those that the hop {@link #follows} count. */
    public int[] candidates(Transaction transaction, int vertex) {
        int[] present = labels.length == 0 ? transaction.edgeTypes(vertex) : null;
        return present != null ? present : types(transaction.catalog());
    }

    /** Brings the cached lists of many vertices near the processor, unless the hop may follow labels that it does not name. */
    public void prefetch(Transaction transaction, boolean withRows, int[] vertices, int from, int to) {
        for (int type : labels.length == 0
                        && transaction.catalog().labels(ElementKind.EDGE).size() > 1
                ? Adjacency.NO_TARGETS
                : types(transaction.catalog())) {
            prefetched = transaction.cache.adjacency(type, withRows).touch(vertices, from, to);
        }
    }

    boolean namesLabels() {
        return labels.length > 0;
    }

    public boolean follows(int signedType) {
        return direction != (signedType > 0 ? Direction.IN : Direction.OUT);
    }

    private int[] resolve(Catalog catalog) {
        List<Label> all = catalog.labels(ElementKind.EDGE);
        int count = labels.length == 0 ? all.size() : labels.length;
        int[] found = new int[2 * count];
        int size = 0;
        for (int sign = 1; sign >= -1; sign -= 2) {
            for (int i = 0; i < count && follows(sign); i++) {
                Label label = labels.length == 0 ? all.get(i) : catalog.label(ElementKind.EDGE, labels[i]);
                if (label != null) {
                    found[size++] = sign * label.id();
                }
            }
        }
        return Arrays.copyOf(found, size);
    }
}
