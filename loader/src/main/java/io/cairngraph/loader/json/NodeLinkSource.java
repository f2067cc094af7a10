package io.cairngraph.loader.json;

import io.cairngraph.engine.bulk.RejectedException;
import io.cairngraph.engine.bulk.Value;
import io.cairngraph.loader.input.BadRow;
import io.cairngraph.loader.input.IdType;
import io.cairngraph.loader.input.InputFile;
import io.cairngraph.loader.input.Json;
import io.cairngraph.loader.input.LoadOption;
import io.cairngraph.loader.input.LoadOptions;
import io.cairngraph.loader.input.Source;
import io.cairngraph.loader.input.Target;
import io.cairngraph.loader.input.TextType;
import io.cairngraph.loader.table.ValueRow;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.LongConsumer;
import java.util.stream.Stream;
import org.apache.tinkerpop.shaded.jackson.core.JsonLocation;
import org.apache.tinkerpop.shaded.jackson.core.JsonParser;
import org.apache.tinkerpop.shaded.jackson.core.JsonProcessingException;
import org.apache.tinkerpop.shaded.jackson.core.JsonToken;
import org.jspecify.annotations.Nullable;

/**
 * Reads JSON that lists nodes and the links between them: node-link documents as NetworkX, D3, vis.js, Graphology and
 * Cytoscape have them, and the four forms of {@code apoc.export.json}. Holds one element at a time.
 */
public final class NodeLinkSource implements Source {
    private static final List<String> EDGE_LISTS = List.of("links", "edges", "rels", "relationships");
    private static final List<String> FLAGS = List.of("directed", "multigraph");

    /** An object of the file, and whether it stands for an edge. */
    private record Item(boolean edge, JsonLocation start, Map<String, @Nullable Object> members) {}

    private final InputFile file;
    private final LoadOptions options;
    private boolean hasNumericIds;
    private int position;

    /** Read only for a file whose links give the positions of their nodes. */
    private final List<Object> idsByPosition = new ArrayList<>();

    /** Of nodes without ids, which links may name. Negative for a name that two have. */
    private final Map<Object, Long> positionsByName = new HashMap<>();

    public NodeLinkSource(InputFile file, LoadOptions options) {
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
        load(false, target);
    }

    @Override
    public void readEdges(Target target) {
        load(true, target);
    }

    private void load(boolean edges, Target target) {
        read(target::worked, target::note, item -> {
            try {
                if (item.edge() == edges && isApoc(item.members())) {
                    apocElement(item, target);
                } else if (item.edge() == edges) {
                    element(item, target);
                }
            } catch (RejectedException | IllegalArgumentException e) {
                target.reject(new BadRow(
                        file.toString(),
                        item.start().getLineNr(),
                        String.valueOf(item.start().getColumnNr()),
                        String.valueOf(e.getMessage()),
                        Json.write(item.members())));
            }
        });
    }

    private void read(LongConsumer progress, Consumer<String> notes, Consumer<Item> visitor) {
        try (JsonParser parser = Json.FACTORY.createParser(file.text(progress))) {
            while (parser.nextToken() != null) {
                if (parser.currentToken() == JsonToken.START_ARRAY) {
                    list(parser, false, visitor);
                } else {
                    document(parser, notes, visitor);
                }
            }
        } catch (JsonProcessingException e) {
            throw JsonFormats.malformed(file, e.getLocation(), "it is not JSON: " + e.getOriginalMessage());
        } catch (IOException e) {
            throw file.unreadable(e);
        }
    }

