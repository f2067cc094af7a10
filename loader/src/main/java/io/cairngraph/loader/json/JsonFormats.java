package io.cairngraph.loader.json;

import io.cairngraph.loader.graphson.GraphSonSource;
import io.cairngraph.loader.input.InputFile;
import io.cairngraph.loader.input.InputFormat;
import io.cairngraph.loader.input.Json;
import io.cairngraph.loader.input.LoadException;
import io.cairngraph.loader.input.TextType;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.apache.tinkerpop.shaded.jackson.core.JsonLocation;
import org.apache.tinkerpop.shaded.jackson.core.JsonParser;
import org.apache.tinkerpop.shaded.jackson.core.JsonProcessingException;
import org.apache.tinkerpop.shaded.jackson.core.JsonToken;
import org.jspecify.annotations.Nullable;

/** Tells the kinds of JSON apart by the members of a file's first object. */
public final class JsonFormats {
    private static final Set<String> GRAPHSON_WRAPPERS = Set.of("@value", "@class", "vertices", "outE", "inE");
    static final Set<String> APOC_MEMBERS = Set.of("type", "id", "labels", "label", "properties", "start", "end");

    private JsonFormats() {}

    /** What is not JSON at all passes for GraphSON, whose reader says where it is broken. */
    public static InputFormat of(InputFile file) {
        try {
            return byFirstObject(file);
        } catch (JsonProcessingException e) {
            return InputFormat.GRAPHSON;
        }
    }

    /** As {@link #of}, for a file that may never meet a reader: a broken start throws {@link LoadException}. */
    public static InputFormat checked(InputFile file) {
        try {
            return byFirstObject(file);
        } catch (JsonProcessingException e) {
            throw malformed(file, e.getLocation(), "it is not JSON: " + e.getOriginalMessage());
        }
    }

    private static InputFormat byFirstObject(InputFile file) throws JsonProcessingException {
        try (JsonParser parser = Json.FACTORY.createParser(file.text(read -> {}))) {
            JsonToken first = parser.nextToken();
            if ((first == JsonToken.START_ARRAY ? parser.nextToken() : first) != JsonToken.START_OBJECT) {
                return InputFormat.GRAPHSON;
            }
            Set<String> names = new HashSet<>();
            boolean typedAsApoc = false;
            boolean listsEdges = false;
            List<String> tables = new ArrayList<>();
            for (String name = parser.nextFieldName(); name != null; name = parser.nextFieldName()) {
                boolean nested = parser.nextToken().isStructStart();
                if (GRAPHSON_WRAPPERS.contains(name)) {
                    return InputFormat.GRAPHSON;
                } else if (nested
                        && first == JsonToken.START_OBJECT
                        && List.of("nodes", "elements").contains(name)) {
                    return InputFormat.NODE_LINK;
                }
                typedAsApoc |=
                        name.equals("type") && List.of("node", "relationship").contains(parser.getText());
                listsEdges |= nested && name.equals("edges");
                names.add(name);
                if (skipValue(parser)) {
                    tables.add(name);
                }
            }
            if (typedAsApoc && APOC_MEMBERS.containsAll(names)) {
                return InputFormat.APOC_JSON;
            }
            names.remove("@type");
            if (listsEdges || GraphSonSource.MEMBERS.containsAll(names)) {
                return InputFormat.GRAPHSON;
            }
            if (!tables.isEmpty() && !names.contains("id") && parser.nextToken() == null) {
                throw new LoadException(
                        file + " is one object, with rows under " + TextType.quote(String.join(", ", tables))
                                + ". Save each list as a file of its own, as jq .NAME does.");
            }
            return InputFormat.JSON_LINES;
        } catch (JsonProcessingException e) {
            throw e;
        } catch (IOException e) {
            throw file.unreadable(e);
        }
    }

    /** Returns whether the value was an array that starts with an object. */
    private static boolean skipValue(JsonParser parser) throws IOException {
        if (parser.currentToken() != JsonToken.START_ARRAY) {
            parser.skipChildren();
            return false;
        }
        boolean holdsObjects = parser.nextToken() == JsonToken.START_OBJECT;
        for (; parser.currentToken() != JsonToken.END_ARRAY; parser.nextToken()) {
            parser.skipChildren();
        }
        return holdsObjects;
    }

    /** Whether the file is a table by both its name and its content. */
    public static boolean holdsRows(InputFile file) {
        return List.of("jsonl", "ndjson").contains(file.extension()) && checked(file) == InputFormat.JSON_LINES;
    }

    static LoadException malformed(InputFile file, @Nullable JsonLocation at, String cause) {
        return new LoadException(file + (at == null ? "" : " line " + at.getLineNr() + ", column " + at.getColumnNr())
                + ": " + cause + ".");
    }
}
