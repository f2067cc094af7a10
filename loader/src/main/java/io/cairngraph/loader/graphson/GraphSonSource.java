package io.cairngraph.loader.graphson;

import io.cairngraph.engine.bulk.RejectedException;
import io.cairngraph.engine.bulk.Value;
import io.cairngraph.loader.input.BadRow;
import io.cairngraph.loader.input.InputFile;
import io.cairngraph.loader.input.Json;
import io.cairngraph.loader.input.LoadException;
import io.cairngraph.loader.input.LoadOptions;
import io.cairngraph.loader.input.Source;
import io.cairngraph.loader.input.Target;
import io.cairngraph.loader.input.TextType;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.tinkerpop.gremlin.structure.VertexProperty.Cardinality;
import org.apache.tinkerpop.shaded.jackson.core.JsonLocation;
import org.apache.tinkerpop.shaded.jackson.core.JsonParser;
import org.apache.tinkerpop.shaded.jackson.core.JsonProcessingException;
import org.apache.tinkerpop.shaded.jackson.core.JsonToken;
import org.jspecify.annotations.Nullable;

/**
 * Reads GraphSON as {@code g.io()} writes it, a vertex with its edges on each line, and also wrapped in an array or an
 * object, or as TinkerGraph's lists of vertices and edges. Holds one edge at a time, however many a vertex has.
 */
public final class GraphSonSource implements Source {
    /** Besides those that hold further elements. Any other would be dropped unnoticed. */
    public static final Set<String> MEMBERS = Set.of(
            "id", "label", "type", "properties", "inV", "outV", "inVLabel", "outVLabel", GraphSonWriter.WRITER_FIELD);

    private final InputFile file;
    private TypedValues values;
    private boolean edgePass;
    private long outEdges;
    private long inEdges;

    public GraphSonSource(InputFile file, LoadOptions options) {
        this.file = file;
        this.values = new TypedValues(options.zone());
    }

    @Override
    public long work() {
        return 2 * file.size();
    }

    @Override
    public void readVertices(Target target) {
        read(target);
        if (outEdges > 0 && inEdges > 0 && outEdges != inEdges) {
            target.note(file + " lists " + outEdges + " edges at their sources but " + inEdges
                    + " at their targets. The longer list was loaded.");
        }
    }

    @Override
    public void readEdges(Target target) {
        edgePass = true;
        read(target);
    }

    private void read(Target target) {
        try (JsonParser parser = Json.FACTORY.createParser(file.text(target::worked))) {
            if (parser.nextToken() == null) {
                target.note(file + " is empty.");
            }
            for (; parser.hasCurrentToken(); parser.nextToken()) {
                elements(parser, target);
            }
        } catch (JsonProcessingException e) {
            throw malformed(e.getLocation(), e.getOriginalMessage());
        } catch (IOException e) {
            throw file.unreadable(e);
        }
    }

    /** An element, or a wrapper around elements. */
    private void elements(JsonParser parser, Target target) throws IOException {
        if (parser.currentToken() == JsonToken.START_ARRAY) {
            while (parser.nextToken() != JsonToken.END_ARRAY) {
                elements(parser, target);
            }
            return;
        }
        expect(parser, JsonToken.START_OBJECT, "a vertex or an edge");
        JsonLocation start = parser.currentTokenLocation();
        Map<String, @Nullable Object> members = new LinkedHashMap<>();
        List<Runnable> awaitingId = new ArrayList<>();
        boolean wrapper = false;
        for (String name = parser.nextFieldName(); name != null; name = parser.nextFieldName()) {
            parser.nextToken();
            switch (name) {
                case "@value", "vertices", "edges" -> {
                    wrapper = true;
                    elements(parser, target);
                }
                case "outE", "inE" -> incidentEdges(parser, name.equals("outE"), members, awaitingId, target);
                case "@class" ->
                    throw malformed(start, "GraphSON 1 with embedded Java classes is not read. Export as GraphSON 3");
                case "@type" -> parser.skipChildren();
                default -> {
                    checkMember(name, start);
                    members.put(name, Json.read(parser));
                }
            }
        }
        if (GraphSonWriter.WRITER.equals(members.get(GraphSonWriter.WRITER_FIELD))) {
            values = TypedValues.EXACT;
        }
        awaitingId.forEach(Runnable::run);
        if (!wrapper) {
            element(members, start, target);
        } else if (!members.isEmpty()) {
            throw malformed(
                    start,
                    "an object that lists elements has "
                            + TextType.quote(members.keySet().iterator().next()) + " too");
        }
    }

    private void checkMember(Object name, JsonLocation start) {
        if (!MEMBERS.contains(name)) {
            throw malformed(
                    start,
                    "an element cannot have the member " + TextType.quote(name)
                            + ". If each object is a row of a table, pass --format json-lines");
        }
    }

    private void element(Map<String, @Nullable Object> members, JsonLocation start, Target target) {
        if (!members.containsKey("id") && !members.containsKey("label")) {
            throw malformed(start, "an object has neither id nor label, but " + TextType.quote(members.keySet()));
        }
        boolean edge = members.containsKey("inV") || members.containsKey("outV");
        if (edge && edgePass) {
            guarded(
                    start,
                    members,
                    target,
                    () -> edge(members, members.get("label"), members.get("outV"), members.get("inV"), target));
        } else if (!edge && !edgePass) {
            guarded(start, members, target, () -> vertex(members, target));
        }
    }

