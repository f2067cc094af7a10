package io.cairngraph.loader.graphml;

import com.ctc.wstx.stax.WstxOutputFactory;
import io.cairngraph.codec.ValueType;
import io.cairngraph.loader.graphson.ValueWriter;
import io.cairngraph.loader.input.IdType;
import io.cairngraph.loader.input.LoadOption;
import io.cairngraph.loader.input.TextType;
import io.cairngraph.loader.output.FormatWriter;
import io.cairngraph.loader.output.Losses;
import io.cairngraph.loader.output.Output;
import java.io.IOException;
import java.io.OutputStream;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamWriter;
import org.apache.tinkerpop.gremlin.structure.Edge;
import org.apache.tinkerpop.gremlin.structure.Element;
import org.apache.tinkerpop.gremlin.structure.Graph;
import org.apache.tinkerpop.gremlin.structure.Property;
import org.jspecify.annotations.Nullable;

/** Writes GraphML that TinkerPop, Gephi and NetworkX read, with attributes from which a load restores every type. */
public final class GraphMlWriter implements FormatWriter {
    private static final Set<TextType> NATIVE =
            EnumSet.of(TextType.STRING, TextType.BOOLEAN, TextType.INT, TextType.LONG, TextType.FLOAT, TextType.DOUBLE);

    /** @param type null for values that are written as GraphSON */
    private record Key(boolean edge, String name, @Nullable TextType type) {
        boolean isNative() {
            return type != null && NATIVE.contains(type);
        }
    }

    private final Losses losses;
    private final ValueWriter json;
    private final Map<Key, String> keyIds = new LinkedHashMap<>();

    public GraphMlWriter(Losses losses) {
        this.losses = losses;
        this.json = new ValueWriter(losses);
    }

    @Override
    public void survey(Graph graph) {
        graph.vertices().forEachRemaining(this::survey);
        graph.edges().forEachRemaining(this::survey);
    }

    private void survey(Element element) {
        losses.surveyFlat(element);
        checkName(element.id().toString());
        checkName(element.label());
        Set<String> seen = new HashSet<>();
        element.properties().forEachRemaining(property -> {
            Key key = keyOf(property);
            keyIds.computeIfAbsent(key, unused -> {
                checkName(key.name());
                return "d" + keyIds.size();
            });
            if (!key.isNative()) {
                losses.changed(
                        key.name(),
                        ValueType.of(property.value()).javaClass().getSimpleName()
                                + " values load back as they are, but are text to other programs");
            }
            if (!seen.add(key.name())) {
                losses.changed(key.name(), "further values of one key load back, but other programs keep only one");
            }
        });
    }

    private static void checkName(String name) {
        if (!fitsXml(name)) {
            throw new IllegalArgumentException("XML cannot hold the control character in the id, label or key "
                    + TextType.quote(name) + ". Export as GraphSON.");
        }
    }

    private static boolean fitsXml(String text) {
        return text.codePoints()
                .allMatch(point -> point < ' '
                        ? point == '\t' || point == '\n' || point == '\r'
                        : point < Character.MIN_SURROGATE
                                || (point > Character.MAX_SURROGATE && point != 0xfffe && point != 0xffff));
    }

    private static Key keyOf(Property<Object> property) {
        TextType type = TextType.ofClass(property.value().getClass());
        boolean isText = type == TextType.STRING || type == TextType.CHAR;
        return new Key(
                property.element() instanceof Edge,
                property.key(),
                isText && !fitsXml(property.value().toString()) ? null : type);
    }

    @Override
    public void write(Graph graph, Output output) throws IOException {
        try (OutputStream out = output.file()) {
            XMLStreamWriter xml = new WstxOutputFactory().createXMLStreamWriter(out, "UTF-8");
            xml.writeStartDocument("UTF-8", "1.0");
            start(xml, "graphml");
            xml.writeDefaultNamespace(GraphMl.NAMESPACE);
            xml.writeNamespace("cairn", GraphMl.CAIRN_NAMESPACE);
            declare(xml, GraphMl.VERTEX_LABEL, new Key(false, GraphMl.VERTEX_LABEL, TextType.STRING), GraphMl.LABEL);
            declare(xml, GraphMl.EDGE_LABEL, new Key(true, GraphMl.EDGE_LABEL, TextType.STRING), GraphMl.LABEL);
            for (Map.Entry<Key, String> entry : keyIds.entrySet()) {
                Key key = entry.getKey();
                declare(
                        xml,
                        entry.getValue(),
                        key,
                        key.isNative() ? null : Objects.toString(key.type(), GraphMl.GRAPHSON));
            }
            start(xml, "graph");
            xml.writeAttribute("id", "G");
            xml.writeAttribute("edgedefault", "directed");
            writeAll(xml, graph.vertices());
            writeAll(xml, graph.edges());
            xml.writeCharacters("\n");
            xml.writeEndDocument();
            xml.close();
        } catch (XMLStreamException e) {
            throw new IOException(e.getMessage(), e);
        }
    }

    private static void declare(XMLStreamWriter xml, String id, Key key, @Nullable String exactType)
            throws XMLStreamException {
        start(xml, "key");
        xml.writeAttribute("id", id);
        xml.writeAttribute("for", key.edge() ? "edge" : "node");
        xml.writeAttribute("attr.name", key.name());
        xml.writeAttribute("attr.type", key.isNative() ? String.valueOf(key.type()) : "string");
        if (exactType != null) {
            xml.writeAttribute("cairn", GraphMl.CAIRN_NAMESPACE, GraphMl.TYPE, exactType);
        }
        xml.writeEndElement();
    }

    private void writeAll(XMLStreamWriter xml, Iterator<? extends Element> elements) throws XMLStreamException {
        while (elements.hasNext()) {
            Element element = elements.next();
            start(xml, element instanceof Edge ? "edge" : "node");
            xml.writeAttribute("id", element.id().toString());
            IdType idType = IdType.of(element.id());
            if (idType != IdType.STRING) {
                xml.writeAttribute("cairn", GraphMl.CAIRN_NAMESPACE, GraphMl.TYPE, LoadOption.spelling(idType));
            }
            if (element instanceof Edge edge) {
                xml.writeAttribute("source", edge.outVertex().id().toString());
                xml.writeAttribute("target", edge.inVertex().id().toString());
            }
            data(xml, element instanceof Edge ? GraphMl.EDGE_LABEL : GraphMl.VERTEX_LABEL, element.label());
            for (Iterator<? extends Property<Object>> properties = element.properties(); properties.hasNext(); ) {
                Property<Object> property = properties.next();
                Key key = keyOf(property);
                String text = key.type() == null
                        ? json.toText(key.name(), property.value())
                        : property.value().toString();
                data(xml, Objects.requireNonNull(keyIds.get(key)), text);
            }
            xml.writeEndElement();
        }
    }

    private static void start(XMLStreamWriter xml, String name) throws XMLStreamException {
        xml.writeCharacters("\n");
        xml.writeStartElement(name);
    }

    private static void data(XMLStreamWriter xml, String keyId, String text) throws XMLStreamException {
        xml.writeStartElement("data");
        xml.writeAttribute("key", keyId);
        xml.writeCharacters(text);
        xml.writeEndElement();
    }
}
