package io.cairngraph.loader.mapping;

import io.cairngraph.loader.input.LoadOption;
import io.cairngraph.loader.input.LoadOptions;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.commons.lang3.ArrayUtils;
import org.jspecify.annotations.Nullable;

/**
 * What a mapping says of one table. Columns stay as they are written until the table is open.
 *
 * @param files names, folders or patterns
 * @param dialect how its files are written
 * @param joins whether a delimiter that a space follows is text
 */
record TableMapping(
        String name,
        Part part,
        List<String> files,
        Map<LoadOption<?>, String> dialect,
        boolean joins,
        List<String> nulls,
        @Nullable Vertices vertices,
        List<Edges> edges,
        List<Listed> columns) {
    private static final Map<String, LoadOption<?>> DIALECT = Map.of(
            "format",
            LoadOption.FORMAT,
            "delimiter",
            LoadOption.DELIMITER,
            "quote",
            LoadOption.QUOTE,
            "encoding",
            LoadOption.ENCODING,
            "skipLines",
            LoadOption.SKIP_LINES,
            "timeZone",
            LoadOption.TIME_ZONE);

    /** What the whole mapping may set for all of its tables. */
    static final String[] SHARED = {
        "format", "delimiter", "quote", "encoding", "skipLines", "timeZone", "header", "joinSpaced", "nulls", "decimal"
    };

    /** What becomes of an edge with an end that matches no vertex. */
    enum Missing {
        /** As the end's table and the load's options have it. */
        DEFAULT,
        FAIL,
        SKIP,
        CREATE
    }

    /** @param prefix what comes before each id, and so keeps this table's apart from those of the others */
    record Vertices(String label, Part labelColumn, Part id, String prefix) {}

    record End(Part table, Part column) {}

    /** An end is null where it is the row's own vertex. */
    record Edges(
            Part part,
            String label,
            @Nullable End from,
            @Nullable End to,
            Missing missing) {}

    /** @param format null for a column that is dropped */
    record Listed(
            Part column,
            @Nullable String key,
            @Nullable ColumnFormat format,
            @Nullable List<String> nulls) {}

    static TableMapping of(String name, Part table, Part root) {
        table.having(ArrayUtils.addAll(new String[] {"files", "table", "query", "vertex", "edges", "columns"}, SHARED));
        Function<String, Part> setting = key -> table.get(key).or(root.get(key));
        Map<LoadOption<?>, String> dialect = new HashMap<>();
        DIALECT.forEach((key, option) -> {
            if (setting.apply(key).isGiven()) {
                setting.apply(key).parsed(option::parse);
                dialect.put(option, setting.apply(key).text());
            }
        });
        if (setting.apply("header").isGiven()) {
            dialect.put(
                    LoadOption.NO_HEADER,
                    String.valueOf(!setting.apply("header").flag(true)));
        }
        Vertices vertices = table.get("vertex").isGiven() ? vertices(name, table.get("vertex")) : null;
        List<Edges> edges = table.get("edges").items().stream()
                .map(edge -> edges(name, edge, vertices))
                .toList();
        List<Listed> columns = new ArrayList<>();
        table.get("columns")
                .members()
                .forEach((column, part) -> columns.add(listed(column, part, setting.apply("decimal"))));
        TableMapping mapping = new TableMapping(
                name,
                table,
                table.get("files").texts(),
                dialect,
                setting.apply("joinSpaced").flag(false),
                setting.apply("nulls").texts(),
                vertices,
                edges,
                columns);
        if (vertices == null && edges.isEmpty()) {
            throw table.error("needs a vertex, edges, or both");
        }
        if (Stream.of("files", "table", "query")
                                .filter(key -> table.get(key).isGiven())
                                .count()
                        > 1
                || (!mapping.hasRows() && (!edges.isEmpty() || !columns.isEmpty()))) {
            throw table.error("needs just one of files, table and query");
        }
        return mapping;
    }

    /** A table without rows stands for vertices that the graph has, or that are made from the ends of edges. */
    boolean hasRows() {
        return !files.isEmpty()
                || part.get("table").isGiven()
                || part.get("query").isGiven();
    }

    private static Vertices vertices(String table, Part vertex) {
        vertex.having("label", "labelColumn", "id", "prefix");
        Part prefix = vertex.get("prefix");
        if (!prefix.isGiven() && (table.isEmpty() || table.contains(":"))) {
            throw vertex.error("needs a prefix, since the table's name is empty or has a colon");
        }
        return new Vertices(
                Objects.requireNonNullElse(vertex.get("label").optionalText(), table),
                vertex.get("labelColumn"),
                vertex.get("id"),
                prefix.isGiven() ? prefix.text() : table + ":");
    }

    private static Edges edges(String table, Part edge, @Nullable Vertices own) {
        edge.having("label", "labelColumn", "from", "to", "id", "properties", "missing");
        End from = end(edge.get("from"));
        End to = end(edge.get("to"));
        if (own == null ? from == null || to == null : from == null && to == null) {
            throw edge.error(
                    own == null ? "needs both from and to, since its table has no vertex" : "needs from or to");
        }
        String label = edge.get("label").optionalText();
        return new Edges(
                edge,
                label != null ? label : table,
                from,
                to,
                edge.get("missing").choice(Missing.class, Missing.DEFAULT));
    }

    private static @Nullable End end(Part end) {
        if (end.isGiven() && end.having("table", "column").get("column").texts().isEmpty()) {
            throw end.error("needs a table and a column");
        }
        return end.isGiven() ? new End(end.get("table"), end.get("column")) : null;
    }

    private static Listed listed(String column, Part part, Part decimal) {
        boolean dropped = "drop".equals((part.isMap() ? part.get("type") : part).optionalText());
        return new Listed(
                new Part(part.path(), column),
                part.get("name").optionalText(),
                dropped ? null : ColumnFormat.of(part, decimal),
                part.get("nulls").isGiven() ? part.get("nulls").texts() : null);
    }

    /** The load's options, under what the mapping says of this table's files. */
    LoadOptions options(LoadOptions given) {
        LoadOptions options = given;
        for (Map.Entry<LoadOption<?>, String> setting : dialect.entrySet()) {
            options = options.withText(setting.getKey(), setting.getValue());
        }
        return options;
    }
}
