package io.cairngraph.loader.parquet;

import io.cairngraph.engine.bulk.Value;
import io.cairngraph.loader.graphson.TypedValues;
import io.cairngraph.loader.input.IdType;
import io.cairngraph.loader.input.Json;
import io.cairngraph.loader.input.LoadOption;
import io.cairngraph.loader.table.Column;
import io.cairngraph.loader.table.Layout;
import io.cairngraph.loader.table.Row;
import java.util.List;
import java.util.Map;
import org.apache.tinkerpop.gremlin.structure.VertexProperty.Cardinality;

/** The columns of an export, and the file's metadata that says what Parquet's own types cannot. */
final class ExportedColumns {
    static final String ID = "~id";
    static final String LABEL = "~label";
    static final String FROM = "~from";
    static final String TO = "~to";

    /** Each comes before a column's name. */
    static final String KEY = "cairn.key.";

    static final String SEVERAL = "cairn.several.";
    static final String GRAPHSON = "cairn.graphson.";
    static final String ID_TYPE = "cairn.id-type.";

    private ExportedColumns() {}

    static Layout layout(List<String> columns, Map<String, String> metadata) {
        Layout layout = new Layout(columns);
        for (int cell = 0; cell < columns.size(); cell++) {
            String name = columns.get(cell);
            Column.Id id = new Column.Id(
                            cell, LoadOption.choose(IdType.class, metadata.getOrDefault(ID_TYPE + name, "auto")))
                    .allowingEmptyText();
            switch (name) {
                case ID -> layout.id = id;
                case FROM -> layout.from = id;
                case TO -> layout.to = id;
                case LABEL -> layout.labelCells.add(cell);
                default ->
                    layout.properties.add(new Stored(
                            cell,
                            metadata.getOrDefault(KEY + name, name),
                            metadata.containsKey(SEVERAL + name),
                            metadata.containsKey(GRAPHSON + name)));
            }
        }
        if ((layout.from == null) != (layout.to == null)) {
            throw new IllegalArgumentException("an edge needs both " + FROM + " and " + TO);
        }
        return layout;
    }

    private record Stored(int cell, String key, boolean several, boolean graphson) implements Column.Property {
        @Override
        public void read(Row row, List<Value> values) {
            if (!row.isEmpty(cell) || row.isQuoted(cell)) {
                for (Object item : several ? Json.array(row.value(cell)) : List.of(row.value(cell))) {
                    if (item != null) {
                        values.add(new Value(
                                key,
                                graphson ? TypedValues.EXACT.parse(item.toString()) : item,
                                Cardinality.list,
                                Map.of()));
                    }
                }
            }
        }
    }
}
