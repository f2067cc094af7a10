package io.cairngraph.loader.graphml;

import com.ctc.wstx.api.WstxInputProperties;
import com.ctc.wstx.stax.WstxInputFactory;
import io.cairngraph.engine.bulk.RejectedException;
import io.cairngraph.engine.bulk.Value;
import io.cairngraph.loader.graphson.TypedValues;
import io.cairngraph.loader.input.BadRow;
import io.cairngraph.loader.input.IdType;
import io.cairngraph.loader.input.InputFile;
import io.cairngraph.loader.input.Json;
import io.cairngraph.loader.input.LoadException;
import io.cairngraph.loader.input.LoadOption;
import io.cairngraph.loader.input.LoadOptions;
import io.cairngraph.loader.input.Source;
import io.cairngraph.loader.input.Target;
import io.cairngraph.loader.input.TextType;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.Reader;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import javax.xml.stream.Location;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamConstants;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;
import org.apache.commons.lang3.StringUtils;
import org.apache.tinkerpop.gremlin.structure.VertexProperty.Cardinality;
import org.jspecify.annotations.Nullable;

/** Reads GraphML as TinkerPop, Neo4j, Gephi, yEd and NetworkX write it. Nested graphs are flattened. */
public final class GraphMlSource implements Source {
    /** @param domain node, edge, all, or something else that has no place in a property graph */
    private record Key(
            String name,
            String domain,
            String type,
            @Nullable String itemType,
            @Nullable String fallback) {}

    /** @param typedOn whether the text is what was typed on a shape in yEd */
    private record Data(String keyId, String text, boolean typedOn) {}

    /** A node or an edge as the file has it. */
    private record Item(boolean edge, Location start, Map<String, String> attributes, List<Data> data) {}

    private static final String ID_TYPE = "cairn:type";
    private static final int MOST_WATCHED_IDS = 1 << 20;

    private final InputFile file;
    private final LoadOptions options;
    private final Map<String, Key> keys = new LinkedHashMap<>();
    private final List<String> keysWithDefault = new ArrayList<>();
    private boolean labelKeysAreMarked;
    private boolean edgePass;

    /** The first edges' ids, until one comes again. NetworkX and OSMnx number the edges between each two nodes from 0. */
    private final Set<String> edgeIds = new HashSet<>();

    private boolean edgeIdsRepeat;

    public GraphMlSource(InputFile file, LoadOptions options) {
        this.file = file;
        this.options = options;
    }

    @Override
    public long work() {
        return 2 * file.size();
    }

    @Override
    public boolean hasTextIds() {
        return true;
    }

    @Override
    public void readVertices(Target target) {
        read(target);
    }

    @Override
    public void readEdges(Target target) {
        edgePass = true;
        edgeIds.clear();
        if (edgeIdsRepeat) {
            target.note("The ids of edges repeat in " + file + ", so they are kept as a property.");
        }
        read(target);
    }

    private void read(Target target) {
        XMLInputFactory factory = new WstxInputFactory();
        factory.setProperty(XMLInputFactory.SUPPORT_DTD, false);
        factory.setProperty(XMLInputFactory.IS_SUPPORTING_EXTERNAL_ENTITIES, false);
        factory.setProperty(WstxInputProperties.P_LAZY_PARSING, false);
        factory.setProperty(WstxInputProperties.P_MAX_ELEMENT_DEPTH, 200);
        factory.setProperty(WstxInputProperties.P_MAX_TEXT_LENGTH, 1 << 27);
        // A document names its own encoding, unless the user knows better.
        boolean decode = options.get(LoadOption.ENCODING) != null;
        try (Closeable input = decode ? file.text(target::worked) : file.bytes(target::worked)) {
            XMLStreamReader xml = input instanceof Reader text
                    ? factory.createXMLStreamReader(text)
                    : factory.createXMLStreamReader((InputStream) input);
            if (!nextChild(xml) || !xml.getLocalName().equals("graphml")) {
                throw malformed(xml.getLocation(), "its root element is not <graphml>");
            }
            children(xml, null, target);
            nextChild(xml);
        } catch (XMLStreamException e) {
            throw malformed(e.getLocation(), StringUtils.substringBefore(e.getMessage(), "\n"));
        } catch (IOException e) {
            throw file.unreadable(e);
        }
    }

