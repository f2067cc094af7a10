package io.cairngraph.engine.bulk;

import io.cairngraph.codec.EdgeKey;
import java.util.concurrent.atomic.AtomicReferenceArray;

/**
 * Remembers, by edge type, the sources whose marker a load has written, so that it is not sorted once for each edge. Threads
 * share it without locks: a mark that is lost, or is beyond the limits, only means that a marker is written again.
 */
final class SourceMarks {
    private static final int TYPE_SLOTS = 16;
    private static final int MOST_SOURCES = 1 << 24;

    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    private record Marks(int type, long[] bits) {}

    private final AtomicReferenceArray<Marks> slots = new AtomicReferenceArray<>(TYPE_SLOTS);

    boolean has(EdgeKey edge) {
        Marks marks = slots.get(edge.type() % TYPE_SLOTS);
        return marks != null
                && marks.type() == edge.type()
                && edge.source() < MOST_SOURCES
                && (marks.bits()[edge.source() / Long.SIZE] & 1L << edge.source()) != 0;
    }

    void add(EdgeKey edge) {
        Marks marks = slots.get(edge.type() % TYPE_SLOTS);
        if (marks == null) {
            marks = new Marks(edge.type(), new long[MOST_SOURCES / Long.SIZE]);
            slots.set(edge.type() % TYPE_SLOTS, marks);
        }
        if (marks.type() == edge.type() && edge.source() < MOST_SOURCES) {
            marks.bits()[edge.source() / Long.SIZE] |= 1L << edge.source();
        }
    }
}
