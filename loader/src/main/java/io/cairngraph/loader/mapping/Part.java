package io.cairngraph.loader.mapping;

import io.cairngraph.loader.input.LoadException;
import io.cairngraph.loader.input.LoadOption;
import io.cairngraph.loader.input.TextType;
import java.io.StringReader;
import java.time.DateTimeException;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;
import org.yaml.snakeyaml.LoaderOptions;
import org.yaml.snakeyaml.Yaml;
import org.yaml.snakeyaml.error.YAMLException;
import org.yaml.snakeyaml.nodes.MappingNode;
import org.yaml.snakeyaml.nodes.NodeTuple;
import org.yaml.snakeyaml.nodes.ScalarNode;
import org.yaml.snakeyaml.nodes.SequenceNode;

/**
 * A piece of a mapping, which knows where it stands. It is a map, a list or text: YAML's own types would make a null of
 * the word NULL, and false of a column named no.
 */
record Part(String path, @Nullable Object value) {
    private static final int DEEPEST = 12;
    private static final int MOST_PARTS = 500_000;

    static Part ofYaml(String yaml) {
        try {
            return of(new Yaml(new LoaderOptions()).compose(new StringReader(yaml)));
        } catch (YAMLException | NumberFormatException e) {
            throw new LoadException(
                    "The mapping is not YAML: "
                            + StringUtils.normalizeSpace(e.getMessage()).replace("in 'reader', ", "at "),
                    e);
        }
    }

    /** From YAML's nodes, or from maps and lists. */
    static Part of(@Nullable Object document) {
        return new Part("", plain(document, 0, new int[1]));
    }

    private static Object plain(@Nullable Object node, int depth, int[] count) {
        if (depth > DEEPEST || ++count[0] > MOST_PARTS) {
            throw new LoadException("A mapping may be " + DEEPEST + " levels deep and have " + MOST_PARTS + " parts.");
        }
        Map<String, Object> map = new LinkedHashMap<>();
        if (node instanceof MappingNode mapping) {
            for (NodeTuple pair : mapping.getValue()) {
                String key = plain(pair.getKeyNode(), depth + 1, count).toString();
                if (map.put(key, plain(pair.getValueNode(), depth + 1, count)) != null) {
                    throw new LoadException("The mapping has " + TextType.quote(key) + " twice, again on line "
                            + (pair.getKeyNode().getStartMark().getLine() + 1) + ".");
                }
            }
            return map;
        } else if (node instanceof Map<?, ?> members) {
            members.forEach((key, value) -> map.put(String.valueOf(key), plain(value, depth + 1, count)));
            return map;
        } else if ((node instanceof SequenceNode sequence ? sequence.getValue() : node)
                instanceof Collection<?> items) {
            return items.stream().map(item -> plain(item, depth + 1, count)).toList();
        }
        return node instanceof ScalarNode scalar ? scalar.getValue() : Objects.toString(node, "");
    }

    boolean isGiven() {
        return value != null;
    }

    boolean isMap() {
        return value instanceof Map;
    }

    Part get(String name) {
        return new Part(
                path.isEmpty() ? name : path + "." + name, value instanceof Map<?, ?> map ? map.get(name) : null);
    }

    Part or(Part other) {
        return isGiven() ? this : other;
    }

    Map<String, Part> members() {
        Map<String, Part> members = new LinkedHashMap<>();
        if (value instanceof Map<?, ?> map) {
            map.keySet().forEach(name -> members.put(name.toString(), get(name.toString())));
        } else if (isGiven() && !"".equals(value)) {
            throw error("must be written as name: value");
        }
        return members;
    }

    /** Refuses any other member, since a misspelt one would be passed over. */
    Part having(String... names) {
        for (String name : members().keySet()) {
            if (!List.of(names).contains(name)) {
                throw error("has " + TextType.quote(name) + ", which is none of " + String.join(", ", names));
            }
        }
        return this;
    }

    /** One item may stand for a list of it. */
    List<Part> items() {
        if (value instanceof List<?> items) {
            return IntStream.range(0, items.size())
                    .mapToObj(i -> new Part(path + "[" + (i + 1) + "]", items.get(i)))
                    .toList();
        }
        return isGiven() ? List.of(this) : List.of();
    }

    String text() {
        if (value instanceof String text) {
            return text;
        }
        throw error(isGiven() ? "must be one word or phrase" : "is missing");
    }

    @Nullable
    String optionalText() {
        return isGiven() ? text() : null;
    }

    List<String> texts() {
        return items().stream().map(Part::text).toList();
    }

    <V> V parsed(Function<String, V> parser) {
        try {
            return parser.apply(text());
        } catch (IllegalArgumentException | DateTimeException e) {
            throw error("cannot be " + TextType.quote(text()) + ": " + e.getMessage());
        }
    }

    <E extends Enum<E>> E choice(Class<E> type, E otherwise) {
        return isGiven() ? parsed(text -> LoadOption.choose(type, text)) : otherwise;
    }

    boolean flag(boolean otherwise) {
        return isGiven() ? (Boolean) parsed(TextType.BOOLEAN::parse) : otherwise;
    }

    LoadException error(String cause) {
        return new LoadException((path.isEmpty() ? "The mapping " : "In the mapping, " + path + " ") + cause + ".");
    }
}
