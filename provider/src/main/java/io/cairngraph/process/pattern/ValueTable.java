package io.cairngraph.process.pattern;

import com.carrotsearch.hppc.IntArrayList;
import io.cairngraph.process.cost.Condition;
import io.cairngraph.process.expr.Comparisons;
import io.cairngraph.process.expr.Reads;
import io.cairngraph.process.logical.Pattern;
import io.cairngraph.process.row.Run;
import io.cairngraph.process.row.Slot;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import java.util.function.Supplier;
import org.apache.tinkerpop.gremlin.process.traversal.P;
import org.jspecify.annotations.Nullable;

/**
 * The vertices of a variable by their values of one key, for a join on equal properties. A few values are looked up in an
 * index, if there is one; for more, all vertices are hashed. It may give too many, since the join compares again.
 */
final class ValueTable {
    /** Testing and hashing so many vertices costs about as much as a look into an index, or as one of its entries. */
    private static final int VERTICES_TO_A_LOOKUP = 50;

    private static final int VERTICES_TO_AN_ENTRY = 8;

    private static final int[] NONE = {};

    private final Pattern.Variable variable;
    private final String key;
    private final Function<Run, int[]> all;
    /** The most entries that one of the expected looks may read. */
    private final long share;

    /** What the index may still cost, in vertices. */
    private final AtomicLong credit;

    private volatile @Nullable Map<Object, int[]> buckets;
    private boolean onlyWholeNumbers = true;

    ValueTable(Pattern.Variable variable, String key, double size, double looks, Function<Run, int[]> all) {
        this.variable = variable;
        this.key = key;
        this.all = all;
        this.share = 1 + (long) (4 * size / VERTICES_TO_AN_ENTRY / Math.max(4, looks));
        this.credit = new AtomicLong((long) size);
    }

    /** In the order of a scan. */
    int[] candidates(Run run, Object value) {
        Map<Object, int[]> table = buckets;
        long left = table == null ? credit.addAndGet(-VERTICES_TO_A_LOOKUP) : 0;
        if (left > 0) {
            Domain found = Domain.byIndex(run, variable.tests(), List.of(new Condition.Has(key, P.eq(value))), share);
            credit.addAndGet(found == null ? -left : -(long) VERTICES_TO_AN_ENTRY * found.entries);
            if (found != null) {
                return found.vertices;
            }
        }
        table = table != null ? table : hashAll(run);
        return onlyWholeNumbers && value instanceof Number && !Comparisons.isWhole(value)
                ? all.apply(run)
                : table.getOrDefault(bucketOf(value), NONE);
    }

    private synchronized Map<Object, int[]> hashAll(Run run) {
        Map<Object, int[]> known = buckets;
        if (known != null) {
            return known;
        }
        int[] vertices = all.apply(run);
        run.new Holding().reach(96L * vertices.length);
        Slot slot = new Slot(Slot.Kind.VERTEX);
        Supplier<@Nullable Object> read = Reads.held(run, slot, key);
        @Nullable Object[] values = new Object[vertices.length];
        for (int i = 0; i < vertices.length; i++) {
            run.tick();
            slot.vertex = vertices[i];
            values[i] = read.get();
            onlyWholeNumbers &= !(values[i] instanceof Number) || Comparisons.isWhole(values[i]);
        }
        Map<Object, IntArrayList> lists = new HashMap<>();
        for (int i = 0; i < vertices.length; i++) {
            Object value = values[i];
            if (value != null) {
                lists.computeIfAbsent(bucketOf(value), absent -> new IntArrayList(1))
                        .add(vertices[i]);
            }
        }
        Map<Object, int[]> table = new HashMap<>();
        lists.forEach((bucket, list) -> table.put(bucket, list.toArray()));
        buckets = table;
        return table;
    }

    /** The same for any two values that Gremlin calls equal. */
    private Object bucketOf(Object value) {
        if (value instanceof Number number) {
            return onlyWholeNumbers ? (Object) number.longValue() : (Object) Comparisons.rounded(number);
        }
        return Comparisons.equalsAsInJava(value) ? value : Object.class;
    }
}
