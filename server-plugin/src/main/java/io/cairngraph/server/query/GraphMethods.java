package io.cairngraph.server.query;

import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.apache.tinkerpop.gremlin.structure.Direction;
import org.apache.tinkerpop.gremlin.structure.Edge;
import org.apache.tinkerpop.gremlin.structure.Element;
import org.apache.tinkerpop.gremlin.structure.Graph;
import org.apache.tinkerpop.gremlin.structure.Property;
import org.apache.tinkerpop.gremlin.structure.Vertex;
import org.apache.tinkerpop.gremlin.structure.VertexProperty.Cardinality;
import org.jspecify.annotations.Nullable;

/**
 * The methods of TinkerPop's structure API that a script may call. They pass through the transaction's access rules just as
 * steps do. Where Java gives an iterator, so do these, for the evaluator to read as it reads a traversal.
 */
final class GraphMethods {
    static final Set<String> NAMES = Set.of(
            ("keys inVertex outVertex vertices edges addVertex addEdge remove graph variables asMap features set get"
                            + " isPresent orElse")
                    .split(" "));

    private GraphMethods() {}

    static @Nullable Object call(Object receiver, Step written) {
        Step step = new Step(
                written.name(),
                Values.copyEach(written.arguments(), value -> Translator.plain(value, written)),
                written.place());
        if (receiver instanceof Graph graph) {
            return ofGraph(graph, step);
        } else if (receiver instanceof Graph.Variables variables) {
            return ofVariables(variables, step);
        } else if (receiver instanceof Property<?> property && (!(receiver instanceof Element) || isOfProperty(step))) {
            return ofProperty(property, step);
        }
        return ofElement((Element) receiver, step);
    }

    private static boolean isOfProperty(Step step) {
        return step.is("value", 0)
                || Set.of("key", "element", "isPresent", "orElse").contains(step.name());
    }

    private static Object ofGraph(Graph graph, Step step) {
        return switch (step.name()) {
            case "addVertex" ->
                step.arguments().size() == 1
                        ? graph.addVertex(step.only(String.class))
                        : graph.addVertex(step.arguments().toArray());
            case "vertices" -> graph.vertices(step.arguments().toArray());
            case "edges" -> graph.edges(step.arguments().toArray());
            case "variables" -> graph.variables();
            case "features" -> graph.features().toString();
            default -> throw ValueMethods.absent(graph, step);
        };
    }

    private static @Nullable Object ofVariables(Graph.Variables variables, Step step) {
        return switch (ValueMethods.signature(step)) {
            case "keys/0" -> new LinkedHashSet<>(variables.keys());
            case "asMap/0" -> new LinkedHashMap<>(variables.asMap());
            case "get/1" -> variables.get(step.only(String.class));
            case "set/2" -> {
                variables.set(argument(step, 0, String.class), step.argument(1));
                yield Optional.empty();
            }
            case "remove/1" -> {
                variables.remove(step.only(String.class));
                yield Optional.empty();
            }
            default -> throw ValueMethods.absent(variables, step);
        };
    }

    private static @Nullable Object ofProperty(Property<?> property, Step step) {
        return switch (ValueMethods.signature(step)) {
            case "key/0" -> property.key();
            case "value/0" -> property.value();
            case "element/0" -> property.element();
            case "isPresent/0" -> property.isPresent();
            case "orElse/1" -> property.isPresent() ? property.value() : step.argument(0);
            case "remove/0" -> {
                property.remove();
                yield Optional.empty();
            }
            default -> throw ValueMethods.absent(property, step);
        };
    }

    private static @Nullable Object ofElement(Element element, Step step) {
        return switch (ValueMethods.signature(step)) {
            case "id/0" -> element.id();
            case "label/0" -> element.label();
            case "graph/0" -> element.graph();
            case "keys/0" -> new LinkedHashSet<>(element.keys());
            case "value/1" -> element.value(step.only(String.class));
            case "property/1" -> element.property(step.only(String.class));
            case "property/2" -> element.property(argument(step, 0, String.class), step.argument(1));
            case "remove/0" -> {
                element.remove();
                yield Optional.empty();
            }
            default -> {
                if (step.name().equals("values")) {
                    yield element.values(strings(step, 0));
                } else if (step.name().equals("properties")) {
                    yield element.properties(strings(step, 0));
                } else if (element instanceof Vertex vertex) {
                    yield ofVertex(vertex, step);
                } else if (element instanceof Edge edge && (step.is("inVertex", 0) || step.is("outVertex", 0))) {
                    yield step.name().equals("inVertex") ? edge.inVertex() : edge.outVertex();
                }
                throw ValueMethods.absent(element, step);
            }
        };
    }

    private static Object ofVertex(Vertex vertex, Step step) {
        return switch (step.name()) {
            case "vertices" -> vertex.vertices(argument(step, 0, Direction.class), strings(step, 1));
            case "edges" -> vertex.edges(argument(step, 0, Direction.class), strings(step, 1));
            case "addEdge" ->
                vertex.addEdge(argument(step, 0, String.class), argument(step, 1, Vertex.class), rest(step, 2));
            case "property" ->
                step.arguments().size() > 2 && step.argument(0) instanceof Cardinality cardinality
                        ? vertex.property(cardinality, argument(step, 1, String.class), step.argument(2), rest(step, 3))
                        : vertex.property(
                                argument(step, 0, String.class), argument(step, 1, Object.class), rest(step, 2));
            default -> throw ValueMethods.absent(vertex, step);
        };
    }

    private static <V> V argument(Step step, int index, Class<V> type) {
        if (index >= step.arguments().size() || !type.isInstance(step.argument(index))) {
            throw step.mistake(
                    "Argument %d of %s() is a %s.".formatted(index + 1, step.name(), Overloads.describe(type)));
        }
        return type.cast(Objects.requireNonNull(step.argument(index)));
    }

    private static String[] strings(Step step, int from) {
        String[] strings = new String[step.arguments().size() - from];
        Arrays.setAll(strings, i -> argument(step, from + i, String.class));
        return strings;
    }

    private static @Nullable Object[] rest(Step step, int from) {
        return step.arguments().subList(from, step.arguments().size()).toArray();
    }
}
