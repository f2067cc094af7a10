package io.cairngraph.loader.mapping;

import io.cairngraph.engine.bulk.OnExisting;
import io.cairngraph.loader.input.IdType;
import io.cairngraph.loader.input.LoadOption;
import io.cairngraph.loader.input.LoadOptions;
import io.cairngraph.loader.input.Source;
import io.cairngraph.loader.input.TextType;
import io.cairngraph.loader.jdbc.JdbcTable;
import io.cairngraph.loader.table.Column;
import io.cairngraph.loader.table.Layout;
import io.cairngraph.loader.table.NullWords;
import io.cairngraph.loader.table.Row;
import io.cairngraph.loader.table.Table;
import io.cairngraph.loader.table.TableSource;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** Joins what a mapping says of a table with the columns that the table has. */
final class MappedTable {
    private static final Pattern POSITION = Pattern.compile("\\$?[1-9]\\d{0,8}");

    private final TableMapping mapping;
    private final Map<String, TableMapping> tables;
    private final List<Table> parts;
    private final LoadOptions options;
    private final List<String> names;
    private final Map<Integer, TableMapping.Listed> listed = new HashMap<>();

    /** The cells that are labels, ends or edges' ids. They are properties only if they are listed. */
    private final Set<Integer> structural = new HashSet<>();

    MappedTable(TableMapping mapping, Map<String, TableMapping> tables, List<Table> parts, LoadOptions options) {
        this.mapping = mapping;
        this.tables = tables;
        this.parts = parts;
        this.options = options;
        this.names = parts.get(0).columns();
        for (TableMapping.Listed column : mapping.columns()) {
            if (listed.put(cell(column.column()), column) != null) {
                throw column.column().error("is a column that is listed already");
            }
        }
    }

    Source source() {
        TableMapping.Vertices vertices = mapping.vertices();
        Layout vertex = vertices == null ? null : vertexLayout(vertices);
        List<Layout> layouts = new ArrayList<>();
        Set<Integer> ofEdges = new HashSet<>();
        for (TableMapping.Edges edges : mapping.edges()) {
            layouts.add(edgeLayout(edges, vertex));
            ofEdges.addAll(cells(edges.part().get("properties")));
        }
        List<Integer> rest = IntStream.range(0, names.size())
                .filter(cell -> listed.containsKey(cell)
                        || !structural.contains(cell)
                        || (vertex != null
                                && vertex.id != null
                                && vertex.id.cells().contains(cell)))
                .filter(cell -> !ofEdges.contains(cell))
                .boxed()
                .toList();
        Set<Integer> used = new HashSet<>(structural);
        for (int i = 0; i < layouts.size(); i++) {
            Part chosen = mapping.edges().get(i).part().get("properties");
            used.addAll(addProperties(layouts.get(i), chosen.isGiven() || vertex != null ? cells(chosen) : rest));
        }
        if (vertex != null) {
            used.addAll(addProperties(vertex, rest));
            used.addAll(vertex.id == null ? List.of() : vertex.id.cells());
            layouts.add(0, vertex);
        }
        List<String> unused = IntStream.range(0, names.size())
                .filter(cell -> !used.contains(cell))
                .mapToObj(this::nameOf)
                .toList();
        if (!unused.isEmpty()) {
            layouts.get(0).remarks.add("has columns that were left out: " + String.join(", ", unused));
        }
        NullWords nulls = new NullWords();
        for (int cell = 0; cell < names.size(); cell++) {
            TableMapping.Listed column = listed.get(cell);
            nulls.add(cell, column != null && column.nulls() != null ? column.nulls() : mapping.nulls());
            nulls.add(cell, options.nulls());
        }
        return new TableSource(inOneOrder(vertex), layouts, nulls, options);
    }

    /** A row that is skipped is known by its number when the edges are read, and a database's rows have no order. */
    private List<Table> inOneOrder(@Nullable Layout vertex) {
        boolean maySkip =
                options.is(LoadOption.SKIP_BAD_ROWS) || options.get(LoadOption.ON_EXISTING) == OnExisting.SKIP;
        return maySkip
                        && vertex != null
                        && vertex.id != null
                        && !mapping.edges().isEmpty()
                        && parts.get(0) instanceof JdbcTable table
                ? List.of(table.orderedBy(vertex.id.cells()))
                : parts;
    }

    private Layout layout(String label, Part labelColumn) {
        Layout layout = new Layout(names);
        layout.hasHeader = names.stream().anyMatch(name -> !name.isEmpty());
        layout.fallbackLabel = label;
        layout.missingEnds = Source.MissingEnds.LEFT_TO_SOURCE;
        layout.keepsEmptyText = !parts.get(0).isText();
        if (labelColumn.isGiven()) {
            layout.labelCells.add(cell(labelColumn));
            structural.addAll(layout.labelCells);
        }
        return layout;
    }

    private Layout vertexLayout(TableMapping.Vertices vertices) {
        Layout layout = layout(vertices.label(), vertices.labelColumn());
        layout.id = id(vertices.id(), vertices.prefix());
        layout.idRequired = true;
        return layout;
    }

