package io.cairngraph.loader.graphson;

import io.cairngraph.loader.input.Json;
import io.cairngraph.loader.output.FormatWriter;
import io.cairngraph.loader.output.Losses;
import io.cairngraph.loader.output.Output;
import java.io.IOException;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.Set;
import org.apache.tinkerpop.gremlin.structure.Direction;
import org.apache.tinkerpop.gremlin.structure.Edge;
import org.apache.tinkerpop.gremlin.structure.Element;
import org.apache.tinkerpop.gremlin.structure.Graph;
import org.apache.tinkerpop.gremlin.structure.Property;
import org.apache.tinkerpop.gremlin.structure.Vertex;
import org.apache.tinkerpop.gremlin.structure.VertexProperty;
import org.apache.tinkerpop.shaded.jackson.core.JsonGenerator;

/** Writes GraphSON 3 as {@code g.io()} reads it. Unlike TinkerPop's writer it never holds a vertex's edges in memory. */
public final class GraphSonWriter implements FormatWriter {
    /** A member of the first vertex, which other readers ignore: it tells a load to keep each date's class. */
    static final String WRITER_FIELD = "writer";

    static final String WRITER = "cairn";

    private final ValueWriter values;

    public GraphSonWriter(Losses losses) {
        this.values = new ValueWriter(losses);
    }

    @Override
    public void write(Graph graph, Output output) throws IOException {
        try (JsonGenerator json = Json.FACTORY.createGenerator(output.file()).setRootValueSeparator(null)) {
            boolean first = true;
            for (Iterator<Vertex> vertices = graph.vertices(); vertices.hasNext(); first = false) {
                Vertex vertex = vertices.next();
                json.writeStartObject();
                field(json, "id", vertex.id());
                json.writeStringField("label", vertex.label());
                if (first) {
                    json.writeStringField(WRITER_FIELD, WRITER);
                }
                edges(json, vertex, Direction.IN);
                edges(json, vertex, Direction.OUT);
                vertexProperties(json, vertex);
                json.writeEndObject();
                json.writeRaw('\n');
            }
        }
    }

    private void edges(JsonGenerator json, Vertex vertex, Direction direction) throws IOException {
        Set<String> labels = new LinkedHashSet<>();
        vertex.edges(direction).forEachRemaining(edge -> labels.add(edge.label()));
        if (labels.isEmpty()) {
            return;
        }
        boolean out = direction == Direction.OUT;
        json.writeObjectFieldStart(out ? "outE" : "inE");
        for (String label : labels) {
            json.writeArrayFieldStart(label);
            for (Iterator<Edge> edges = vertex.edges(direction, label); edges.hasNext(); ) {
                Edge edge = edges.next();
                json.writeStartObject();
                field(json, "id", edge.id());
                field(json, out ? "inV" : "outV", (out ? edge.inVertex() : edge.outVertex()).id());
                properties(json, edge);
                json.writeEndObject();
            }
            json.writeEndArray();
        }
        json.writeEndObject();
    }

    private void vertexProperties(JsonGenerator json, Vertex vertex) throws IOException {
        Set<String> keys = vertex.keys();
        if (keys.isEmpty()) {
            return;
        }
        json.writeObjectFieldStart("properties");
        for (String key : keys) {
            json.writeArrayFieldStart(key);
            for (Iterator<VertexProperty<Object>> occurrences = vertex.properties(key); occurrences.hasNext(); ) {
                VertexProperty<Object> property = occurrences.next();
                json.writeStartObject();
                field(json, "id", property.id());
                json.writeFieldName("value");
                values.write(json, key, property.value());
                properties(json, property);
                json.writeEndObject();
            }
            json.writeEndArray();
        }
        json.writeEndObject();
    }

    private void properties(JsonGenerator json, Element owner) throws IOException {
        Iterator<? extends Property<Object>> properties = owner.properties();
        if (properties.hasNext()) {
            json.writeObjectFieldStart("properties");
            while (properties.hasNext()) {
                Property<Object> property = properties.next();
                field(json, property.key(), property.value());
            }
            json.writeEndObject();
        }
    }

    private void field(JsonGenerator json, String name, Object value) throws IOException {
        json.writeFieldName(name);
        values.write(json, name, value);
    }
}
