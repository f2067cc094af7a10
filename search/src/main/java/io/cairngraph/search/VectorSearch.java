package io.cairngraph.search;

import io.cairngraph.IndexType;
import io.cairngraph.catalog.IndexDefinition;
import io.cairngraph.search.index.LuceneIndex;
import io.cairngraph.search.vector.Metric;
import io.cairngraph.search.vector.Nearest;
import io.cairngraph.search.vector.VectorLayout;
import org.apache.tinkerpop.gremlin.structure.Element;

/** A search for the nearest vectors: through the index's HNSW graph, or exactly if it is among given elements. */
public final class VectorSearch extends Search<VectorSearch> {
    private static final int DEFAULT_CANDIDATES = 100;

    private final Object vector;
    private int candidates = DEFAULT_CANDIDATES;
    private boolean exact;

    VectorSearch(String index, Object vector) {
        super(IndexType.VECTOR, index);
        this.vector = vector;
    }

    /** How many the walk of the graph keeps in view, and never fewer than the limit. More miss less, and take longer. */
    public VectorSearch candidates(long count) {
        if (count < 1) {
            throw new IllegalArgumentException("candidates must be at least 1, but is " + count + ".");
        }
        candidates = (int) Math.min(Integer.MAX_VALUE, count);
        return this;
    }

    /** Compares with every vector. */
    public VectorSearch exact(boolean wanted) {
        exact = wanted;
        return this;
    }

    @Override
    VectorSearch self() {
        return this;
    }

    @Override
    void run(Run run) {
        VectorLayout layout = (VectorLayout) run.index().layout();
        float[] target = target(layout, run.definition());
        run.read(scope -> {
            Nearest nearest = new Nearest(scope, layout.metric(), target, run.best());
            if (exact || run.among() != null) {
                nearest.exactly(run.among());
            } else {
                nearest.approximately(candidates);
            }
        });
    }

    private float[] target(VectorLayout layout, IndexDefinition index) {
        try {
            return layout.read(vector);
        } catch (IllegalArgumentException e) {
            throw new IllegalArgumentException(
                    "Cannot search " + index.name() + " for this vector: " + e.getMessage() + ".", e);
        }
    }

    @Override
    Hit hit(LuceneIndex index, Element element, double rank) {
        Metric metric = ((VectorLayout) index.layout()).metric();
        return new Hit(element, metric.score(rank), metric.distance(rank));
    }
}
