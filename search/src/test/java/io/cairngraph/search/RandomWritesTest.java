package io.cairngraph.search;

import io.cairngraph.CairnGraph;
import io.cairngraph.ConflictException;
import io.cairngraph.Settings;
import io.cairngraph.loader.Loader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;
import org.apache.tinkerpop.gremlin.structure.Graph;
import org.apache.tinkerpop.gremlin.structure.T;
import org.apache.tinkerpop.gremlin.structure.Vertex;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RandomWritesTest extends WithGraph {
    @ParameterizedTest(name = "seed {0}, {1} partitions, {2} of memory")
    @CsvSource({"1, 1, 64m", "2, 7, 8m"})
    void everyTransactionFindsWhatItsScanFinds(long seed, int partitions, String memory) {
        Path data = folder.resolve("random");
        graph.close();
        use(open(data, Settings.PARTITIONS, partitions, Settings.MEMORY, memory));
        Random random = new Random(seed);
        Model model = new Model(seed);
        model.write(graph, 200);
        graph.tx().commit();
        List<Graph> older = new ArrayList<>(List.of(begin()));
        Model.createIndexes(graph);
        for (int round = 0; round < 36; round++) {
            model.write(graph, round % 9 == 0 ? 900 : random.nextInt(1, 10));
            if (random.nextInt(3) == 0) {
                model.check(graph);
                model.write(graph, 5);
                model.check(graph);
            }
            if (random.nextInt(6) == 0) {
                graph.tx().rollback();
            } else {
                graph.tx().commit();
            }
            if (round % 12 == 5) {
                load(model, round);
            } else if (round == 20) {
                graph.jobs().startClearing().await();
            } else if (round == 27) {
                older.clear();
                graph.close();
                use(open(data, Settings.MEMORY, memory));
            }
            model.check(graph);
            graph.tx().rollback();
            older.add(begin());
            if (older.size() > 4) {
                Graph reader = older.remove(random.nextInt(older.size()));
                model.check(reader);
                reader.tx().rollback();
            }
        }
    }

    private Graph begin() {
        return graph.tx().createThreadedTx();
    }

    private void load(Model model, int round) {
        try (CairnGraph source = open(folder.resolve("source" + round))) {
            Vertex last = null;
            for (int i = 0; i < 30; i++) {
                Vertex vertex = model.fill(source.addVertex(T.label, "doc", T.id, round + "-" + i));
                model.fill(vertex.addEdge("link", last == null ? vertex : last));
                last = vertex;
            }
            source.tx().commit();
            Loader.into(graph).copy(source);
        }
    }

    @Test
    void searchesAreExactWhileOthersCommit() throws Exception {
        Model.createIndexes(graph);
        AtomicBoolean done = new AtomicBoolean();
        List<CompletableFuture<Void>> writers = IntStream.range(0, 2)
                .mapToObj(seed -> CompletableFuture.runAsync(
                        () -> {
                            Model model = new Model(seed);
                            for (int commits = 0; !done.get() && commits < 3000; commits++) {
                                try {
                                    model.write(graph, 2);
                                    graph.tx().commit();
                                } catch (ConflictException raced) {
                                    graph.tx().rollback();
                                }
                                LockSupport.parkNanos(500_000);
                            }
                        },
                        task -> new Thread(task).start()))
                .toList();
        try {
            Model model = new Model(9);
            for (int round = 0; round < 25; round++) {
                model.check(graph);
                graph.tx().rollback();
            }
        } finally {
            done.set(true);
            writers.forEach(CompletableFuture::join);
        }
    }
}
