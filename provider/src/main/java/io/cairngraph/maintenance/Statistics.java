package io.cairngraph.maintenance;

import io.cairngraph.catalog.ElementKind;
import io.cairngraph.catalog.IndexDefinition;
import io.cairngraph.catalog.Label;
import io.cairngraph.codec.Bytes;
import io.cairngraph.codec.Counters;
import io.cairngraph.codec.Keys;
import io.cairngraph.engine.Engine;
import io.cairngraph.engine.cache.Memory;
import io.cairngraph.store.KeyRange;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.TreeMap;
import java.util.stream.IntStream;

/** Gathers the counts and sizes of one snapshot. */
final class Statistics {
    private static final int MAX_SUPERNODES = 10_000;

    private static final class Degree {
        final int vertex;
        long out;
        long in;

        Degree(int vertex) {
            this.vertex = vertex;
        }
    }

    private static final Comparator<Degree> SMALLEST_FIRST = Comparator.<Degree>comparingLong(
                    degree -> degree.out + degree.in)
            .thenComparingInt(degree -> -degree.vertex);

    private final Engine engine;
    private final Subject subject;
    private final PriorityQueue<Degree> largest = new PriorityQueue<>(SMALLEST_FIRST);
    private Degree current = new Degree(-1);

    Statistics(Engine engine, Subject subject) {
        this.engine = engine;
        this.subject = subject;
    }

    Map<String, Object> collect(String space, int supernodes) {
        if (supernodes < 0 || supernodes > MAX_SUPERNODES) {
            throw new IllegalArgumentException(
                    "The number of supernodes must be from 0 to " + MAX_SUPERNODES + ", but is " + supernodes + ".");
        }
        Map<String, Long> vertices = counts(ElementKind.VERTEX);
        Map<String, Long> edges = counts(ElementKind.EDGE);
        Memory memory = engine.memory();
        Map<String, Object> all = ordered(
                "space", space,
                "commit", subject.snapshot().number(),
                "vertices", sum(vertices),
                "edges", sum(edges),
                "vertexLabels", vertices,
                "edgeLabels", edges,
                "indexes",
                        new ArrayList<>(subject.indexes().all().stream()
                                .map(this::index)
                                .toList()),
                "bytes",
                        ordered(
                                "vertices", bytes(Keys.typePrefix(Keys.TAG)) + bytes(Keys.typePrefix(Keys.OCCURRENCE)),
                                "edges", bytes(Keys.typePrefix(Keys.EDGE)) + bytes(Keys.typePrefix(Keys.EDGE_SOURCE)),
                                "indexes", bytes(Keys.typePrefix(Keys.INDEX)),
                                "ids", bytes(Keys.typePrefix(Keys.VERTEX_ID)) + bytes(Keys.typePrefix(Keys.EDGE_ID))),
                "memory",
                        ordered(
                                "heapUsed", memory.heapUsed(),
                                "heapLimit", memory.heapBytes(),
                                "nativeUsed", memory.nativeMemory().used(),
                                "nativeLimit", memory.nativeMemory().capacity()),
                "store", engine.store().upkeep().statistics());
        List<Map<String, Object>> partitions = new ArrayList<>();
        for (int partition = 1; partition <= subject.keys().partitions(); partition++) {
            partitions.add(partition(partition, supernodes));
        }
        all.put("partitions", partitions);
        List<Map<String, Object>> replicated = engine.store().upkeep().partitionHealth();
        if (!replicated.isEmpty()) {
            all.put("cluster", new ArrayList<>(replicated));
        }
        if (supernodes > 0) {
            moveTo(-1, supernodes);
            all.put(
                    "supernodes",
                    new ArrayList<>(largest.stream()
                            .sorted(SMALLEST_FIRST.reversed())
                            .map(this::supernode)
                            .toList()));
        }
        return all;
    }

    private Map<String, Long> counts(ElementKind kind) {
        Map<String, Long> counts = new TreeMap<>();
        for (Label label : subject.catalog().labels(kind)) {
            counts.put(label.name(), engine.count(subject.snapshot(), Counters.elements(label.id())));
        }
        counts.values().removeIf(count -> count == 0);
        return counts;
    }

    private static long sum(Map<String, Long> counts) {
        return counts.values().stream().mapToLong(Long::longValue).sum();
    }

    private Map<String, Object> index(IndexDefinition index) {
        boolean whole = index.state() == IndexDefinition.State.READY;
        return ordered(
                "name",
                index.name(),
                "entries",
                whole
                        ? engine.searchIndexes()
                                .entries(index, engine.count(subject.snapshot(), Counters.entries(index.id())))
                        : 0L,
                "bytes",
                IntStream.rangeClosed(1, subject.keys().partitions())
                                .mapToLong(partition -> bytes(Keys.indexPrefix(partition, index.id(), Bytes.EMPTY)))
                                .sum()
                        + engine.searchIndexes().bytes(index));
    }

    private Map<String, Object> partition(int partition, int supernodes) {
        Map<String, Object> description = ordered(
                "partition",
                partition,
                "bytes",
                IntStream.of(
                                Keys.TAG,
                                Keys.EDGE,
                                Keys.INDEX,
                                Keys.VERTEX_ID,
                                Keys.EDGE_ID,
                                Keys.EDGE_SOURCE,
                                Keys.OCCURRENCE)
                        .mapToLong(type -> bytes(prefix(partition, type)))
                        .sum());
        if (supernodes > 0) {
            long[] vertices = {0};
            long[] edges = {0};
            subject.snapshot().scan(KeyRange.withPrefix(prefix(partition, Keys.TAG)), entry -> ++vertices[0] > 0);
            subject.snapshot().scan(KeyRange.withPrefix(prefix(partition, Keys.EDGE)), entry -> {
                moveTo(Keys.vertex(entry.key()), supernodes);
                if (Keys.labelId(entry.key()) > 0) {
                    current.out++;
                    edges[0]++;
                } else {
                    current.in++;
                }
                return true;
            });
            description.put("vertices", vertices[0]);
            description.put("edges", edges[0]);
        }
        return description;
    }

    private void moveTo(int vertex, int kept) {
        if (vertex != current.vertex) {
            if (current.vertex >= 0 && largest.add(current) && largest.size() > kept) {
                largest.remove();
            }
            current = new Degree(vertex);
        }
    }

    private Map<String, Object> supernode(Degree degree) {
        return ordered(
                "id",
                subject.idOf(degree.vertex),
                "label",
                String.valueOf(subject.catalog().ordinals().labelOf(degree.vertex)),
                "out",
                degree.out,
                "in",
                degree.in);
    }

    private static byte[] prefix(int partition, int type) {
        return Keys.item(partition, type, Keys.ITEM_LENGTH).finish();
    }

    private long bytes(byte[] prefix) {
        return engine.store().upkeep().bytesOnDisk(KeyRange.withPrefix(prefix));
    }

    private static Map<String, Object> ordered(Object... namesAndValues) {
        Map<String, Object> map = new LinkedHashMap<>();
        for (int i = 0; i < namesAndValues.length; i += 2) {
            map.put((String) namesAndValues[i], namesAndValues[i + 1]);
        }
        return map;
    }
}
