package io.cairngraph.loader.parquet;

import io.cairngraph.loader.graphson.ValueWriter;
import io.cairngraph.loader.input.IdType;
import io.cairngraph.loader.input.LoadOption;
import io.cairngraph.loader.input.Times;
import io.cairngraph.loader.output.FormatWriter;
import io.cairngraph.loader.output.Losses;
import io.cairngraph.loader.output.Output;
import java.io.IOException;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.UUID;
import org.apache.parquet.conf.PlainParquetConfiguration;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.example.data.simple.SimpleGroup;
import org.apache.parquet.hadoop.ParquetWriter;
import org.apache.parquet.hadoop.example.ExampleParquetWriter;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.apache.parquet.io.LocalOutputFile;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.Type;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.GraphTraversalSource;
import org.apache.tinkerpop.gremlin.structure.Edge;
import org.apache.tinkerpop.gremlin.structure.Element;
import org.apache.tinkerpop.gremlin.structure.Graph;
import org.apache.tinkerpop.gremlin.structure.Vertex;

/** Writes Parquet: a file for each label and type of id, with a column for each key and type of value. */
public final class ParquetExport implements FormatWriter {
    private static final long ROW_GROUP_BYTES = 32 << 20;

    /** @param ids the types of the element's id and, for an edge, of its ends' */
    private record FileKey(boolean edges, String label, List<IdType> ids) {}

    private record ColumnKey(String key, ColumnType.Kind kind) {}

    /** The columns of one file, and the keys that have several values somewhere. */
    private record Shape(Map<ColumnKey, ColumnType> columns, Set<String> repeated) {}

    private final Losses losses;
    private final ValueWriter json;
    private final Map<FileKey, Shape> files = new LinkedHashMap<>();

    public ParquetExport(Losses losses) {
        this.losses = losses;
        this.json = new ValueWriter(losses);
    }

    @Override
    public void survey(Graph graph) {
        graph.vertices().forEachRemaining(this::survey);
        graph.edges().forEachRemaining(this::survey);
        if (files.isEmpty()) {
            files.put(new FileKey(false, Vertex.DEFAULT_LABEL, List.of(IdType.LONG)), new Shape(Map.of(), Set.of()));
        }
        files.values().forEach(shape -> shape.columns().forEach((column, type) -> type.report(column.key(), losses)));
    }

    private void survey(Element element) {
        losses.surveyFlat(element);
        Shape shape =
                files.computeIfAbsent(fileOf(element), unused -> new Shape(new LinkedHashMap<>(), new HashSet<>()));
        Map<String, ColumnKey> earlier = new HashMap<>();
        element.properties().forEachRemaining(property -> {
            Object held = held(property.value());
            if (held.getClass() != property.value().getClass()) {
                losses.changed(
                        property.key(),
                        property.value().getClass().getSimpleName() + " values are written as timestamps");
            }
            ColumnKey column = new ColumnKey(property.key(), ColumnType.Kind.of(held));
            shape.columns()
                    .computeIfAbsent(column, unused -> new ColumnType(column.kind()))
                    .survey(held);
            ColumnKey before = earlier.put(property.key(), column);
            if (before != null) {
                shape.repeated().add(property.key());
                if (!before.equals(column)) {
                    losses.changed(
                            property.key(),
                            "values of several types may change their order, since each type has its own column");
                }
            }
        });
    }

    private static Object held(Object value) {
        return Times.normalized(value, ZoneOffset.UTC);
    }

    private static List<Object> idsOf(Element element) {
        return element instanceof Edge edge
                ? List.of(edge.id(), edge.outVertex().id(), edge.inVertex().id())
                : List.of(element.id());
    }

    private static FileKey fileOf(Element element) {
        return new FileKey(
                element instanceof Edge,
                element.label(),
                idsOf(element).stream().map(IdType::of).toList());
    }

