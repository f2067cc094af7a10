package io.cairngraph.catalog;

import org.jspecify.annotations.Nullable;

/**
 * A run of extents that belongs to one label, or is free.
 *
 * @param first the first extent
 * @param end the extent after the last
 * @param label null for a free run
 * @param idOffset what an ordinal's generated id is greater by
 * @param serial orders the changes to the extents. It is 0 until one was freed, and the parts of a lease keep theirs
 */
public record Lease(int first, int end, @Nullable Label label, long idOffset, long serial) {
    Lease cut(int newFirst, int newEnd) {
        return new Lease(newFirst, newEnd, label, idOffset, serial);
    }

    Ordinals.Range ordinals() {
        return new Ordinals.Range(first << Ordinals.EXTENT_BITS, end << Ordinals.EXTENT_BITS);
    }

    long firstId() {
        return idOffset + ((long) first << Ordinals.EXTENT_BITS);
    }
}
