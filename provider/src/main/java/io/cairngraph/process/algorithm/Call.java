package io.cairngraph.process.algorithm;

import io.cairngraph.catalog.ElementKind;
import io.cairngraph.catalog.Label;
import io.cairngraph.engine.tx.Transaction;
import io.cairngraph.process.service.Arguments;
import io.cairngraph.structure.BaseGraph;
import io.cairngraph.structure.Internals;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntPredicate;
import org.apache.tinkerpop.gremlin.process.traversal.Traversal;
import org.apache.tinkerpop.gremlin.process.traversal.TraversalStrategies;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.GraphTraversal;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.__;
import org.apache.tinkerpop.gremlin.structure.Direction;
import org.apache.tinkerpop.gremlin.structure.Vertex;
import org.jspecify.annotations.Nullable;

/** The parameters of one call to an algorithm, checked on the caller's thread before any work begins. */
final class Call {
    static final Map<String, String> SELECTING = Map.of(
            "vertexLabels", "the labels of the vertices to run on; all by default",
            "edgeLabels", "the labels of the edges to run on; all by default",
            "edgeFilter", "a traversal that each edge must pass, or a map of keys to values or predicates",
            "direction", "out, in or both");
    static final Map<String, String> WEIGHT = Map.of("weight", "the key that holds each edge's weight");
    static final Map<String, String> WRITING = Map.of(
            "write", "a key under which to store the values, instead of streaming them",
            "detach", "whether to return at once, and let a job compute and write");

    /** Vertices that a parameter names. */
    record Named(String parameter, List<Object> given, List<Integer> ordinals) {
        /** Their numbers in a set, each once. */
        int[] in(VertexSet vertices) {
            check(ordinal -> vertices.indexOf(ordinal) >= 0);
            return ordinals.stream().mapToInt(vertices::indexOf).distinct().toArray();
        }

        void check(IntPredicate selected) {
            for (int i = 0; i < ordinals.size(); i++) {
                if (ordinals.get(i) < 0 || !selected.test(ordinals.get(i))) {
                    throw new IllegalArgumentException("The " + parameter + " " + given.get(i)
                            + " is not among the vertices that the algorithm runs on.");
                }
            }
        }
    }

    private final BaseGraph graph;
    private final Arguments arguments;
    private final Selection selection;

    /** @param members the vertices that flowed in, if any */
    Call(BaseGraph graph, Arguments arguments, TraversalStrategies strategies, @Nullable VertexSet members) {
        this.graph = graph;
        this.arguments = arguments;
        StrategyFilters filters = StrategyFilters.of(strategies);
        List<Traversal.Admin<?, ?>> edgeFilters = new ArrayList<>(filters.ofEdges());
        arguments.optional("edgeFilter", Object.class).ifPresent(filter -> edgeFilters.add(edgeFilter(filter)));
        this.selection = new Selection(
                labels("vertexLabels", ElementKind.VERTEX),
                members,
                filters.ofVertices(),
                labels("edgeLabels", ElementKind.EDGE),
                edgeFilters,
                arguments.optional("weight", String.class).orElse(null));
    }

    private Traversal.Admin<?, ?> edgeFilter(Object filter) {
        if (filter instanceof Traversal<?, ?> traversal) {
            return traversal.asAdmin();
        }
        if (!(filter instanceof Map<?, ?> conditions
                && conditions.keySet().stream().allMatch(String.class::isInstance))) {
            throw arguments.invalid("edgeFilter", "a traversal, or a map of keys to values or predicates");
        }
        GraphTraversal<?, ?> traversal = __.start();
        conditions.forEach((key, value) -> traversal.has((String) key, value));
        return traversal.asAdmin();
    }

    /** A label that does not exist is an error, since a slip would otherwise give a plausible, wrong answer. */
    private Set<String> labels(String parameter, ElementKind kind) {
        List<String> names = arguments.texts(parameter);
        for (String name : names) {
            Label label = Internals.of(graph).engine().catalog().label(kind, name);
            if (label == null || !Internals.of(graph).access().sees(label)) {
                throw new IllegalArgumentException(
                        parameter + " names " + name + ", and no " + kind + " has had that label.");
            }
        }
        return Set.copyOf(names);
    }

    Arguments arguments() {
        return arguments;
    }

    Selection selection() {
        return selection;
    }

    Direction direction(Direction usual) {
        Object given = arguments.optional("direction", Object.class).orElse(usual);
        return Arrays.stream(Direction.values())
                .filter(direction -> direction.name().equalsIgnoreCase(given.toString()))
                .findFirst()
                .orElseThrow(() -> arguments.invalid("direction", "out, in or both"));
    }

    int count(String name, int usual, int least) {
        long value = arguments.has(name) ? arguments.whole(name) : usual;
        if (value < least || value > Integer.MAX_VALUE) {
            throw arguments.invalid(name, "a whole number from " + least + " to " + Integer.MAX_VALUE);
        }
        return (int) value;
    }

    /** From 0 up to a limit, which may be infinite. */
    double amount(String name, double usual, double most) {
        double value =
                arguments.optional(name, Number.class).map(Number::doubleValue).orElse(usual);
        if (!(value >= 0 && value <= most)) {
            throw arguments.invalid(
                    name, most < Double.MAX_VALUE ? "a number from 0 to " + most : "a number from 0 up");
        }
        return value;
    }

    /** A vertex, an id, or a collection of either. */
    Named vertices(String name) {
        Object value = arguments.required(name, Object.class);
        List<Object> given = value instanceof Collection<?> several ? new ArrayList<>(several) : List.of(value);
        if (given.isEmpty()) {
            throw arguments.invalid(name, "one vertex at least");
        }
        Transaction transaction = Internals.of(graph).current();
        return new Named(
                name,
                given,
                given.stream()
                        .map(each -> transaction.findVertex(each instanceof Vertex vertex ? vertex.id() : each))
                        .toList());
    }

    Named vertex(String name) {
        Named named = vertices(name);
        if (named.given().size() > 1) {
            throw arguments.invalid(name, "one vertex");
        }
        return named;
    }
}