    @Override
    public void write(Graph graph, Output output) throws IOException {
        GraphTraversalSource g = graph.traversal();
        for (Map.Entry<FileKey, Shape> entry : files.entrySet()) {
            FileKey file = entry.getKey();
            Schema schema = new Schema(file, entry.getValue());
            Iterator<? extends Element> elements =
                    file.edges() ? g.E().hasLabel(file.label()) : g.V().hasLabel(file.label());
            try (ParquetWriter<Group> writer = ExampleParquetWriter.builder(
                            new LocalOutputFile(output.path(file.edges(), file.label(), ".parquet")))
                    .withConf(new PlainParquetConfiguration())
                    .withType(schema.type)
                    .withExtraMetaData(schema.metadata)
                    .withCodecFactory(new Codecs())
                    .withCompressionCodec(CompressionCodecName.SNAPPY)
                    .withRowGroupSize(ROW_GROUP_BYTES)
                    .build()) {
                while (elements.hasNext()) {
                    Element element = elements.next();
                    if (fileOf(element).equals(file)) {
                        writer.write(schema.row(element));
                    }
                }
            }
        }
    }

    /** The fields of one file: the ids, the label, and then the properties. */
    private final class Schema {
        private final Shape shape;
        private final List<ColumnType> ids = new ArrayList<>();
        private final Map<ColumnKey, Integer> positions = new HashMap<>();
        private final Map<String, String> metadata = new HashMap<>();
        private final MessageType type;

        Schema(FileKey file, Shape shape) {
            this.shape = shape;
            List<Type> fields = new ArrayList<>();
            for (IdType id : file.ids()) {
                String name = List.of(ExportedColumns.ID, ExportedColumns.FROM, ExportedColumns.TO)
                        .get(ids.size());
                Class<?> idClass = id == IdType.LONG
                        ? Long.class
                        : id == IdType.INT ? Integer.class : id == IdType.UUID ? UUID.class : String.class;
                ColumnType column = new ColumnType(new ColumnType.Kind(idClass, false));
                ids.add(column);
                fields.add(column.type(name));
                metadata.put(ExportedColumns.ID_TYPE + name, LoadOption.spelling(id));
            }
            fields.add(new ColumnType(new ColumnType.Kind(String.class, false)).type(ExportedColumns.LABEL));
            Set<String> names = new HashSet<>();
            shape.columns().forEach((column, values) -> {
                String name = column.key();
                for (int number = 2; !names.add(name); number++) {
                    name = column.key() + "_" + number;
                }
                boolean several = shape.repeated().contains(column.key());
                positions.put(column, fields.size());
                fields.add(several ? ColumnType.listOf(values.type("element"), name) : values.type(name));
                metadata.put(ExportedColumns.KEY + name, column.key());
                if (several) {
                    metadata.put(ExportedColumns.SEVERAL + name, "true");
                }
                if (column.kind().item() == Object.class) {
                    metadata.put(ExportedColumns.GRAPHSON + name, "true");
                }
            });
            this.type = new MessageType(file.edges() ? "edge" : "vertex", fields);
        }

        Group row(Element element) {
            Group row = new SimpleGroup(type);
            List<Object> values = idsOf(element);
            for (int field = 0; field < values.size(); field++) {
                ids.get(field).write(row, field, values.get(field));
            }
            row.add(ids.size(), element.label());
            element.properties().forEachRemaining(property -> {
                Object held = held(property.value());
                ColumnKey column = new ColumnKey(property.key(), ColumnType.Kind.of(held));
                Object value = column.kind().item() == Object.class ? json.toText(property.key(), held) : held;
                int field = Objects.requireNonNull(positions.get(column));
                ColumnType written = Objects.requireNonNull(shape.columns().get(column));
                if (shape.repeated().contains(property.key())) {
                    Group list = row.getFieldRepetitionCount(field) == 0 ? row.addGroup(field) : row.getGroup(field, 0);
                    written.write(list.addGroup(0), 0, value);
                } else {
                    written.write(row, field, value);
                }
            });
            return row;
        }
    }
}
