package io.cairngraph.process.algorithm;

import org.apache.tinkerpop.gremlin.structure.Edge;
import org.jspecify.annotations.Nullable;

/** An edge has no weight that an algorithm can use. */
public final class WeightException extends IllegalArgumentException {
    private static final long serialVersionUID = 1L;

    WeightException(Edge edge, String key, @Nullable Object value, String expected) {
        super("The weight " + key + " of the edge " + edge
                + (value == null
                        ? " is missing. Set it, or leave such edges out with edgeLabels or edgeFilter."
                        : " must be " + expected + ", but is " + value + "."));
    }
}
