package io.cairngraph.benchmarks.jobs;

import io.cairngraph.CairnGraph;
import io.cairngraph.Index;
import io.cairngraph.JobHandle;
import io.cairngraph.benchmarks.harness.Graphs;
import io.cairngraph.benchmarks.harness.Measurement;
import io.cairngraph.benchmarks.harness.Table;
import io.cairngraph.benchmarks.social.SocialGraph;
import io.cairngraph.loader.Loader;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/** Runs in a fresh JVM. Arguments: empty folder, people. */
public final class JobsOnce {
    private JobsOnce() {}

    public static void main(String[] arguments) throws IOException {
        Path folder = Path.of(arguments[0]);
        SocialGraph data = new SocialGraph(Integer.parseInt(arguments[1]));
        String edges = Table.figure(data.edges()) + " edges";
        try (CairnGraph graph = (CairnGraph) Graphs.openCairn(folder.resolve("edges"))) {
            Loader.into(graph).load(data.writeFiles(folder));
            time("Index " + edges, () -> graph.schema().createIndex(Index.onEdges("knows", "since")));
            time("Index them by target and time, beside a writer", () -> indexBesideAWriter(graph, data));
            time("Verify them, with both indexes", () -> check(graph.verify().isSound(), "verify"));
            time("Drop an index", () -> graph.schema().dropIndex("knows(since)"));
            time(
                    "Empty their label",
                    () -> graph.schema().edgeLabel("knows").startEmptying().await());
            check(!graph.edges().hasNext(), "emptying");
        }
        SocialGraph crowd = new SocialGraph(data.edges());
        try (CairnGraph graph = (CairnGraph) Graphs.openCairn(folder.resolve("vertices"))) {
            Loader.into(graph)
                    .load(List.of(SocialGraph.write(
                            folder.resolve("person.csv"),
                            "id,name,score",
                            crowd.people(),
                            person -> person + "," + crowd.name(person) + "," + crowd.score(person))));
            time(
                    "Index " + Table.figure(crowd.people()) + " vertices by a number",
                    () -> graph.schema().createIndex(Index.onVertices("person", "score")));
            time(
                    "Index them by a unique name",
                    () -> graph.schema()
                            .createIndex(Index.onVertices("person", "name").asUnique()));
            check(graph.traversal().V().has("person", "name", crowd.name(7)).hasNext(), "the index");
            time("Clear them", () -> graph.jobs().startClearing().await());
        }
    }

    private static void indexBesideAWriter(CairnGraph graph, SocialGraph data) {
        JobHandle build = graph.schema().startIndex(Index.onEdges("knows", "~to", "since"));
        for (int turn = 0; !build.status().state().isFinal(); turn++) {
            graph.traversal()
                    .V(data.from(turn))
                    .outE()
                    .limit(1)
                    .property("since", turn)
                    .iterate();
            graph.tx().commit();
        }
        build.await();
    }

    private static void time(String row, Runnable work) {
        long start = System.nanoTime();
        work.run();
        new Measurement(row, (System.nanoTime() - start) / 1e9).report();
    }

    private static void check(boolean holds, String what) {
        if (!holds) {
            throw new IllegalStateException("A wrong answer from " + what);
        }
    }
}
