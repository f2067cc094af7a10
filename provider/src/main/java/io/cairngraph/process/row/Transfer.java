package io.cairngraph.process.row;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Carries rows across an operator that holds them back: from the slots before it into new ones after it. */
public final class Transfer {
    /** A row that is kept for later. Two are equal if TinkerPop would merge their traversers. */
    public static class Row {
        public long bulk;
        private final @Nullable Object[] cells;

        public Row(Transfer transfer) {
            this.bulk = transfer.fromBulk.value;
            this.cells = new Object[transfer.from.length];
            for (int i = 0; i < cells.length; i++) {
                Slot slot = transfer.from[i];
                cells[i] = switch (slot.kind) {
                    case VERTEX -> slot.vertex;
                    case EDGE -> new KeptEdge(slot.copy(), transfer.tellsEndsApart ? slot.origin : -1);
                    case VALUE -> i == transfer.sack && slot.value != null ? new KeptSack(slot.value) : slot.value;
                };
            }
        }

        /** Whether it is equal to no other row. */
        boolean hasSack() {
            return cells[cells.length - 1] instanceof KeptSack;
        }

        /** A rough size, with what it refers to. */
        public long bytes() {
            long bytes = 64;
            for (Object cell : cells) {
                bytes += cell instanceof KeptEdge edge ? 2 * Slot.BYTES + edge.slot.row.length : Sizes.of(cell);
            }
            return bytes;
        }

        @Override
        public final boolean equals(@Nullable Object other) {
            return other instanceof Row row && Arrays.equals(cells, row.cells);
        }

        @Override
        public final int hashCode() {
            int hash = 0;
            for (Object cell : cells) {
                hash = (hash + Objects.hashCode(cell)) * 0x9e3779b9;
            }
            return hash;
        }
    }

    private record KeptEdge(Slot slot, int origin) {
        @Override
        public boolean equals(@Nullable Object other) {
            return other instanceof KeptEdge edge && slot.rank == edge.slot.rank && origin == edge.origin;
        }

        @Override
        public int hashCode() {
            return Long.hashCode(slot.rank);
        }
    }

    /** Equal to no other, so that its row merges with none. */
    private static final class KeptSack {
        final Object value;

        KeptSack(Object value) {
            this.value = value;
        }
    }

    /** The present object first. */
    public final Slot[] from;

    public final Slot[] to;
    public final Bulk fromBulk;
    public final Bulk toBulk = new Bulk();

    /** False if the rows started with a sack that nothing reads any more. TinkerPop never merges rows that have one. */
    public final boolean mayMerge;

    private final boolean tellsEndsApart;

    /** The position of the sack, which some rows may lack, or -1. */
    private final int sack;

    /** For every slot that belongs to a row. It must be made before the operator, since it may append one. */
    public Transfer(Layout layout) {
        List<Slot> slots = new ArrayList<>(2);
        Slot trail = layout.trail();
        slots.add(layout.current);
        for (Layout.Binding binding : layout.bindings) {
            if (!binding.fromOutside() && !slots.contains(binding.slot())) {
                slots.add(binding.slot());
            }
        }
        if (trail != null) {
            slots.add(trail);
        }
        if (layout.sack != null) {
            slots.add(layout.sack);
        }
        this.from = slots.toArray(Slot[]::new);
        this.to = new Slot[from.length];
        for (int i = 0; i < from.length; i++) {
            to[i] = new Slot(from[i].kind);
        }
        this.fromBulk = layout.bulk;
        this.mayMerge = layout.sack != null || layout.run.initialSack == null || layout.run.initialSack.value == null;
        this.sack = layout.sack != null ? from.length - 1 : -1;
        this.tellsEndsApart = layout.run.history == Layout.History.WHOLE;
    }

    /** Makes a layout that of the rows which an operator restores. */
    public void cross(Layout layout, Operator next) {
        Slot trail = layout.trail();
        layout.operator = next;
        layout.current = to[0];
        layout.bulk = toBulk;
        layout.setTrail(trail == null ? null : successorOf(trail));
        layout.sack = layout.sack == null ? null : successorOf(layout.sack);
        if (!layout.bindings.isEmpty()) {
            layout.bindings = new ArrayList<>(layout.bindings);
            layout.bindings.replaceAll(each ->
                    each.fromOutside() ? each : new Layout.Binding(each.name(), successorOf(each.slot()), false));
        }
    }

    private Slot successorOf(Slot slot) {
        return to[Arrays.asList(from).indexOf(slot)];
    }

    /** Whether all but the present object are as they were at the last {@link #pass}. */
    public boolean restIsUnchanged() {
        for (int i = 1; i < from.length; i++) {
            if (!from[i].holdsSameAs(to[i])) {
                return false;
            }
        }
        return true;
    }

    public void pass() {
        for (int i = 0; i < from.length; i++) {
            to[i].copyFrom(from[i]);
        }
    }

    public void restore(Row row) {
        for (int i = 0; i < to.length; i++) {
            Object cell = row.cells[i];
            switch (to[i].kind) {
                case VERTEX -> to[i].vertex = (Integer) Objects.requireNonNull(cell);
                case EDGE -> to[i].copyFrom(((KeptEdge) Objects.requireNonNull(cell)).slot);
                case VALUE -> to[i].value = cell instanceof KeptSack sack ? sack.value : cell;
            }
        }
        toBulk.value = row.bulk;
    }
}