    private void incidentEdges(
            JsonParser parser,
            boolean out,
            Map<String, @Nullable Object> vertex,
            List<Runnable> awaitingId,
            Target target)
            throws IOException {
        // Each edge is listed at both ends, unless the writer was told to list one direction only.
        if (edgePass && out != (outEdges >= inEdges)) {
            parser.skipChildren();
            return;
        }
        expect(parser, JsonToken.START_OBJECT, "edges by label");
        for (String name = parser.nextFieldName(); name != null; name = parser.nextFieldName()) {
            String label = name;
            parser.nextToken();
            expect(parser, JsonToken.START_ARRAY, "a list of edges");
            while (parser.nextToken() != JsonToken.END_ARRAY) {
                expect(parser, JsonToken.START_OBJECT, "an edge");
                if (!edgePass) {
                    outEdges += out ? 1 : 0;
                    inEdges += out ? 0 : 1;
                    parser.skipChildren();
                    continue;
                }
                JsonLocation start = parser.currentTokenLocation();
                Map<?, ?> edge = Json.object(Json.read(parser));
                edge.keySet().forEach(member -> checkMember(member, start));
                Runnable load = () -> guarded(start, edge, target, () -> {
                    Object here = vertex.get("id");
                    edge(edge, label, out ? here : edge.get("outV"), out ? edge.get("inV") : here, target);
                });
                if (vertex.containsKey("id")) {
                    load.run();
                } else {
                    awaitingId.add(load);
                }
            }
        }
    }

    private void vertex(Map<?, ?> members, Target target) {
        List<Value> properties = new ArrayList<>();
        Json.object(members.get("properties")).forEach((key, occurrences) -> {
            for (Object occurrence : Json.array(occurrences)) {
                Map<?, ?> property = Json.object(unwrapped(occurrence, "g:VertexProperty"));
                if (!property.containsKey("value")) {
                    throw new IllegalArgumentException("the property " + TextType.quote(key) + " has no \"value\"");
                }
                Object value = value(key, property.get("value"), target);
                if (value != null) {
                    properties.add(
                            new Value(key.toString(), value, Cardinality.list, simpleProperties(property, target)));
                }
            }
        });
        Object label = members.get("label");
        List<String> labels = label instanceof List<?> several
                ? several.stream().map(String::valueOf).toList()
                : label == null ? List.of() : List.of(label.toString());
        target.vertex(id(members.get("id")), labels, properties);
    }

    private void edge(
            Map<?, ?> members, @Nullable Object label, @Nullable Object outId, @Nullable Object inId, Target target) {
        Object from = id(outId);
        Object to = id(inId);
        if (from == null || to == null) {
            throw new IllegalArgumentException("the edge lacks the id of its " + (from == null ? "source" : "target"));
        }
        List<Value> properties = new ArrayList<>();
        simpleProperties(members, target).forEach((key, value) -> properties.add(Value.single(key, value)));
        target.edge(id(members.get("id")), label == null ? null : label.toString(), from, to, properties);
    }

    private Map<String, Object> simpleProperties(Map<?, ?> owner, Target target) {
        Map<String, Object> properties = new LinkedHashMap<>();
        Json.object(owner.get("properties")).forEach((key, json) -> {
            Object inner = unwrapped(json, "g:Property");
            Object value =
                    value(key, isTyped(json, "g:Property") ? Json.object(inner).get("value") : json, target);
            if (value != null) {
                properties.put(key.toString(), value);
            }
        });
        return properties;
    }

    private @Nullable Object value(Object key, @Nullable Object json, Target target) {
        try {
            Object value = values.decode(json);
            if (value == null) {
                target.count("null values left out");
            }
            return value;
        } catch (IllegalArgumentException e) {
            throw new IllegalArgumentException("in the property " + TextType.quote(key) + ", " + e.getMessage(), e);
        }
    }

    private @Nullable Object id(@Nullable Object json) {
        Object id = values.decode(json);
        return id instanceof Map<?, ?> janusGraph && janusGraph.containsKey("relationId")
                ? janusGraph.get("relationId")
                : id;
    }

    private static boolean isTyped(@Nullable Object json, String type) {
        return json instanceof Map<?, ?> members && type.equals(members.get("@type"));
    }

    private static @Nullable Object unwrapped(@Nullable Object json, String type) {
        return isTyped(json, type) ? Json.object(json).get("@value") : json;
    }

    private void guarded(JsonLocation start, Map<?, ?> members, Target target, Runnable load) {
        try {
            load.run();
        } catch (RejectedException | IllegalArgumentException e) {
            target.reject(new BadRow(
                    file.toString(),
                    start.getLineNr(),
                    String.valueOf(start.getColumnNr()),
                    String.valueOf(e.getMessage()),
                    Json.write(members)));
        }
    }

    private void expect(JsonParser parser, JsonToken token, String what) throws IOException {
        if (parser.currentToken() != token) {
            throw malformed(
                    parser.currentTokenLocation(),
                    TextType.quote(parser.getText()) + " stands where " + what + " should");
        }
    }

    private LoadException malformed(@Nullable JsonLocation at, String cause) {
        String place = at == null ? "" : " line " + at.getLineNr() + ", column " + at.getColumnNr();
        return new LoadException(file + place + " is not GraphSON: " + cause + ".");
    }
}
