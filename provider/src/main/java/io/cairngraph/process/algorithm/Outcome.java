package io.cairngraph.process.algorithm;

import com.carrotsearch.hppc.IntArrayList;
import com.carrotsearch.hppc.IntDoubleHashMap;
import io.cairngraph.process.algorithm.kernel.Neighbours;
import io.cairngraph.process.service.Columns;
import io.cairngraph.structure.BaseGraph;
import io.cairngraph.structure.Internals;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.apache.tinkerpop.gremlin.process.traversal.Path;
import org.apache.tinkerpop.gremlin.process.traversal.step.util.MutablePath;
import org.apache.tinkerpop.gremlin.structure.Vertex;
import org.apache.tinkerpop.gremlin.structure.util.CloseableIterator;

/** What an algorithm found, in terms of ordinals. It needs no snapshot. */
interface Outcome {
    String PATH = "path";

    /** Maps, made one by one in the caller's transaction. */
    CloseableIterator<Object> rows(BaseGraph graph);

    /** The values that {@code write} stores. */
    default PerVertex perVertex() {
        throw new IllegalStateException("The result is not one value for each vertex");
    }

    /** Values by number in the set. */
    record PerVertex(VertexSet vertices, Values values) implements Outcome {
        @Override
        public PerVertex perVertex() {
            return this;
        }

        @Override
        public ColumnarRows rows(BaseGraph graph) {
            if (values.complete()) {
                return new ColumnarRows(graph, vertices.size(), vertices::ordinal, null, values);
            }
            int[] numbers = new int[vertices.size()];
            double[] keys = new double[vertices.size()];
            int size = 0;
            for (int number = 0; number < numbers.length; number++) {
                numbers[size] = number;
                keys[size] = values.keys().applyAsDouble(number);
                size += Double.isNaN(keys[size]) ? 0 : 1;
            }
            Values present = new Values(row -> keys[row], values.objects(), true);
            return new ColumnarRows(graph, size, row -> vertices.ordinal(numbers[row]), null, present);
        }
    }

    /** For each source, the most similar vertices. */
    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    record Similar(VertexSet vertices, int[] sources, Neighbours matches) implements Outcome {
        /** The similarities to the first source. */
        @Override
        public PerVertex perVertex() {
            IntDoubleHashMap values = new IntDoubleHashMap();
            for (int at = matches.from(0); at < matches.to(0); at++) {
                values.put(matches.target(at), matches.weight(at));
            }
            return new PerVertex(
                    vertices, new Values(vertex -> values.getOrDefault(vertex, Double.NaN), key -> key, false));
        }

        @Override
        public ColumnarRows rows(BaseGraph graph) {
            IntArrayList positions = new IntArrayList();
            IntArrayList owners = new IntArrayList();
            for (int source = 0; source < sources.length; source++) {
                for (int at = matches.from(source); at < matches.to(source); at++) {
                    positions.add(at);
                    owners.add(vertices.ordinal(sources[source]));
                }
            }
            return new ColumnarRows(
                    graph,
                    positions.size(),
                    row -> vertices.ordinal(matches.target(positions.get(row))),
                    owners::get,
                    new Values(row -> matches.weight(positions.get(row)), key -> key, true));
        }
    }

    /** One path, or none. */
    record Route(Optional<PairSearch.Found> found, boolean weighted) implements Outcome {
        @Override
        public CloseableIterator<Object> rows(BaseGraph graph) {
            return CloseableIterator.of(found.stream()
                    .<Object>map(route -> {
                        Map<String, Object> fields = new LinkedHashMap<>(4);
                        fields.put(PATH, path(graph, route.vertices()));
                        fields.put(Columns.VALUE, weighted ? (Object) route.length() : (Object) (int) route.length());
                        return fields;
                    })
                    .iterator());
        }
    }

    static Path path(BaseGraph graph, List<Integer> ordinals) {
        Internals internals = Internals.of(graph);
        Path path = MutablePath.make();
        ordinals.forEach(ordinal -> path.extend(internals.vertex(internals.current(), ordinal), Set.of()));
        return path;
    }

    /** The vertex that a row is about: its own, or the first of its path. */
    static Vertex subjectOf(Object row) {
        Map<?, ?> fields = (Map<?, ?>) row;
        return fields.get(PATH) instanceof Path path
                ? path.get(0)
                : (Vertex) Objects.requireNonNull(fields.get(Columns.VERTEX));
    }
}
