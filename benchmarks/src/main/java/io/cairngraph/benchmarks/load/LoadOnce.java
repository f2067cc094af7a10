package io.cairngraph.benchmarks.load;

import io.cairngraph.CairnGraph;
import io.cairngraph.benchmarks.harness.Engine;
import io.cairngraph.benchmarks.harness.Operation;
import io.cairngraph.benchmarks.harness.Timer;
import io.cairngraph.benchmarks.social.Contender;
import io.cairngraph.benchmarks.social.Contenders;
import io.cairngraph.benchmarks.social.Row;
import io.cairngraph.benchmarks.social.SocialGraph;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.GraphTraversalSource;

/** Runs in an engine's fresh JVM, as a user's load would. Arguments: engine, empty folder, people. */
public final class LoadOnce {
    static final String MICROSECONDS = "microseconds";

    private LoadOnce() {}

    public static void main(String[] arguments) throws Exception {
        Engine engine = Engine.valueOf(arguments[0]);
        SocialGraph data = new SocialGraph(Integer.parseInt(arguments[2]));
        Contender contender = Contenders.of(engine, Path.of(arguments[1]), data);
        contender.open();
        Operation load = contender.operation(Row.BULK_LOAD).orElseThrow();
        Timer.once(MICROSECONDS, load).report();
        contender.close();
        if (engine == Engine.CAIRN) {
            Check.of(Contender.store(Path.of(arguments[1])), data);
        }
        System.exit(0);
    }

    /** A class of its own, since a rival's JVM does not have Cairn. */
    private static final class Check {
        static void of(Path store, SocialGraph data) {
            long hubDegree = IntStream.range(0, data.edges())
                    .filter(edge -> data.to(edge) == SocialGraph.HUB)
                    .count();
            List<Long> expected = List.of((long) data.people(), hubDegree);
            try (CairnGraph graph = CairnGraph.open(store)) {
                GraphTraversalSource g = graph.traversal();
                List<Long> found = List.of(
                        g.V().count().next(),
                        g.V(SocialGraph.HUB).in("knows").count().next());
                if (!found.equals(expected)) {
                    throw new IllegalStateException(
                            "The vertices and the hub's edges number " + found + ", not " + expected);
                }
            }
        }
    }
}
