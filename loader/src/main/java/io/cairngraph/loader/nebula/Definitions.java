package io.cairngraph.loader.nebula;

import io.cairngraph.ConstraintException;
import io.cairngraph.loader.input.Target;
import java.util.List;
import java.util.Map;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.GraphTraversalSource;

/** Gives a space's indexes and TTLs to the graph that has taken its elements. */
record Definitions(GraphTraversalSource g, Target target) {
    void carryOver(Space space, boolean milliseconds) {
        space.indexes().forEach(this::index);
        space.tags().values().forEach(schema -> timeToLive("vertex", schema, milliseconds));
        space.edgeTypes().values().forEach(schema -> timeToLive("edge", schema, milliseconds));
    }

    private void index(Space.IndexItem index) {
        String name = "The index " + index.name();
        List<String> keys = index.columns().stream().map(Schema.Column::name).toList();
        if (keys.isEmpty()) {
            target.note(name + " has no keys and is not needed: Cairn finds a label's elements without one.");
        } else {
            boolean geographic = index.columns().stream().anyMatch(column -> column.type() == PropertyType.GEOGRAPHY);
            call(
                    name + " on " + index.label() + keys,
                    "cairn.index.create",
                    Map.of(
                            "on",
                            index.onEdges() ? "edge" : "vertex",
                            "label",
                            index.label(),
                            "keys",
                            keys,
                            "type",
                            geographic ? "geo" : "ordered",
                            "name",
                            index.name()));
        }
    }

    private void timeToLive(String kind, Schema schema, boolean milliseconds) {
        schema.timeToLive().ifPresent(rule -> {
            long seconds = milliseconds ? (rule.duration() + 999) / 1000 : rule.duration();
            String key = rule.column().name();
            call(
                    "The TTL of " + seconds + " seconds from " + schema.name() + "." + key,
                    "cairn.label.ttl",
                    Map.of(
                            "on",
                            kind,
                            "label",
                            schema.name(),
                            "key",
                            key,
                            "seconds",
                            seconds,
                            "unit",
                            milliseconds ? "milliseconds" : "seconds"));
        });
    }

    /** The elements are committed by now, so a definition that the graph refuses does not make the load a failure. */
    private void call(String what, String service, Map<String, Object> parameters) {
        try {
            g.call(service, parameters).iterate();
            target.note(what + " was carried over.");
        } catch (IllegalArgumentException | IllegalStateException | ConstraintException e) {
            target.note(what + " was not carried over: " + e.getMessage());
        }
    }
}
