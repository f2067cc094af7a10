package io.cairngraph;

import io.cairngraph.structure.Internals;
import java.nio.file.Path;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.GraphTraversalSource;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** A new graph for each test, which must be sound at the end. */
public abstract class WithGraph {
    @TempDir(factory = Scratch.class)
    protected Path folder;

    protected CairnGraph graph;
    protected GraphTraversalSource g;
    private CairnGraph peer;
    private int begun;

    @BeforeEach
    protected final void openGraph() {
        graph = TestGraphs.open(folder, Settings.PARTITIONS, 7);
        g = graph.traversal();
        peer = TestGraphs.peerOf(graph);
    }

    @AfterEach
    final void graphIsSound() {
        reopen();
        try (CairnGraph other = peer;
                CairnGraph last = graph) {
            TestGraphs.assertSound(last);
        }
    }

    protected final void reopen() {
        graph.close();
        peer.close();
        openGraph();
    }

    /** On a cluster, one of two instances of the graph by turns. */
    protected final CairnGraph instance(int number) {
        return number % 2 == 0 || !Internals.of(graph).engine().store().isShared() ? graph : peer;
    }

    /** A transaction of its own, so that one thread can interleave several. */
    protected final GraphTraversalSource begin() {
        return instance(begun++).tx().<CairnGraph>createThreadedTx().traversal();
    }
}