    /** Moves to the start of the next child; false at the end of its parent. */
    private static boolean nextChild(XMLStreamReader xml) throws XMLStreamException {
        while (xml.hasNext()) {
            int event = xml.next();
            if (event == XMLStreamConstants.START_ELEMENT || event == XMLStreamConstants.END_ELEMENT) {
                return event == XMLStreamConstants.START_ELEMENT;
            }
        }
        return false;
    }

    private void children(XMLStreamReader xml, @Nullable Item owner, Target target) throws XMLStreamException {
        while (nextChild(xml)) {
            switch (xml.getLocalName()) {
                case "key" -> key(xml);
                case "graph" -> {
                    if ("undirected".equals(attribute(xml, "edgedefault"))) {
                        target.note(
                                file
                                        + " is undirected. Each edge was loaded once, from source to target: follow it with both().");
                    }
                    children(xml, null, target);
                }
                case "node", "edge" -> item(xml, target);
                case "data" -> data(xml, owner, target);
                case "hyperedge" -> {
                    Item hyperedge = new Item(true, xml.getLocation(), Map.of(), List.of());
                    text(xml);
                    if (edgePass) {
                        reject(hyperedge, "a hyperedge has no place in a property graph", target);
                    }
                }
                default -> text(xml);
            }
        }
    }

    private void key(XMLStreamReader xml) throws XMLStreamException {
        String id = Objects.requireNonNullElse(attribute(xml, "id"), "");
        String name = Objects.requireNonNullElse(attribute(xml, "attr.name"), id);
        String domain = Objects.requireNonNullElse(attribute(xml, "for"), "all");
        String exact = xml.getAttributeValue(GraphMl.CAIRN_NAMESPACE, GraphMl.TYPE);
        String type = exact != null ? exact : Objects.requireNonNullElse(attribute(xml, "attr.type"), "string");
        String itemType = attribute(xml, "attr.list");
        String fallback = null;
        while (nextChild(xml)) {
            boolean isDefault = xml.getLocalName().equals("default");
            String text = text(xml);
            fallback = isDefault ? text : fallback;
        }
        labelKeysAreMarked |= GraphMl.LABEL.equals(exact);
        // Neo4j declares one id twice, for nodes and for edges.
        String qualified = domain + " " + id;
        if (keys.put(qualified, new Key(name, domain, type, itemType, fallback)) == null && fallback != null) {
            keysWithDefault.add(qualified);
        }
    }

    private void item(XMLStreamReader xml, Target target) throws XMLStreamException {
        Item item = new Item(xml.getLocalName().equals("edge"), xml.getLocation(), new HashMap<>(), new ArrayList<>());
        for (int i = 0; i < xml.getAttributeCount(); i++) {
            boolean ours = GraphMl.CAIRN_NAMESPACE.equals(xml.getAttributeNamespace(i));
            item.attributes().put(ours ? ID_TYPE : xml.getAttributeLocalName(i), xml.getAttributeValue(i));
        }
        children(xml, item, target);
        String id = item.attributes().get("id");
        if (item.edge() && !edgePass && id != null && !edgeIdsRepeat && edgeIds.size() < MOST_WATCHED_IDS) {
            edgeIdsRepeat = !edgeIds.add(item.attributes().get(ID_TYPE) + " " + id);
        }
        if (item.edge() == edgePass) {
            try {
                load(item, target);
            } catch (RejectedException e) {
                reject(item, e.describe(item.edge() ? ADVICE_ON_REPEATED_EDGE_IDS : null), target);
            } catch (IllegalArgumentException e) {
                reject(item, String.valueOf(e.getMessage()), target);
            }
        }
    }

