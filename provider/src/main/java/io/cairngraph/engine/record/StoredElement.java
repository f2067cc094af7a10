package io.cairngraph.engine.record;

import io.cairngraph.catalog.Ids;
import io.cairngraph.catalog.IndexDefinition;
import io.cairngraph.catalog.Label;
import io.cairngraph.codec.EdgeKey;
import io.cairngraph.codec.Keys;
import io.cairngraph.codec.Occurrence;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One version of a vertex or an edge, for code that treats both alike. */
public sealed interface StoredElement {
    Label label();

    byte[] row();

    /** As {@link VertexRecord#value}. */
    @Nullable
    Object value(int keyId);

    /** The values of all of the user's keys. */
    List<Occurrence> properties();

    Object id(Ids ids);

    List<IndexEntries.Entry> entries(Keys keys, IndexDefinition index);

    record OfVertex(VertexRecord record) implements StoredElement {
        @Override
        public Label label() {
            return record.label();
        }

        @Override
        public byte[] row() {
            return record.row();
        }

        @Override
        public @Nullable Object value(int keyId) {
            return record.value(keyId);
        }

        @Override
        public List<Occurrence> properties() {
            return record.properties();
        }

        @Override
        public Object id(Ids ids) {
            return record.id(ids);
        }

        @Override
        public List<IndexEntries.Entry> entries(Keys keys, IndexDefinition index) {
            return IndexEntries.of(keys, index, record);
        }
    }

    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    record OfEdge(Label label, EdgeKey key, byte[] row) implements StoredElement {
        @Override
        public @Nullable Object value(int keyId) {
            return EdgeRows.value(label, row, keyId);
        }

        @Override
        public List<Occurrence> properties() {
            return EdgeRows.properties(label, row);
        }

        @Override
        public Object id(Ids ids) {
            return EdgeRows.id(ids, label, key, row);
        }

        @Override
        public List<IndexEntries.Entry> entries(Keys keys, IndexDefinition index) {
            return IndexEntries.of(keys, index, key, row);
        }
    }
}
