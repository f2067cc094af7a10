package io.cairngraph.process;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CancellationException;
import org.apache.commons.text.StringEscapeUtils;
import org.apache.tinkerpop.gremlin.process.traversal.Path;
import org.apache.tinkerpop.gremlin.process.traversal.Traversal;
import org.apache.tinkerpop.gremlin.process.traversal.Traverser;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.GraphTraversalSource;
import org.apache.tinkerpop.gremlin.process.traversal.step.util.BulkSet;
import org.apache.tinkerpop.gremlin.process.traversal.step.util.Tree;
import org.apache.tinkerpop.gremlin.structure.Edge;
import org.apache.tinkerpop.gremlin.structure.Element;
import org.apache.tinkerpop.gremlin.structure.Graph;
import org.apache.tinkerpop.gremlin.structure.Property;
import org.apache.tinkerpop.gremlin.structure.Vertex;
import org.jspecify.annotations.Nullable;

/**
 * What a traversal gave, as text that is the same for any graph with the same content.
 *
 * @param rows in their order if the traversal sorts, else sorted; then the graph's content if the traversal writes
 * @param failure what it threw instead
 */
record Answer(List<String> rows, @Nullable Throwable failure) {
    private static final int MOST_ROWS = 5000;
    private static final int LONGEST_ROW = 100_000;
    private static final MathContext DIGITS = new MathContext(11);

    /** @throws CancellationException if the traversal is too much work */
    static Answer of(Gremlin gremlin, GraphTraversalSource g, boolean writes) {
        boolean sortsLocally = gremlin.hasStep(
                step -> step.name().equals("order") && !step.arguments().isEmpty());
        List<String> rows = new ArrayList<>();
        List<Object> results = new ArrayList<>();
        try {
            Traversal.Admin<?, ?> traversal = gremlin.on(g);
            while (traversal.hasNext()) {
                results.add(traversal.next());
                if (results.size() > MOST_ROWS) {
                    throw new CancellationException();
                }
            }
        } catch (CancellationException e) {
            throw e;
        } catch (RuntimeException | AssertionError | StackOverflowError e) {
            if (e instanceof StackOverflowError
                    && Arrays.stream(e.getStackTrace())
                            .noneMatch(frame -> frame.getClassName().endsWith("Step")
                                    || frame.getClassName().startsWith("io.cairngraph"))) {
                // No step recurs: it hashes a side effect that holds itself, as below.
                throw new CancellationException();
            }
            return new Answer(List.of(), e);
        }
        try {
            results.forEach(result -> rows.add(show(result, sortsLocally)));
        } catch (StackOverflowError holdsItself) {
            // A side effect that was selected and then put into itself has no end.
            throw new CancellationException();
        }
        if (!sorts(gremlin)) {
            Collections.sort(rows);
        }
        if (writes) {
            rows.addAll(content(g.getGraph()));
        }
        return new Answer(rows, null);
    }

    static boolean sorts(Gremlin gremlin) {
        return gremlin.steps().stream()
                .anyMatch(
                        step -> step.name().equals("order") && step.arguments().isEmpty());
    }

    /** Two failures agree, since which row fails first is no part of the meaning. */
    boolean agreesWith(Answer other) {
        return (failure == null) == (other.failure == null) && rows.equals(other.rows);
    }

    static List<String> content(Graph graph) {
        List<String> lines = new ArrayList<>();
        graph.vertices().forEachRemaining(vertex -> lines.add(describe(vertex)));
        graph.edges().forEachRemaining(edge -> lines.add(describe(edge)));
        Collections.sort(lines);
        return lines;
    }

    private static String describe(Element element) {
        List<String> properties = new ArrayList<>();
        element.properties().forEachRemaining(property -> properties.add(show(property, false)));
        Collections.sort(properties);
        return "graph has " + show(element, false) + element.label() + properties;
    }

    /** @param sortsLocally whether the order within sets and maps may have been asked for */
    private static String show(@Nullable Object value, boolean sortsLocally) {
        String text;
        if (value instanceof Path path) {
            text = "path" + each(path.objects(), false, sortsLocally) + each(path.labels(), false, false);
        } else if (value instanceof Map<?, ?> map) {
            text = (value instanceof Tree ? "tree" : "map") + each(map.entrySet(), !sortsLocally, sortsLocally);
        } else if (value instanceof Map.Entry<?, ?> entry) {
            text = show(entry.getKey(), sortsLocally) + "=" + show(entry.getValue(), sortsLocally);
        } else if (value instanceof List<?> list) {
            text = each(list, false, sortsLocally);
        } else if (value instanceof Collection<?> items) {
            text = items.isEmpty()
                    ? "{}"
                    : (value instanceof BulkSet ? "bulk" : "set") + each(items, true, sortsLocally);
        } else if (value instanceof Property<?> property) {
            text = "p[" + property.key() + "=" + show(property.value(), false) + "]";
        } else if (value instanceof Vertex vertex) {
            text = "v[" + id(vertex) + "]";
        } else if (value instanceof Edge edge) {
            text = "e[" + id(edge) + ":" + id(edge.outVertex()) + ">" + id(edge.inVertex()) + "]";
        } else if (value instanceof Traverser<?> traverser) {
            // group() leaves them in its map where the steps after its value's barrier give nothing.
            text = "traverser " + show(traverser.get(), sortsLocally);
        } else if (value instanceof Graph graph) {
            text = content(graph).toString();
        } else if (value instanceof Double number && Double.isFinite(number) && number != Math.rint(number)) {
            // Sums in another order round otherwise.
            text = BigDecimal.valueOf(number).round(DIGITS).stripTrailingZeros() + ":Double";
        } else {
            text = value == null ? "null" : value + ":" + value.getClass().getSimpleName();
        }
        if (text.length() > LONGEST_ROW) {
            throw new CancellationException();
        }
        return text;
    }

    private static String each(Collection<?> items, boolean sorted, boolean sortsLocally) {
        List<String> shown = new ArrayList<>(items.size());
        long length = 0;
        for (Object item : items) {
            String text = show(item, sortsLocally);
            length += text.length();
            if (length > LONGEST_ROW) {
                throw new CancellationException();
            }
            shown.add(text);
        }
        if (sorted) {
            Collections.sort(shown);
        }
        return shown.toString();
    }

    private static String id(Element element) {
        return RandomData.isSupplied(element.id()) ? element.id().toString() : "new";
    }

    /** What sets it apart from another. */
    String beside(Answer other) {
        if (failure != null) {
            return "throws " + failure + " at "
                    + Arrays.stream(failure.getStackTrace()).limit(6).toList();
        }
        List<String> shown = new ArrayList<>(rows);
        shown.removeIf(row -> row.startsWith("graph has")
                && Collections.frequency(other.rows, row) == Collections.frequency(rows, row));
        String text = shown.size() + " rows " + StringEscapeUtils.escapeJava(shown.toString());
        return text.length() > 600 ? text.substring(0, 600) + "..." : text;
    }
}
