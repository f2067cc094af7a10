package io.cairngraph.process.pattern;

import io.cairngraph.catalog.Ordinals;
import io.cairngraph.process.access.ColumnTest;
import io.cairngraph.process.expr.Criteria;
import io.cairngraph.process.logical.Criterion;
import io.cairngraph.process.row.Layout;
import io.cairngraph.process.row.Run;
import io.cairngraph.process.row.Slot;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.BooleanSupplier;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/** Tests vertices by criteria that depend on nothing else. For one thread. */
final class VertexTest {
    private VertexTest() {}

    /** Null if every vertex passes. */
    static @Nullable IntPredicate of(Run run, List<Criterion> criteria) {
        List<Criterion> all = conjuncts(criteria);
        if (all.isEmpty()) {
            return null;
        }
        Slot slot = new Slot(Slot.Kind.VERTEX);
        BooleanSupplier test = Criteria.join(Criteria.each(all, new Layout(run, slot)), true);
        return vertex -> {
            slot.vertex = vertex;
            return test.getAsBoolean();
        };
    }

    static IntPredicate of(Run run, Criterion criterion) {
        return Objects.requireNonNullElse(of(run, List.of(criterion)), vertex -> true);
    }

    static boolean readsOnlyLabels(List<Criterion> criteria) {
        return conjuncts(criteria).stream().allMatch(VertexTest::isOfLabel);
    }

    /** Whether they only compare labels and values, which can be done for any ordinal of an extent. */
    static boolean isPlain(List<Criterion> criteria) {
        return conjuncts(criteria).stream().allMatch(each -> isOfLabel(each) || ColumnTest.takes(each));
    }

    private static boolean isOfLabel(Criterion criterion) {
        return criterion instanceof Criterion.Has has && has.isOfLabel();
    }

    /**
     * Asks a test once for each vertex, or for each extent if it reads only labels. Plain comparisons are asked for a whole extent at
     * once, which reads a column in order.
     *
     * @param answers 0 until one is known, which threads may share
     */
    static IntPredicate remembering(IntPredicate test, List<Criterion> criteria, byte[] answers) {
        int shift = readsOnlyLabels(criteria) ? Ordinals.EXTENT_BITS : 0;
        int together = shift == 0 && isPlain(criteria) ? Page.SLOTS : 1;
        return vertex -> {
            if (vertex >>> shift >= answers.length) {
                return test.test(vertex);
            }
            if (answers[vertex >>> shift] == 0) {
                for (int each = vertex & -together, end = each + together; each < end; each++) {
                    answers[each >>> shift] = (byte) (test.test(each) ? 1 : -1);
                }
            }
            return answers[vertex >>> shift] > 0;
        };
    }

    static List<Criterion> conjuncts(List<Criterion> criteria) {
        List<Criterion> all = new ArrayList<>();
        criteria.forEach(
                each -> all.addAll(each instanceof Criterion.And and ? conjuncts(and.parts()) : List.of(each)));
        return all;
    }
}
