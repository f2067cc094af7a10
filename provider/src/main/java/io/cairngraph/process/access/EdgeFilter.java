package io.cairngraph.process.access;

import io.cairngraph.catalog.Label;
import io.cairngraph.engine.cache.EdgeColumn;
import io.cairngraph.engine.cache.EdgeExtent;
import io.cairngraph.engine.tx.EdgeScan;
import io.cairngraph.process.expr.Comparisons;
import io.cairngraph.process.logical.Criterion;
import io.cairngraph.process.row.Run;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import org.apache.tinkerpop.gremlin.process.traversal.Compare;
import org.apache.tinkerpop.gremlin.process.traversal.P;
import org.apache.tinkerpop.gremlin.process.traversal.util.AndP;
import org.jspecify.annotations.Nullable;

/** As {@link ScanFilter}, for the edges of a scan, and with the same tests. */
public final class EdgeFilter implements EdgeScan.BatchFilter {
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
    }

    private record Test(
            String key,
            Predicate<@Nullable Object> predicate,
            @Nullable Interval wholes,
            @Nullable Interval doubles) {}

    /** Whether it tests all of its criteria. */
    public final boolean takesAll;

    private final Run run;
    private final List<Test> tests = new ArrayList<>(1);

    public EdgeFilter(Run run, List<Criterion> criteria) {
        this.run = run;
        for (Criterion criterion : criteria) {
            if (ScanFilter.takes(criterion) && criterion instanceof Criterion.Has has) {
                P<?> predicate = run.predicate(has.predicate());
                tests.add(new Test(
                        has.key(),
                        Comparisons.of(predicate),
                        Interval.of(predicate, false),
                        Interval.of(predicate, true)));
            }
        }
        this.takesAll = tests.size() == criteria.size();
    }

    @Override
    public int retain(Label label, EdgeExtent extent, int[] positions, int size) {
        EdgeColumn[] columns = new EdgeColumn[tests.size()];
        for (int i = 0; i < columns.length; i++) {
            EdgeColumn column = extent.column(label, run.catalog.keyId(tests.get(i).key));
            if (column == null || !column.isAllShared()) {
                return -1;
            }
            columns[i] = column;
        }
        int left = size;
        for (int i = 0; i < columns.length; i++) {
            left = keep(tests.get(i), columns[i], positions, left);
        }
        return left;
    }

    private static int keep(Test test, EdgeColumn column, int[] positions, int size) {
        Interval interval = column.form == EdgeColumn.Form.OBJECTS
                ? null
                : column.form == EdgeColumn.Form.DOUBLES ? test.doubles : test.wholes;
        if (interval != null) {
            return column.retainBetween(interval.least, interval.most, positions, size);
        }
        int kept = 0;
        for (int i = 0; i < size; i++) {
            int position = positions[i];
            Object value = column.get(position);
            positions[kept] = position;
            kept += value != null && test.predicate.test(value) ? 1 : 0;
        }
        return kept;
    }
}
