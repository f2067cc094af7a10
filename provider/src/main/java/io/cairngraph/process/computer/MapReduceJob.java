package io.cairngraph.process.computer;

import io.cairngraph.process.algorithm.VertexSet;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.tinkerpop.gremlin.process.computer.KeyValue;
import org.apache.tinkerpop.gremlin.process.computer.MapReduce;
import org.apache.tinkerpop.gremlin.process.computer.MapReduce.Stage;
import org.apache.tinkerpop.gremlin.process.computer.util.ComputerGraph;

/** Runs one map-reduce job. All is in one process, so there is nothing for a combine stage to save. */
final class MapReduceJob {
    private MapReduceJob() {}

    @SuppressWarnings("unchecked") // Without a reduce stage, the map stage's pairs are the result.
    static <K, V, L, W> void run(
            MapReduce<K, V, L, W, ?> job, ComputedGraph graph, ProgramMemory memory, Partitions partitions) {
        List<MapReduce<K, V, L, W, ?>> copies = new ArrayList<>();
        IntStream.range(0, partitions.size()).forEach(worker -> copies.add(job.clone()));
        VertexSet members = graph.extract().members();
        List<KeyValue<K, V>> mapped = stage(
                copies,
                Stage.MAP,
                members.size(),
                partitions,
                (copy, member, pairs) -> copy.map(
                        ComputerGraph.mapReduce(graph.vertex(members.ordinal(member))),
                        (key, value) -> pairs.add(new KeyValue<>(key, value))));
        job.getMapKeySort().ifPresent(order -> mapped.sort(Comparator.comparing(KeyValue::getKey, order)));
        if (!job.doStage(Stage.REDUCE)) {
            job.addResultToMemory(memory, ((List<KeyValue<L, W>>) (List<?>) mapped).iterator());
            return;
        }
        Map<K, List<V>> byKey = new LinkedHashMap<>();
        mapped.forEach(pair ->
                byKey.computeIfAbsent(pair.getKey(), key -> new ArrayList<>()).add(pair.getValue()));
        List<Map.Entry<K, List<V>>> groups = new ArrayList<>(byKey.entrySet());
        List<KeyValue<L, W>> reduced = stage(
                copies,
                Stage.REDUCE,
                groups.size(),
                partitions,
                (copy, group, pairs) -> copy.reduce(
                        groups.get(group).getKey(),
                        groups.get(group).getValue().iterator(),
                        (key, value) -> pairs.add(new KeyValue<>(key, value))));
        job.getReduceKeySort().ifPresent(order -> reduced.sort(Comparator.comparing(KeyValue::getKey, order)));
        job.addResultToMemory(memory, reduced.iterator());
    }

    private interface Item<J, R> {
        void process(J copy, int number, List<R> pairs);
    }

    private static <J extends MapReduce<?, ?, ?, ?, ?>, R> List<R> stage(
            List<J> copies, Stage stage, int count, Partitions partitions, Item<J, R> item) {
        partitions.stage(stage.name().toLowerCase(Locale.ROOT), count);
        List<R> all = new ArrayList<>();
        partitions
                .all(worker -> {
                    J copy = copies.get(worker);
                    List<R> pairs = new ArrayList<>();
                    copy.workerStart(stage);
                    partitions.share(worker, count, number -> item.process(copy, number, pairs));
                    copy.workerEnd(stage);
                    return pairs;
                })
                .forEach(all::addAll);
        return all;
    }
}
