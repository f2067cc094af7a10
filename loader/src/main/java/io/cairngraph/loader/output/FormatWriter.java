package io.cairngraph.loader.output;

import java.io.IOException;
import org.apache.tinkerpop.gremlin.structure.Graph;

/** Writes one graph in one format. Both methods see the same snapshot. */
public interface FormatWriter {
    /** A first pass, for a format that declares its columns before its rows. */
    default void survey(Graph graph) {}

    void write(Graph graph, Output output) throws IOException;
}
