package io.cairngraph.loader.input;

import io.cairngraph.concurrent.Workers;
import java.io.IOException;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.GraphTraversalSource;

/** Something to load. A load reads the vertices of all its sources, and then their edges. */
public interface Source {
    /** For formats whose writers often number their edges without making the numbers unique. */
    String ADVICE_ON_REPEATED_EDGE_IDS = "To keep the edges' ids as a property instead, pass --generate-ids";
    /** What becomes of an edge with an end that matches no vertex. */
    enum MissingEnds {
        REJECT,
        /** The input was not meant to list the vertices, unless the load or the graph has some. */
        CREATE_IF_NO_VERTICES,
        CREATE,
        /** It is refused whatever the options say, since the source knows what to make of it. */
        LEFT_TO_SOURCE
    }

    /** About how many bytes both passes together will report as read. */
    long work();

    /** Starts whatever can be done ahead of both passes on other threads, which are interrupted if the load fails. */
    default void prepare(Workers workers) {}

    void readVertices(Target target) throws IOException;

    void readEdges(Target target) throws IOException;

    /** Whether rows with one id add up to one element. Otherwise all but the first are bad rows. */
    default boolean mergesRepeatedIds() {
        return false;
    }

    /** Whether the format cannot tell 7 from "7", so that either stands for the one that the graph has. */
    default boolean hasTextIds() {
        return false;
    }

    default MissingEnds missingEnds() {
        return MissingEnds.REJECT;
    }

    /** Sources with a lower rank are read first. */
    default int rank() {
        return 0;
    }

    /** Carries over what the input defines besides elements, such as indexes, once the elements are committed. */
    default void define(GraphTraversalSource g, Target target) {}
}
