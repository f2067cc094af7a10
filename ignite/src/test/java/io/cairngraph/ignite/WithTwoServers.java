package io.cairngraph.ignite;

import static org.assertj.core.api.Assertions.assertThat;

import io.cairngraph.CairnGraph;
import io.cairngraph.Scratch;
import io.cairngraph.TestGraphs;
import io.cairngraph.Threads;
import io.cairngraph.ignite.cell.Deadline;
import io.cairngraph.structure.Internals;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.GraphTraversalSource;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** Two instances of a new graph, which share nothing but the cluster. It must be sound at the end. */
abstract class WithTwoServers {
    @TempDir(factory = Scratch.class)
    Path folder;

    CairnGraph first;
    CairnGraph second;

    Link linkOfFirst;

    @BeforeEach
    final void openBoth() {
        first = open();
        linkOfFirst = TestCluster.lastLink();
        second = open();
    }

    @AfterEach
    final void graphIsSound() {
        first.close();
        second.close();
        try (CairnGraph fresh = open()) {
            TestGraphs.assertSound(fresh);
        }
    }

    final CairnGraph open() {
        return TestGraphs.open(folder);
    }

    /** In a transaction of its own. */
    static <R> R run(CairnGraph graph, Function<GraphTraversalSource, R> work) {
        return Threads.retrying(graph, work);
    }

    static List<Object> ask(CairnGraph graph, Function<GraphTraversalSource, Iterator<?>> query) {
        return run(graph, g -> {
            List<Object> results = new ArrayList<>();
            query.apply(g).forEachRemaining(results::add);
            return results;
        });
    }

    static long statistic(CairnGraph graph, String name) {
        return Internals.of(graph).engine().store().upkeep().statistics().get(name);
    }

    /** Waits for a sweep that began after this call. It deletes the entries that are two segments old. */
    static void trimLog(CairnGraph graph) {
        for (int sweep = 0; sweep < 2; sweep++) {
            long before = statistic(graph, "pagesSwept");
            eventually(() -> {
                run(graph, g -> {
                    graph.variables().set("garbage", before);
                    graph.variables().remove("garbage");
                    return null;
                });
                Internals.of(graph).engine().store().upkeep().compact(() -> false);
                return statistic(graph, "pagesSwept") > before;
            });
        }
    }

    /** For what happens in the background. */
    static void eventually(BooleanSupplier condition) {
        Deadline deadline = new Deadline(Duration.ofMinutes(2));
        while (!condition.getAsBoolean()) {
            assertThat(deadline.pause()).as("it happens in time").isTrue();
        }
    }
}