    /** An object with lists of elements, or one of APOC's lines. */
    private void document(JsonParser parser, Consumer<String> notes, Consumer<Item> visitor) throws IOException {
        JsonLocation start = expectObject(parser);
        Map<String, @Nullable Object> others = new LinkedHashMap<>();
        boolean hasLists = false;
        for (String name = parser.nextFieldName(); name != null; name = parser.nextFieldName()) {
            JsonToken token = parser.nextToken();
            if (name.equals("adjacency")) {
                throw JsonFormats.malformed(
                        file, start, "it has adjacency lists. In NetworkX, write it with node_link_data");
            } else if (name.equals("elements") && token == JsonToken.START_OBJECT) {
                document(parser, notes, visitor);
            } else if (token.isStructStart()
                    && (name.equals("nodes") || name.equals("elements") || EDGE_LISTS.contains(name))) {
                list(parser, EDGE_LISTS.contains(name), visitor);
            } else {
                others.put(name, Json.plain(parser));
                continue;
            }
            hasLists = true;
        }
        if (!hasLists && !isApoc(others)) {
            throw JsonFormats.malformed(
                    file, start, "the object has no list of nodes, and is no node or relationship of APOC's");
        } else if (!hasLists) {
            visitor.accept(new Item("relationship".equals(others.get("type")), start, others));
            return;
        }
        if (Objects.equals(others.get("directed"), false)) {
            notes.accept(
                    file + " is undirected. Each edge was loaded once, from source to target: follow it with both().");
        }
        others.entrySet()
                .removeIf(member -> FLAGS.contains(member.getKey()) || Map.of().equals(member.getValue()));
        if (!others.isEmpty()) {
            notes.accept(
                    "Left out of " + file + ", as values of the whole graph: " + String.join(", ", others.keySet()));
        }
    }

    /** An array of elements, or an object of them by id. */
    private void list(JsonParser parser, boolean edges, Consumer<Item> visitor) throws IOException {
        while (!parser.nextToken().isStructEnd()) {
            String key = parser.currentToken() == JsonToken.FIELD_NAME ? parser.currentName() : null;
            if (key != null) {
                parser.nextToken();
            }
            JsonLocation start = expectObject(parser);
            Map<String, @Nullable Object> members = new LinkedHashMap<>();
            Json.object(Json.plain(parser)).forEach((name, value) -> members.put(name.toString(), value));
            if (key != null && !edges) {
                members.putIfAbsent("id", key);
            }
            boolean linksTwo = members.get("data") instanceof Map<?, ?> data
                    && data.containsKey("source")
                    && data.containsKey("target");
            visitor.accept(new Item(
                    edges || linksTwo || (isApoc(members) && "relationship".equals(members.get("type"))),
                    start,
                    members));
        }
    }

    private JsonLocation expectObject(JsonParser parser) throws IOException {
        if (parser.currentToken() != JsonToken.START_OBJECT) {
            throw JsonFormats.malformed(
                    file,
                    parser.currentTokenLocation(),
                    TextType.quote(parser.getText()) + " stands where a node or a link should");
        }
        return parser.currentTokenLocation();
    }

    private static boolean isApoc(Map<String, @Nullable Object> members) {
        Object type = members.get("type");
        return ("node".equals(type) || ("relationship".equals(type) && members.containsKey("start")))
                && JsonFormats.APOC_MEMBERS.containsAll(members.keySet());
    }

    /** Neo4j's relationship ids mean nothing outside it, and its other exports have none. */
    private void apocElement(Item item, Target target) {
        Map<String, @Nullable Object> members = item.members();
        List<Value> values = values(Json.object(members.get("properties")), target);
        if (item.edge()) {
            target.edge(
                    null,
                    Objects.toString(members.get("label"), null),
                    apocId(members.get("start")),
                    apocId(members.get("end")),
                    values);
        } else {
            Object labels = Objects.requireNonNullElse(members.get("labels"), List.of());
            target.vertex(
                    apocId(members),
                    Json.array(labels).stream().map(String::valueOf).toList(),
                    values);
        }
    }

    private Object apocId(@Nullable Object node) {
        Object id = Json.object(node).get("id");
        if (id == null) {
            throw new IllegalArgumentException("a node has no id");
        }
        return options.get(LoadOption.ID_TYPE, IdType.AUTO).parse(ValueRow.textOf(id));
    }