    private Layout edgeLayout(TableMapping.Edges edges, @Nullable Layout vertex) {
        Layout layout = layout(edges.label(), edges.part().get("labelColumn"));
        Column.Id own = vertex == null ? null : vertex.id;
        layout.fromOwnVertex = edges.from() == null;
        layout.toOwnVertex = edges.to() == null;
        layout.from = edges.from() == null ? own : end(edges.from());
        layout.to = edges.to() == null ? own : end(edges.to());
        layout.fromTable = edges.from() == null ? null : endTable(edges.from(), edges.missing());
        layout.toTable = edges.to() == null ? null : endTable(edges.to(), edges.missing());
        layout.skipsMissingEnds = edges.missing() == TableMapping.Missing.SKIP;
        layout.id = id(edges.part().get("id"), mapping.name() + ":" + edges.label() + ":");
        layout.idRequired = true;
        if (layout.id != null) {
            structural.addAll(layout.id.cells());
        }
        if (vertex != null || mapping.edges().size() > 1) {
            // An empty foreign key says that the row has no such edge.
            layout.takes = row -> (layout.fromOwnVertex || isThere(layout.from, row))
                    && (layout.toOwnVertex || isThere(layout.to, row));
        }
        return layout;
    }

    private static boolean isThere(Column.@Nullable Id end, Row row) {
        return end != null && !end.isMissing(row);
    }

    private TableMapping.Vertices verticesAt(TableMapping.End end) {
        TableMapping table = tables.get(end.table().text());
        if (table == null || table.vertices() == null) {
            throw end.table()
                    .error("is " + TextType.quote(end.table().text())
                            + ", but must be one of the tables with a vertex: "
                            + tables.values().stream()
                                    .filter(each -> each.vertices() != null)
                                    .map(TableMapping::name)
                                    .collect(Collectors.joining(", ")));
        }
        int columns = table.vertices().id().items().size();
        if (table.hasRows() && columns != end.column().items().size()) {
            throw end.column()
                    .error("must name as many columns as the id of " + table.name() + " has, which is " + columns);
        }
        return table.vertices();
    }

    private Column.Id end(TableMapping.End end) {
        Column.Id id = Objects.requireNonNull(id(end.column(), verticesAt(end).prefix()));
        structural.addAll(id.cells());
        return id;
    }

    private Layout.End endTable(TableMapping.End end, TableMapping.Missing missing) {
        String table = end.table().text();
        boolean creates = missing == TableMapping.Missing.CREATE
                || (missing == TableMapping.Missing.DEFAULT
                        && (options.is(LoadOption.CREATE_MISSING_VERTICES)
                                || !Objects.requireNonNull(tables.get(table)).hasRows()));
        return new Layout.End(table, creates ? verticesAt(end).label() : null);
    }

    /** A column of whole numbers gives one id for 7, 007 and 7.0. */
    private Column.@Nullable Id id(Part columns, String prefix) {
        List<Integer> cells = cells(columns);
        List<IdType> types = new ArrayList<>();
        for (int cell : cells) {
            TextType type = formatOf(cell).type();
            types.add(type != null && type.isWhole() ? IdType.LONG : type == TextType.UUID ? IdType.UUID : IdType.AUTO);
        }
        return cells.isEmpty() ? null : new Column.Id(cells, types, prefix);
    }

    private ColumnFormat formatOf(int cell) {
        TableMapping.Listed column = listed.get(cell);
        return column == null || column.format() == null ? ColumnFormat.UNTYPED : column.format();
    }

    /** Returns the cells that it took. */
    private List<Integer> addProperties(Layout layout, List<Integer> cells) {
        List<Integer> taken = new ArrayList<>();
        Set<String> keys = new HashSet<>();
        for (int cell : cells) {
            TableMapping.Listed column = listed.get(cell);
            String key = column != null && column.key() != null ? column.key() : names.get(cell);
            if (column != null ? column.format() == null : key.isEmpty()) {
                continue;
            }
            if (key.isEmpty() || !keys.add(key)) {
                throw mapping.part()
                        .get("columns")
                        .error("must give the column $" + (cell + 1) + " a name"
                                + (key.isEmpty() ? "" : " other than " + TextType.quote(key)) + ", or drop it");
            }
            if (layout.holdsEdges() && formatOf(cell).several()) {
                throw mapping.part()
                        .get("columns")
                        .get(key)
                        .error("has several values, but an edge's property has one. Read it as: list");
            }
            formatOf(cell).addTo(layout, cell, key, options.zone());
            taken.add(cell);
        }
        return taken;
    }

    private String nameOf(int cell) {
        return names.get(cell).isEmpty() ? "$" + (cell + 1) : names.get(cell);
    }

    private List<Integer> cells(Part columns) {
        return columns.items().stream().map(this::cell).toList();
    }

    private int cell(Part column) {
        String name = column.text();
        int named = name.startsWith("$") && POSITION.matcher(name).matches() ? -1 : names.indexOf(name);
        if (named >= 0 && named != names.lastIndexOf(name)) {
            throw column.error("names " + TextType.quote(name) + ", which " + parts.get(0)
                    + " has twice. Choose by position: $" + (named + 1) + " or $" + (names.lastIndexOf(name) + 1));
        }
        int cell = named < 0 && POSITION.matcher(name).matches()
                ? Integer.parseInt(StringUtils.removeStart(name, "$")) - 1
                : named;
        if (cell < 0 || cell >= names.size()) {
            throw column.error("names " + TextType.quote(name) + ", but the columns of " + parts.get(0) + " are "
                    + StringUtils.abbreviate(
                            IntStream.range(0, names.size())
                                    .mapToObj(this::nameOf)
                                    .collect(Collectors.joining(", ")),
                            1000));
        }
        return cell;
    }
}