    private void data(XMLStreamReader xml, @Nullable Item owner, Target target) throws XMLStreamException {
        String keyId = Objects.requireNonNullElse(attribute(xml, "key"), "");
        List<String> typedOn = new ArrayList<>();
        String text = text(xml, typedOn);
        if (owner != null && text != null) {
            owner.data().add(new Data(keyId, text, false));
            return;
        }
        if (owner != null && !typedOn.isEmpty()) {
            // A group is drawn twice, open and closed, each time with its name.
            owner.data().add(new Data(keyId, String.join("\n", new LinkedHashSet<>(typedOn)), true));
        }
        if (!edgePass) {
            target.count(owner == null ? "values of a whole graph left out" : "drawing details left out");
        }
    }

    private static @Nullable String text(XMLStreamReader xml) throws XMLStreamException {
        return text(xml, new ArrayList<>());
    }

    /**
     * Reads to the end of the current element. Null if it holds other elements.
     *
     * @param typedOn takes the text of yEd's labels among those
     */
    private static @Nullable String text(XMLStreamReader xml, List<String> typedOn) throws XMLStreamException {
        StringBuilder text = new StringBuilder();
        boolean nested = false;
        boolean inLabel = false;
        for (int depth = 1; depth > 0; ) {
            int event = xml.next();
            if (inLabel && (xml.isStartElement() || xml.isEndElement())) {
                inLabel = false;
                if (!text.toString().isBlank()) {
                    typedOn.add(text.toString().strip());
                }
            }
            switch (event) {
                case XMLStreamConstants.START_ELEMENT -> {
                    inLabel = StringUtils.equalsAny(xml.getLocalName(), "NodeLabel", "EdgeLabel", "Label.Text");
                    if (xml.getLocalName().equals("Label") && attribute(xml, "Text") != null) {
                        typedOn.add(attribute(xml, "Text"));
                    }
                    text.setLength(0);
                    nested = true;
                    depth++;
                }
                case XMLStreamConstants.END_ELEMENT -> depth--;
                case XMLStreamConstants.CHARACTERS, XMLStreamConstants.CDATA, XMLStreamConstants.SPACE -> {
                    if (!nested || inLabel) {
                        text.append(xml.getTextCharacters(), xml.getTextStart(), xml.getTextLength());
                    }
                }
                default -> {}
            }
        }
        return nested ? null : text.toString();
    }

    private void load(Item item, Target target) {
        String domain = item.edge() ? "edge" : "node";
        // Neo4j writes the labels as an attribute, and again as data.
        String neo4jName = item.edge() ? "label" : "labels";
        String neo4jLabels = item.attributes().get(neo4jName);
        List<String> labels = new ArrayList<>();
        if (neo4jLabels != null) {
            labels.addAll(item.edge() ? List.of(neo4jLabels) : List.of(StringUtils.split(neo4jLabels, ':')));
        }
        List<Value> values = new ArrayList<>();
        List<Key> given = new ArrayList<>();
        for (Data data : item.data()) {
            if (data.typedOn()) {
                boolean taken =
                        keys.values().stream().anyMatch(key -> key.name().equals("label"));
                values.add(new Value(taken ? "caption" : "label", data.text(), Cardinality.list, Map.of()));
            } else if (neo4jLabels == null || !data.keyId().equals(neo4jName)) {
                Key key = keys.getOrDefault(domain + " " + data.keyId(), keys.get("all " + data.keyId()));
                if (key == null) {
                    key = undeclared(domain, data.keyId(), target);
                }
                given.add(key);
                add(item, key, data.text(), labels, values);
            }
        }
        for (String qualified : keysWithDefault) {
            Key key = Objects.requireNonNull(keys.get(qualified));
            if (List.of(domain, "all").contains(key.domain()) && !given.contains(key) && key.fallback() != null) {
                add(item, key, key.fallback(), labels, values);
            }
        }
        IdType usual = options.get(LoadOption.ID_TYPE, IdType.STRING);
        String exact = item.attributes().get(ID_TYPE);
        IdType idType = exact != null ? LoadOption.choose(IdType.class, exact) : item.edge() ? IdType.STRING : usual;
        if (item.edge()) {
            String id = item.attributes().get("id");
            if (id != null && (edgeIdsRepeat || options.is(LoadOption.GENERATE_IDS))) {
                boolean taken = given.stream().anyMatch(key -> key.name().equals("id"));
                values.add(Value.single(taken ? "key" : "id", idType.parse(id)));
                id = null;
            }
            target.edge(
                    id == null ? null : idType.parse(id),
                    labels.isEmpty() ? null : labels.get(0),
                    usual.parse(required(item, "source")),
                    usual.parse(required(item, "target")),
                    values);
        } else {
            target.vertex(idType.parse(required(item, "id")), labels, values);
        }
    }

