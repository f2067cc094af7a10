package io.cairngraph.loader;

import io.cairngraph.engine.bulk.RejectedException;
import io.cairngraph.engine.bulk.Value;
import io.cairngraph.loader.input.BadRow;
import io.cairngraph.loader.input.Source;
import io.cairngraph.loader.input.Target;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.tinkerpop.gremlin.structure.Element;
import org.apache.tinkerpop.gremlin.structure.Graph;
import org.apache.tinkerpop.gremlin.structure.VertexProperty.Cardinality;

/** Reads any other TinkerPop graph, with its ids, and every value in the class that it has. */
record GraphSource(Graph graph) implements Source {
    @Override
    public long work() {
        return 0;
    }

    @Override
    public void readVertices(Target target) {
        graph.vertices()
                .forEachRemaining(vertex -> guarded(
                        vertex,
                        target,
                        () -> target.vertex(vertex.id(), List.of(vertex.label()), values(vertex, target))));
    }

    @Override
    public void readEdges(Target target) {
        graph.edges()
                .forEachRemaining(edge -> guarded(
                        edge,
                        target,
                        () -> target.edge(
                                edge.id(),
                                edge.label(),
                                edge.outVertex().id(),
                                edge.inVertex().id(),
                                values(edge, target))));
    }

    private static List<Value> values(Element element, Target target) {
        List<Value> values = new ArrayList<>();
        element.properties().forEachRemaining(property -> {
            Map<String, Object> meta = new LinkedHashMap<>();
            if (property instanceof Element owner) {
                values(owner, target).forEach(value -> meta.put(value.key(), value.value()));
            }
            if (property.value() == null) {
                target.count("null values left out");
            } else {
                values.add(new Value(property.key(), property.value(), Cardinality.list, meta));
            }
        });
        return values;
    }

    private void guarded(Element element, Target target, Runnable load) {
        target.worked(0);
        try {
            load.run();
        } catch (RejectedException e) {
            target.reject(new BadRow(
                    element + " of " + graph, 0, e.part(), String.valueOf(e.getMessage()), element.toString()));
        }
    }
}
