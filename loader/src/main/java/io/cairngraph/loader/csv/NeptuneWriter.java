package io.cairngraph.loader.csv;

import de.siegmar.fastcsv.writer.CsvWriter;
import de.siegmar.fastcsv.writer.LineDelimiter;
import de.siegmar.fastcsv.writer.QuoteStrategy;
import io.cairngraph.codec.ValueType;
import io.cairngraph.loader.graphson.ValueWriter;
import io.cairngraph.loader.input.IdType;
import io.cairngraph.loader.input.TextType;
import io.cairngraph.loader.input.Times;
import io.cairngraph.loader.output.FormatWriter;
import io.cairngraph.loader.output.Losses;
import io.cairngraph.loader.output.Output;
import java.io.IOException;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.apache.commons.lang3.StringUtils;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.GraphTraversalSource;
import org.apache.tinkerpop.gremlin.structure.Edge;
import org.apache.tinkerpop.gremlin.structure.Element;
import org.apache.tinkerpop.gremlin.structure.Graph;
import org.apache.tinkerpop.gremlin.structure.Vertex;
import org.jspecify.annotations.Nullable;

/** Writes Neptune's Gremlin CSV: a file for each label and type of id. */
public final class NeptuneWriter implements FormatWriter {
    private static final Map<Class<?>, String> TYPE_NAMES = Map.of(
            String.class, "String",
            Boolean.class, "Bool",
            Byte.class, "Byte",
            Short.class, "Short",
            Integer.class, "Int",
            Long.class, "Long",
            Float.class, "Float",
            Double.class, "Double",
            OffsetDateTime.class, "Date");

    /** An empty cell has no value, spaces around a bare one are dropped, and a load takes the delimiter from the header. */
    private static final QuoteStrategy QUOTING = new QuoteStrategy() {
        @Override
        public boolean quoteEmpty(int line, int cell) {
            return true;
        }

        @Override
        public boolean quoteValue(int line, int cell, String value) {
            return value.charAt(0) <= ' '
                    || value.charAt(value.length() - 1) <= ' '
                    || (line == 1 && StringUtils.containsAny(value, ";|\t"));
        }
    };

    private record FileKey(boolean edges, String label, IdType idType) {}

    private record ColumnKey(String key, String type) {}

    /** The columns of one file, numbered from 0, and the keys that have several values somewhere. */
    private record Shape(Map<ColumnKey, Integer> columns, Set<String> repeated) {}

    private final Losses losses;
    private final ValueWriter json;
    private final Map<FileKey, Shape> files = new LinkedHashMap<>();

    public NeptuneWriter(Losses losses) {
        this.losses = losses;
        // Such a value is reported as becoming text; how that text is typed no longer matters.
        this.json = new ValueWriter(new Losses());
    }

    @Override
    public void survey(Graph graph) {
        graph.vertices().forEachRemaining(this::survey);
        graph.edges().forEachRemaining(this::survey);
        if (files.isEmpty()) {
            files.put(new FileKey(false, Vertex.DEFAULT_LABEL, IdType.STRING), new Shape(Map.of(), Set.of()));
        }
    }

    private void survey(Element element) {
        losses.surveyFlat(element);
        Shape shape =
                files.computeIfAbsent(fileOf(element), unused -> new Shape(new LinkedHashMap<>(), new HashSet<>()));
        Map<String, Set<Object>> seen = new HashMap<>();
        Map<String, Integer> lastColumns = new HashMap<>();
        element.properties().forEachRemaining(property -> {
            String key = property.key();
            Object held = held(property.value());
            if (held.getClass() != property.value().getClass()) {
                losses.changed(
                        key,
                        ValueType.of(property.value()).javaClass().getSimpleName() + " values are written as "
                                + (held instanceof String ? "text" : "dates"));
            } else if (held instanceof String text && StringUtils.startsWithAny(text, "=", "+", "-", "@")) {
                losses.changed(key, "text is written as it is, although a spreadsheet would take it for a formula");
            }
            int next = shape.columns().size();
            int column = shape.columns().computeIfAbsent(new ColumnKey(key, typeName(held)), unused -> next);
            if (lastColumns.merge(key, column, Math::max) > column) {
                losses.changed(key, "values of several types change their order, since each type has its own column");
            }
            Set<Object> values = seen.computeIfAbsent(key, unused -> new HashSet<>());
            if (!values.isEmpty()) {
                shape.repeated().add(key);
            }
            if (!values.add(held)) {
                losses.lost(key, "repeats of one value in a list");
            }
        });
    }