    /** A key that is declared for the other kind of element is taken as it is, and one that is not declared as text. */
    private Key undeclared(String domain, String keyId, Target target) {
        Key key = keys.get((domain.equals("edge") ? "node " : "edge ") + keyId);
        if (key == null) {
            target.note(file + " declares no <key> " + TextType.quote(keyId) + ", so that is text.");
            key = new Key(keyId, domain, "string", null, null);
        }
        keys.put(domain + " " + keyId, key);
        return key;
    }

    private void add(Item item, Key key, String text, List<String> labels, List<Value> values) {
        String labelKey = item.edge() ? GraphMl.EDGE_LABEL : GraphMl.VERTEX_LABEL;
        if (labelKeysAreMarked ? key.type().equals(GraphMl.LABEL) : key.name().equals(labelKey)) {
            labels.add(text);
            return;
        }
        try {
            Object value = value(key, text);
            if (value != null) {
                values.add(new Value(key.name(), value, Cardinality.list, Map.of()));
            }
        } catch (IllegalArgumentException e) {
            throw new IllegalArgumentException(
                    "in the property " + TextType.quote(key.name()) + ", " + e.getMessage(), e);
        }
    }

    private @Nullable Object value(Key key, String text) {
        if (key.type().equals(GraphMl.GRAPHSON)) {
            return TypedValues.EXACT.parse(text);
        }
        if (key.itemType() != null) {
            // APOC writes a list as JSON.
            TextType items = TextType.named(key.itemType());
            return Json.array(Json.plain(text)).stream()
                    .map(item -> items.parse(String.valueOf(item), options.zone()))
                    .toList();
        }
        TextType type = TextType.named(key.type());
        if (type == TextType.STRING || type == TextType.CHAR) {
            return type.parse(text);
        }
        String bare = text.strip();
        if (type == TextType.BOOLEAN && (bare.equals("0") || bare.equals("1"))) {
            return bare.equals("1");
        }
        return bare.isEmpty() ? null : type.parse(bare, options.zone());
    }

    private static String required(Item item, String attribute) {
        String value = item.attributes().get(attribute);
        if (value == null) {
            throw new IllegalArgumentException("the " + (item.edge() ? "edge" : "node") + " has no " + attribute);
        }
        return value;
    }

    private static @Nullable String attribute(XMLStreamReader xml, String name) {
        return xml.getAttributeValue(null, name);
    }

    private void reject(Item item, String cause, Target target) {
        Location at = item.start();
        target.reject(new BadRow(
                file.toString(),
                at.getLineNumber(),
                String.valueOf(at.getColumnNumber()),
                cause,
                item.attributes() + " " + item.data()));
    }

    private LoadException malformed(@Nullable Location at, String cause) {
        String place = at == null ? "" : " line " + at.getLineNumber() + ", column " + at.getColumnNumber();
        return new LoadException(file + place + " is not GraphML: " + cause);
    }
}