    private void element(Item item, Target target) {
        Map<String, @Nullable Object> members = flattened(item.members());
        String labelKey = options.get(LoadOption.LABEL_COLUMN);
        String label = labelKey == null ? null : Objects.toString(members.remove(labelKey), null);
        if (item.edge()) {
            Object from = end(members, LoadOption.FROM_COLUMN, "source", "from");
            Object to = end(members, LoadOption.TO_COLUMN, "target", "to");
            target.edge(null, label, from, to, values(members, target));
        } else {
            Object id = nodeId(members, position++);
            hasNumericIds |= id instanceof Long;
            target.vertex(id, label == null ? List.of() : List.of(label), values(members, target));
        }
    }

    /** Cytoscape keeps an element's values under data, and Graphology under attributes. */
    private static Map<String, @Nullable Object> flattened(Map<String, @Nullable Object> members) {
        Map<String, @Nullable Object> flat = new LinkedHashMap<>(members);
        String nest = members.containsKey("id") || members.containsKey("source") ? "" : "data";
        for (String name : List.of(nest, "attributes")) {
            if (members.get(name) instanceof Map<?, ?> nested && Collections.disjoint(nested.keySet(), flat.keySet())) {
                flat.remove(name);
                nested.forEach((key, value) -> flat.put(key.toString(), value));
            }
        }
        return flat;
    }

    /** Takes the member id away. Any other that serves as the id stays as a property too. */
    private Object nodeId(Map<String, @Nullable Object> members, long place) {
        String name = options.get(
                LoadOption.ID_COLUMN,
                Stream.of("id", "key").filter(members::containsKey).findFirst().orElse(""));
        if (name.isEmpty()) {
            if (members.get("name") instanceof String text) {
                positionsByName.merge(text, place, (first, second) -> -1L);
            }
            return place;
        }
        Object id = name.equals("id") ? members.remove(name) : members.get(name);
        if (id == null) {
            throw new IllegalArgumentException("the node has no " + name);
        }
        return typed(id);
    }

    private Object typed(Object id) {
        IdType type = options.get(LoadOption.ID_TYPE, IdType.AUTO);
        return type == IdType.AUTO ? ValueRow.idOf(id) : type.parse(ValueRow.textOf(id));
    }

    private Object end(Map<String, @Nullable Object> members, LoadOption<String> option, String usual, String other) {
        String name = options.get(option, members.containsKey(usual) || !members.containsKey(other) ? usual : other);
        Object end = members.remove(name);
        // A simulation of D3's replaces each end by its node.
        end = end instanceof Map<?, ?> node ? node.get("id") : end;
        if (end == null) {
            throw new IllegalArgumentException("the link has no " + name);
        }
        if (positionsByName.getOrDefault(end, -1L) >= 0) {
            return Objects.requireNonNull(positionsByName.get(end));
        }
        return end instanceof Integer place && !hasNumericIds ? byPosition(place) : typed(end);
    }

    /** Among nodes with names, a number is a node's position, unless some name is a number. */
    private Object byPosition(int place) {
        if (idsByPosition.isEmpty()) {
            read(read -> {}, note -> {}, item -> {
                if (!item.edge()) {
                    try {
                        idsByPosition.add(nodeId(flattened(item.members()), idsByPosition.size()));
                    } catch (IllegalArgumentException reportedAlready) {
                        idsByPosition.add("");
                    }
                }
            });
            hasNumericIds = idsByPosition.isEmpty()
                    || idsByPosition.stream().map(Object::toString).anyMatch(TextType::isPrintedLong);
        }
        return hasNumericIds || place < 0 || place >= idsByPosition.size() ? typed(place) : idsByPosition.get(place);
    }

    private static List<Value> values(Map<?, ?> members, Target target) {
        List<Value> values = new ArrayList<>();
        members.forEach((key, value) -> {
            if (value == null) {
                target.count("null values left out");
            } else {
                values.add(Value.single(key.toString(), value));
            }
        });
        return values;
    }
}
