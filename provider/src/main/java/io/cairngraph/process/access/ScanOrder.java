package io.cairngraph.process.access;

import io.cairngraph.catalog.ElementKind;
import io.cairngraph.catalog.Label;
import io.cairngraph.codec.EdgeKey;
import io.cairngraph.codec.Keys;
import io.cairngraph.engine.tx.VertexScan;
import io.cairngraph.engine.tx.WriteBuffer;
import io.cairngraph.process.row.Run;
import io.cairngraph.process.row.Slot;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;

/** The order in which a scan gives elements, so that what was found by an index or an id can come in the same. */
final class ScanOrder {
    private ScanOrder() {}

    static Comparator<Slot> of(Run run, Slot.Kind kind) {
        List<Label> labels = run.catalog.labels(kind == Slot.Kind.VERTEX ? ElementKind.VERTEX : ElementKind.EDGE);
        if (kind == Slot.Kind.VERTEX) {
            return Comparator.<Slot>comparingInt(slot -> labels.indexOf(run.transaction.labelOf(slot.vertex)))
                    .thenComparing(slot -> slot.vertex, ofVertices(run, labels));
        }
        Comparator<EdgeKey> withinLabel = ofEdges(run);
        return Comparator.<Slot>comparingInt(slot -> labels.indexOf(run.catalog.label(slot.type)))
                .thenComparing(Slot::edgeKey, withinLabel);
    }

    /** Whether a scan gives each label's vertices as their ordinals ascend, which it does until ordinals are reused. */
    static boolean followsOrdinals(Run run) {
        return run.catalog.ids().followOrdinals();
    }

    /** Of the ordinals of some labels, within each. */
    static Comparator<Integer> ofVertices(Run run, List<Label> labels) {
        if (followsOrdinals(run)) {
            return Comparator.naturalOrder();
        }
        TreeMap<Integer, Integer> places = new TreeMap<>(Map.of(Integer.MIN_VALUE, -1));
        VertexScan.rangesOf(run.catalog, labels).forEach(range -> places.put(range.from(), places.size()));
        return Comparator.<Integer>comparingInt(vertex ->
                        Objects.requireNonNull(places.floorEntry(vertex)).getValue())
                .thenComparing(Comparator.naturalOrder());
    }

    /** Within one label. The transaction's own come last, as they were added. */
    static Comparator<EdgeKey> ofEdges(Run run) {
        WriteBuffer writes = run.transaction.buffer();
        Keys keys = run.catalog.keys();
        return Comparator.<EdgeKey>comparingLong(edge ->
                        writes != null && run.transaction.storedEdge(edge) == null ? edge.rank() : Long.MIN_VALUE)
                .thenComparingInt(edge -> keys.partitionOf(edge.source()))
                .thenComparingInt(EdgeKey::source)
                .thenComparingLong(EdgeKey::rank);
    }
}