    private static FileKey fileOf(Element element) {
        return new FileKey(element instanceof Edge, element.label(), IdType.of(element.id()));
    }

    /** The value in a class that Neptune has. */
    private Object held(Object value) {
        Object normalized = Times.normalized(value, ZoneOffset.UTC);
        if (TYPE_NAMES.containsKey(normalized.getClass())) {
            return normalized;
        }
        boolean printable = TextType.ofClass(value.getClass()) != null;
        return printable ? value.toString() : json.toText("", value);
    }

    private static String typeName(Object held) {
        return Objects.requireNonNull(TYPE_NAMES.get(held.getClass()));
    }

    @Override
    public void write(Graph graph, Output output) throws IOException {
        GraphTraversalSource g = graph.traversal();
        for (Map.Entry<FileKey, Shape> entry : files.entrySet()) {
            FileKey file = entry.getKey();
            Iterator<? extends Element> elements =
                    file.edges() ? g.E().hasLabel(file.label()) : g.V().hasLabel(file.label());
            try (CsvWriter csv = CsvWriter.builder()
                    .quoteStrategy(QUOTING)
                    .lineDelimiter(LineDelimiter.LF)
                    .build(output.file(file.edges(), file.label(), NeptuneHeader.nameSuffix(file.idType()) + ".csv"))) {
                csv.writeRecord(header(file, entry.getValue()));
                elements.forEachRemaining(element -> {
                    if (IdType.of(element.id()) == file.idType()) {
                        writeRows(csv, element, entry.getValue());
                    }
                });
            }
        }
    }

    private List<String> header(FileKey file, Shape shape) {
        List<String> header =
                new ArrayList<>(file.edges() ? List.of("~id", "~label", "~from", "~to") : List.of("~id", "~label"));
        for (ColumnKey column : shape.columns().keySet()) {
            String key = column.key();
            if (key.endsWith("\\") || !key.equals(key.trim())) {
                losses.lost(key, "the spaces or backslash at the ends of a key");
            } else if (StringUtils.containsAny(key, " ,\r\n")) {
                losses.changed(key, "the key is written as it is, although Neptune allows no space or comma in one");
            }
            String name = StringUtils.stripEnd(key.trim(), "\\").replace(":", "\\:");
            String cardinality = shape.repeated().contains(key) ? "[]" : file.edges() ? "" : "(single)";
            header.add(name + ":" + column.type() + cardinality);
        }
        return header;
    }

    /** One row, and a further one after each item that ends in a backslash, which would escape the next delimiter. */
    private void writeRows(CsvWriter csv, Element element, Shape shape) {
        List<String> start = element instanceof Edge edge
                ? List.of(
                        edge.id().toString(),
                        edge.label(),
                        edge.outVertex().id().toString(),
                        edge.inVertex().id().toString())
                : List.of(element.id().toString(), escaped(element.label()));
        @Nullable StringBuilder[] cells = new StringBuilder[shape.columns().size()];
        element.properties().forEachRemaining(property -> {
            Object held = held(property.value());
            int column = Objects.requireNonNull(shape.columns().get(new ColumnKey(property.key(), typeName(held))));
            String text = held instanceof OffsetDateTime time
                    ? DateTimeFormatter.ISO_OFFSET_DATE_TIME.format(time)
                    : held.toString();
            String item = shape.repeated().contains(property.key()) ? escaped(text) : text;
            StringBuilder cell = cells[column];
            if (cell != null && StringUtils.endsWith(cell, "\\")) {
                writeRow(csv, start, cells);
                Arrays.fill(cells, null);
                cell = null;
            }
            cells[column] =
                    cell == null ? new StringBuilder(item) : cell.append(';').append(item);
        });
        writeRow(csv, start, cells);
    }

    private static void writeRow(CsvWriter csv, List<String> start, @Nullable StringBuilder[] cells) {
        List<@Nullable String> row = new ArrayList<>(start);
        for (StringBuilder cell : cells) {
            row.add(cell == null ? null : cell.toString());
        }
        csv.writeRecord(row);
    }

    private static String escaped(String item) {
        return item.replace(";", "\\;");
    }
}
