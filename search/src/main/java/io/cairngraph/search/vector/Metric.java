package io.cairngraph.search.vector;

import java.util.Locale;
import org.apache.lucene.index.VectorSimilarityFunction;
import org.apache.lucene.util.VectorUtil;

/** How near two vectors are. Nearness is higher for the nearer, and keeps the precision that Lucene's scores lose. */
public enum Metric {
    /** Vectors are scaled to length 1 beforehand, which makes it a dot product. */
    COSINE(VectorSimilarityFunction.DOT_PRODUCT),
    DOT(VectorSimilarityFunction.MAXIMUM_INNER_PRODUCT),
    EUCLIDEAN(VectorSimilarityFunction.EUCLIDEAN);

    private final VectorSimilarityFunction function;

    Metric(VectorSimilarityFunction function) {
        this.function = function;
    }

    VectorSimilarityFunction function() {
        return function;
    }

    double nearness(float[] one, float[] other) {
        return this == EUCLIDEAN ? -VectorUtil.squareDistance(one, other) : VectorUtil.dotProduct(one, other);
    }

    /** The cosine, the dot product, or 1 / (1 + distance). */
    public double score(double nearness) {
        return switch (this) {
            case COSINE -> Math.max(-1, Math.min(1, nearness));
            case DOT -> nearness;
            case EUCLIDEAN -> 1 / (1 + distance(nearness));
        };
    }

    /** NaN unless it is Euclidean. */
    public double distance(double nearness) {
        return this == EUCLIDEAN ? Math.sqrt(Math.abs(nearness)) : Double.NaN;
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
