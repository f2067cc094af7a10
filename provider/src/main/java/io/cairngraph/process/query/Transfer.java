package io.cairngraph.process.query;

import java.util.List;

/** Carries rows across an operator that holds them back: from the slots before it into new ones after it. */
final class Transfer {
    /** A row that is kept for later. */
    static class Row {
        final Slot[] slots;
        final long bulk;

        Row(Transfer transfer) {
            this.slots = new Slot[transfer.from.length];
            for (int i = 0; i < slots.length; i++) {
                slots[i] = transfer.from[i].copy();
            }
            this.bulk = transfer.fromBulk.value;
        }

        /** A rough size, with what its slots refer to. */
        long bytes() {
            long bytes = 64;
            for (Slot slot : slots) {
                bytes += Slot.BYTES + slot.row.length + Sizes.of(slot.value);
            }
            return bytes;
        }
    }

    final Slot[] from;
    final Slot[] to;
    final Bulk fromBulk;
    final Bulk toBulk = new Bulk();

    Transfer(List<Slot> slots, Bulk bulk) {
        this.from = slots.toArray(Slot[]::new);
        this.to = new Slot[from.length];
        for (int i = 0; i < from.length; i++) {
            to[i] = new Slot(from[i].kind);
        }
        this.fromBulk = bulk;
    }

    /** The slot that takes over from one before the operator; the same one if it is not carried. */
    Slot successorOf(Slot slot) {
        for (int i = 0; i < from.length; i++) {
            if (from[i] == slot) {
                return to[i];
            }
        }
        return slot;
    }

    void pass() {
        for (int i = 0; i < from.length; i++) {
            to[i].copyFrom(from[i]);
        }
    }

    void restore(Row row) {
        for (int i = 0; i < to.length; i++) {
            to[i].copyFrom(row.slots[i]);
        }
        toBulk.value = row.bulk;
    }
}
