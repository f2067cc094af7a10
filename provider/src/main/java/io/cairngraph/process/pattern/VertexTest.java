package io.cairngraph.process.pattern;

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

    static List<Criterion> conjuncts(List<Criterion> criteria) {
        List<Criterion> all = new ArrayList<>();
        criteria.forEach(
                each -> all.addAll(each instanceof Criterion.And and ? conjuncts(and.parts()) : List.of(each)));
        return all;
    }
}
