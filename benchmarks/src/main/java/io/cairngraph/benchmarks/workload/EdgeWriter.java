package io.cairngraph.benchmarks.workload;

import io.cairngraph.benchmarks.harness.Graphs;
import io.cairngraph.benchmarks.harness.Timer;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.stream.Stream;
import org.apache.tinkerpop.gremlin.structure.Graph;
import org.apache.tinkerpop.gremlin.structure.Vertex;

/**
 * A thread that commits all the time. Each commit adds an edge, of each of the graph's kinds in turn, between vertices
 * that have such edges, and drops the oldest of the hundred before. Closing it leaves the graph as it was.
 */
final class EdgeWriter implements AutoCloseable {
    private static final int SAMPLE = 5000;
    private static final int LIVE = 100;

    private record Sample(CsvFile file, List<String[]> rows) {}

    private final Graph graph;
    private final List<Sample> samples = new ArrayList<>();
    private final FutureTask<Double> task = new FutureTask<>(this::write);
    private volatile boolean stopped;

    EdgeWriter(Graph graph, Dataset dataset) {
        this.graph = graph;
        for (CsvFile file : dataset.edgeFiles()) {
            try (Stream<String[]> rows = file.rows()) {
                samples.add(new Sample(file, rows.limit(SAMPLE).toList()));
            }
        }
        samples.removeIf(sample -> sample.rows.isEmpty());
        new Thread(task, "writer").start();
    }

    /** Known once it is closed. */
    double commitsPerSecond() throws InterruptedException, ExecutionException {
        return task.get();
    }

    @Override
    public void close() throws InterruptedException, ExecutionException {
        stopped = true;
        // A row that is cut off gets here interrupted, and must still wait for the edges to go.
        Thread.interrupted();
        task.get();
    }

    private double write() {
        SplittableRandom random = new SplittableRandom(1);
        Deque<Object> live = new ArrayDeque<>();
        long start = System.nanoTime();
        int commits = 0;
        for (; !stopped; commits++) {
            Sample sample = samples.get(commits % samples.size());
            String[] source = sample.rows.get(random.nextInt(sample.rows.size()));
            String[] target = sample.rows.get(random.nextInt(sample.rows.size()));
            Vertex from = GremlinDatabase.vertex(graph, sample.file.ends().get(0), source[0]);
            Vertex to = GremlinDatabase.vertex(graph, sample.file.ends().get(1), target[1]);
            live.add(from.addEdge(
                            sample.file.label(),
                            to,
                            sample.file.keysAndValues(source).toArray())
                    .id());
            if (live.size() > LIVE) {
                graph.edges(live.remove()).next().remove();
            }
            Graphs.commit(graph);
        }
        double rate = commits * 1e6 / Timer.microsecondsSince(start);
        live.forEach(id -> graph.edges(id).next().remove());
        Graphs.commit(graph);
        return rate;
    }
}
