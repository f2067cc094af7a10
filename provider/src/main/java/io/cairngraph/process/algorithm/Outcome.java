package io.cairngraph.process.algorithm;

import com.carrotsearch.hppc.IntObjectHashMap;
import io.cairngraph.process.algorithm.kernel.Neighbours;
import io.cairngraph.structure.BaseGraph;
import io.cairngraph.structure.Internals;
import io.cairngraph.structure.Pull;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.apache.tinkerpop.gremlin.process.traversal.Path;
import org.apache.tinkerpop.gremlin.process.traversal.step.util.MutablePath;
import org.apache.tinkerpop.gremlin.structure.Vertex;
import org.apache.tinkerpop.gremlin.util.iterator.IteratorUtils;
import org.jspecify.annotations.Nullable;

/** What an algorithm found, in terms of ordinals. It needs no snapshot. */
interface Outcome {
    /** A row for the caller, and the vertex that it is about. */
    record Row(int ordinal, Map<String, Object> fields) {}

    /** Made one by one, in the caller's transaction. */
    Iterator<Row> rows(BaseGraph graph);

    /** The values that {@code write} stores. */
    default PerVertex perVertex() {
        throw new IllegalStateException("The result is not one value for each vertex");
    }

    /** Values by number in the set; null for a vertex that has none. */
    record PerVertex(VertexSet vertices, IntFunction<@Nullable Object> values) implements Outcome {
        @Override
        public PerVertex perVertex() {
            return this;
        }

        @Override
        public Iterator<Row> rows(BaseGraph graph) {
            int[] next = {0};
            return Pull.of(() -> {
                while (next[0] < vertices.size()) {
                    int ordinal = vertices.ordinal(next[0]);
                    Object value = values.apply(next[0]++);
                    if (value != null) {
                        return row(ordinal, "vertex", vertex(graph, ordinal), value);
                    }
                }
                return null;
            });
        }
    }

    /** For each source, the most similar vertices. */
    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    record Similar(VertexSet vertices, int[] sources, Neighbours matches) implements Outcome {
        /** The similarities to the first source. */
        @Override
        public PerVertex perVertex() {
            IntObjectHashMap<Object> values = new IntObjectHashMap<>();
            for (int at = matches.from(0); at < matches.to(0); at++) {
                values.put(matches.target(at), matches.weight(at));
            }
            return new PerVertex(vertices, values::get);
        }

        @Override
        public Iterator<Row> rows(BaseGraph graph) {
            return IteratorUtils.flatMap(
                    IntStream.range(0, sources.length).iterator(),
                    source -> IntStream.range(matches.from(source), matches.to(source))
                            .mapToObj(at -> {
                                int ordinal = vertices.ordinal(matches.target(at));
                                Row row = row(ordinal, "vertex", vertex(graph, ordinal), matches.weight(at));
                                row.fields().put("source", vertex(graph, vertices.ordinal(sources[source])));
                                return row;
                            })
                            .iterator());
        }
    }

    /** One path, or none. */
    record Route(Optional<PairSearch.Found> found, boolean weighted) implements Outcome {
        @Override
        public Iterator<Row> rows(BaseGraph graph) {
            return found.stream()
                    .map(route -> {
                        Path path = MutablePath.make();
                        route.vertices().forEach(ordinal -> path.extend(vertex(graph, ordinal), Set.of()));
                        Object length = weighted ? (Object) route.length() : (Object) (int) route.length();
                        return row(route.vertices().get(0), "path", path, length);
                    })
                    .iterator();
        }
    }

    private static Vertex vertex(BaseGraph graph, int ordinal) {
        return Internals.of(graph).vertex(Internals.of(graph).current(), ordinal);
    }

    private static Row row(int ordinal, String name, Object subject, Object value) {
        Map<String, Object> fields = new LinkedHashMap<>(4);
        fields.put(name, subject);
        fields.put("value", value);
        return new Row(ordinal, fields);
    }
}
