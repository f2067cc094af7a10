package io.cairngraph.process.pattern;

import io.cairngraph.process.logical.Pattern;
import io.cairngraph.process.row.Slot;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** The elements of one match, for what takes a row at a time, and what else the steps of one thread share. */
final class Match {
    final Slot[] slots;

    /** The values that are compared. Steps name them by their positions. */
    final List<Pattern.Operand> operands;

    /** Those that its steps read. */
    final List<Neighbours> lists;

    Match(Pattern pattern, List<Neighbours> lists) {
        this.lists = lists;
        this.slots = new Slot[pattern.variables().size()];
        Arrays.setAll(
                slots,
                i -> new Slot(
                        pattern.variables().get(i).origin() == Pattern.Origin.EDGE
                                ? Slot.Kind.EDGE
                                : Slot.Kind.VERTEX));
        Set<Pattern.Operand> compared = new LinkedHashSet<>();
        for (Pattern.Constraint each : pattern.constraints()) {
            if (each instanceof Pattern.Comparison both) {
                Collections.addAll(compared, both.left(), both.right());
            }
        }
        this.operands = List.copyOf(compared);
    }

    /** Puts some variables of a row into their slots. */
    void load(Batch rows, int row, long variables) {
        for (long rest = variables; rest != 0; rest &= rest - 1) {
            int variable = Long.numberOfTrailingZeros(rest);
            Slot slot = slots[variable];
            if (slot.kind == Slot.Kind.EDGE) {
                slot.copyFrom(rows.edges(variable)[row]);
            } else {
                slot.vertex = rows.vertices(variable)[row];
            }
        }
    }
}
