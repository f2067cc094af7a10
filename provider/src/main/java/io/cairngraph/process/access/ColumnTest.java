package io.cairngraph.process.access;

import io.cairngraph.engine.cache.EdgeColumn;
import io.cairngraph.engine.tx.ValueReader;
import io.cairngraph.process.expr.Comparisons;
import io.cairngraph.process.expr.Reads;
import io.cairngraph.process.logical.Criterion;
import io.cairngraph.process.row.Run;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import org.apache.tinkerpop.gremlin.process.traversal.Compare;
import org.apache.tinkerpop.gremlin.process.traversal.P;
import org.apache.tinkerpop.gremlin.process.traversal.util.AndP;
import org.jspecify.annotations.Nullable;

/**
 * A comparison of one key with given values, in forms that suit a loop over a column. Like an index it may run ahead of
 * other tests, since it has no effect and cannot throw.
 */
public final class ColumnTest {
    /** The whole numbers, or the codes of the doubles, that pass a predicate, both ends included. */
    private record Interval(long least, long most) {
        private static final Interval EMPTY = new Interval(1, 0);

        /** Null if they are not known to form one. */
        static @Nullable Interval of(P<?> predicate, boolean ofDoubles) {
            if (predicate.getClass() == AndP.class) {
                Interval all = new Interval(Long.MIN_VALUE, Long.MAX_VALUE);
                for (P<?> part : ((AndP<?>) predicate).getPredicates()) {
                    Interval own = of(part, ofDoubles);
                    if (own == null) {
                        return null;
                    }
                    all = new Interval(Math.max(all.least, own.least), Math.min(all.most, own.most));
                }
                return all;
            }
            if (predicate.getClass() != P.class
                    || !(predicate.getBiPredicate() instanceof Compare comparison)
                    || !(predicate.getValue() instanceof Number number)) {
                return null;
            }
            if (!(Comparisons.isWhole(number) || (ofDoubles && number instanceof Double real && !real.isNaN()))) {
                return null;
            }
            long bound = ofDoubles ? EdgeColumn.codeOf(number.doubleValue()) : number.longValue();
            return switch (comparison) {
                case eq -> new Interval(bound, bound);
                case gte -> new Interval(bound, Long.MAX_VALUE);
                case lte -> new Interval(Long.MIN_VALUE, bound);
                case gt -> bound == Long.MAX_VALUE ? EMPTY : new Interval(bound + 1, Long.MAX_VALUE);
                case lt -> bound == Long.MIN_VALUE ? EMPTY : new Interval(Long.MIN_VALUE, bound - 1);
                case neq -> null;
            };
        }

        boolean contains(long value) {
            return (value >= least ? 1 : 0) + (value <= most ? 1 : 0) == 2;
        }
    }

    final Reads.Key key;
    final ValueReader reader = new ValueReader();

    private final Predicate<@Nullable Object> predicate;
    private final @Nullable Interval wholes;
    private final @Nullable Interval doubles;

    private ColumnTest(Run run, Criterion.Has has) {
        P<?> given = run.predicate(has.predicate());
        this.key = new Reads.Key(run.catalog, has.key());
        this.predicate = Comparisons.of(given);
        this.wholes = Interval.of(given, false);
        this.doubles = Interval.of(given, true);
    }

    public static boolean takes(Criterion criterion) {
        return criterion instanceof Criterion.Has has
                && has.isOfProperty()
                && has.predicate().onlyCompares();
    }

    /** For those of some criteria that it {@link #takes}. */
    static List<ColumnTest> of(Run run, List<Criterion> criteria) {
        List<ColumnTest> tests = new ArrayList<>(criteria.size());
        for (Criterion criterion : criteria) {
            if (takes(criterion)) {
                tests.add(new ColumnTest(run, (Criterion.Has) criterion));
            }
        }
        return tests;
    }

    /** For what an element holds under the key. */
    boolean passes(@Nullable Object held) {
        if (wholes != null && held instanceof Long whole) {
            return wholes.contains(whole);
        }
        if (wholes != null && held instanceof Integer whole) {
            return wholes.contains(whole);
        }
        return Comparisons.anyPasses(held, predicate);
    }

    /** Moves the positions that pass to the front, and returns their number. */
    int retain(EdgeColumn column, int[] positions, int size) {
        Interval interval = column.form == EdgeColumn.Form.OBJECTS
                ? null
                : column.form == EdgeColumn.Form.DOUBLES ? doubles : wholes;
        if (interval != null) {
            return column.retainBetween(interval.least, interval.most, positions, size);
        }
        int kept = 0;
        for (int i = 0; i < size; i++) {
            int position = positions[i];
            positions[kept] = position;
            kept += passes(column.get(position)) ? 1 : 0;
        }
        return kept;
    }
}
