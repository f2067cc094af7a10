package io.cairngraph.process.row;

import java.util.Collection;
import java.util.List;
import java.util.Map;

/**
 * Options of a traversal that let tests reach every plan on a small graph. None changes an answer.
 *
 * @param rewritesOff the names of rewrites to leave out
 * @param grain the size from which on every path for large inputs is taken, or 0 for the usual ones
 * @param joinOrder which of a pattern's orders to take, or -1 for the cheapest
 */
public record Tuning(Collection<?> rewritesOff, int grain, int joinOrder) {
    public static final Tuning USUAL = new Tuning(List.of(), 0, -1);

    public static Tuning of(Map<String, Object> options) {
        return new Tuning(
                options.get("cairn.rewrites.off") instanceof Collection<?> names ? names : List.of(),
                options.get("cairn.grain") instanceof Number grain ? Math.max(0, grain.intValue()) : 0,
                options.get("cairn.joinOrder") instanceof Number order ? Math.max(-1, order.intValue()) : -1);
    }

    public boolean isLarge(long size, int usually) {
        return size >= threshold(usually);
    }

    public int threshold(int usually) {
        return grain > 0 ? grain : usually;
    }
}
