package io.cairngraph.process.algorithm;

import com.carrotsearch.hppc.sorting.IndirectComparator;
import com.carrotsearch.hppc.sorting.IndirectSort;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.temporal.Temporal;
import java.util.Date;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * That the edges of a path must follow each other in time.
 *
 * @param strict whether two may not have the same time
 * @param backwards whether the path goes against its edges, and so into the past
 */
record TimeOrder(String key, boolean strict, boolean backwards) {
    /**
     * The time of the reader's present edge, in a class that compares with all of its kind.
     *
     * @param sample the time of another edge
     */
    @SuppressWarnings("JavaUtilDate") // One of the stored types.
    Object timeOf(EdgeReader reader, @Nullable Object sample) {
        Object value = reader.value(key);
        Object time = value;
        if (value instanceof Number number) {
            time = Double.isFinite(number.doubleValue()) ? new BigDecimal(number.toString()) : null;
        } else if (value instanceof OffsetDateTime moment) {
            time = moment.toInstant();
        } else if (value instanceof Date date) {
            time = Instant.ofEpochMilli(date.getTime());
        }
        boolean usable = time instanceof BigDecimal
                || time instanceof String
                || (time instanceof Temporal && time instanceof Comparable);
        if (time == null || !usable || (sample != null && sample.getClass() != time.getClass())) {
            throw new IllegalArgumentException("The time " + key + " of the edge " + reader.edge()
                    + (value == null
                            ? " is missing. Set it, or leave such edges out with edgeLabels or edgeFilter."
                            : " must be a finite number, a date or a string, as on the other edges, but is " + value
                                    + "."));
        }
        return time;
    }

    /** Numbers from 0 that rise along a path, and are equal for equal times. */
    @SuppressWarnings("unchecked") // All are of one comparable class.
    int[] ranks(List<Object> times) {
        IndirectComparator rising = (one, other) -> backwards
                ? ((Comparable<Object>) times.get(other)).compareTo(times.get(one))
                : ((Comparable<Object>) times.get(one)).compareTo(times.get(other));
        int[] sorted = IndirectSort.mergesort(0, times.size(), rising);
        int[] ranks = new int[sorted.length];
        for (int i = 1; i < sorted.length; i++) {
            ranks[sorted[i]] = ranks[sorted[i - 1]] + (rising.compare(sorted[i - 1], sorted[i]) < 0 ? 1 : 0);
        }
        return ranks;
    }
}
