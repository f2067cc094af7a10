package io.cairngraph.process.expr;

import io.cairngraph.catalog.Label;
import io.cairngraph.process.logical.Criterion;
import io.cairngraph.process.logical.Expr;
import io.cairngraph.process.row.Layout;
import io.cairngraph.process.row.Operator;
import io.cairngraph.process.row.Run;
import io.cairngraph.process.row.Slot;
import io.cairngraph.process.row.Trail;
import io.cairngraph.process.row.Value;
import io.cairngraph.process.strategy.InterruptibleRegex;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.function.BiPredicate;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import org.apache.tinkerpop.gremlin.process.traversal.Compare;
import org.apache.tinkerpop.gremlin.process.traversal.Contains;
import org.apache.tinkerpop.gremlin.process.traversal.P;
import org.apache.tinkerpop.gremlin.process.traversal.Path;
import org.apache.tinkerpop.gremlin.process.traversal.step.util.HasContainer;
import org.apache.tinkerpop.gremlin.structure.Element;
import org.apache.tinkerpop.gremlin.structure.Property;
import org.apache.tinkerpop.gremlin.structure.T;
import org.jspecify.annotations.Nullable;

/** Builds the test of a criterion. */
public final class Criteria {
    private Criteria() {}

    public static BooleanSupplier of(Criterion criterion, Layout layout) {
        if (criterion instanceof Criterion.Has has) {
            return has(has, layout.run, layout.current);
        }
        if (criterion instanceof Criterion.Exists exists) {
            Operator rows = layout.subquery().append(exists.child()).operator;
            return OncePerVertex.of(exists.child(), layout, () -> {
                rows.reset();
                return rows.next();
            });
        }
        if (criterion instanceof Criterion.And all) {
            return join(each(all.parts(), layout), true);
        }
        if (criterion instanceof Criterion.Or any) {
            return join(each(any.parts(), layout), false);
        }
        if (criterion instanceof Criterion.Not not) {
            BooleanSupplier test = of(not.criterion(), layout);
            return () -> !test.getAsBoolean();
        }
        if (criterion instanceof Criterion.Is is) {
            Value value = Expressions.of(is.value(), layout);
            java.util.function.Predicate<@Nullable Object> test =
                    is.predicate() == null ? any -> true : Comparisons.of(layout.run.predicate(is.predicate()));
            return () -> {
                Object found = value.get();
                return found != Value.NONE && test.test(found);
            };
        }
        if (criterion instanceof Criterion.Compare compare) {
            return compare(compare, layout);
        }
        if (criterion instanceof Criterion.SameAs same) {
            return sameAs(same.other(), layout);
        }
        if (criterion instanceof Criterion.Times times) {
            Slot rounds = layout.rounds(layout.depth - 1);
            return () -> (Integer) Objects.requireNonNull(rounds.value) >= times.rounds();
        }
        Criterion.SimplePath path = (Criterion.SimplePath) criterion;
        if (path.path().isWhole() && path.path().modulators().isEmpty()) {
            Supplier<Trail> trail = layout.trailValue();
            return () -> trail.get().isSimple() == path.simple();
        }
        Value value = new PathValue(path.path(), layout);
        return () -> value.get() instanceof Path found && found.isSimple() == path.simple();
    }

    public static List<BooleanSupplier> each(List<Criterion> criteria, Layout layout) {
        List<BooleanSupplier> tests = new ArrayList<>(criteria.size());
        for (Criterion criterion : criteria) {
            tests.add(of(criterion, layout));
        }
        return tests;
    }

    public static BooleanSupplier join(List<BooleanSupplier> tests, boolean all) {
        if (tests.size() < 2) {
            return tests.isEmpty() ? () -> all : tests.get(0);
        }
        BooleanSupplier[] each = tests.toArray(new BooleanSupplier[0]);
        return () -> {
            for (BooleanSupplier test : each) {
                if (test.getAsBoolean() != all) {
                    return !all;
                }
            }
            return all;
        };
    }

    private static BooleanSupplier has(Criterion.Has has, Run run, Slot slot) {
        P<?> predicate = run.predicate(has.predicate());
        if (slot.kind == Slot.Kind.VALUE) {
            Slot vertex = new Slot(Slot.Kind.VERTEX);
            BooleanSupplier ofVertex = has(has, run, vertex);
            HasContainer plain = new HasContainer(has.key(), InterruptibleRegex.in(predicate));
            return () -> {
                vertex.vertex = run.ordinalOf(slot.value);
                return vertex.vertex >= 0 ? ofVertex.getAsBoolean() : test(plain, slot.value);
            };
        }
        java.util.function.Predicate<@Nullable Object> test = Comparisons.of(predicate);
        if (has.isOfLabel()) {
            return new LabelTest(run, slot, test);
        }
        if (has.key().equals(Criterion.Has.ID)) {
            Value id = Reads.token(run, slot, T.id);
            boolean asText = predicate.getValue() instanceof Collection<?> ids
                    ? !ids.isEmpty() && ids.stream().allMatch(each -> each == null || each instanceof String)
                    : predicate.getValue() instanceof String;
            return () -> {
                Object found = id.get();
                return found != Value.NONE && test.test(asText ? String.valueOf(found) : found);
            };
        }
        Supplier<@Nullable Object> read = Reads.held(run, slot, has.key());
        return () -> Comparisons.anyPasses(read.get(), test);
    }

    private static boolean test(HasContainer container, @Nullable Object object) {
        if (object instanceof Property<?> property) {
            return container.test(property);
        }
        if (object instanceof Element element) {
            return container.test(element);
        }
        throw new IllegalStateException("Traverser to has() must be of type Property or Element, not "
                + (object == null ? null : object.getClass().getName()));
    }

    /** Tests each label once, as far as its table reaches. */
    private static final class LabelTest implements BooleanSupplier {
        private static final int REMEMBERED = 8;

        private final Run run;
        private final Slot slot;
        private final java.util.function.Predicate<@Nullable Object> test;
        private final @Nullable Label[] tested = new Label[REMEMBERED];
        private int passing;

        LabelTest(Run run, Slot slot, java.util.function.Predicate<@Nullable Object> test) {
            this.run = run;
            this.slot = slot;
            this.test = test;
        }

        @Override
        @SuppressWarnings("ReferenceEquality")
        public boolean getAsBoolean() {
            Label label = Reads.labelOf(run, slot);
            int place = label.id() & (REMEMBERED - 1);
            if (tested[place] != label) {
                passing = test.test(label.name()) ? passing | 1 << place : passing & ~(1 << place);
                tested[place] = label;
            }
            return (passing >> place & 1) != 0;
        }
    }

    private static BooleanSupplier sameAs(Expr other, Layout layout) {
        Slot current = layout.current;
        Slot known = Expressions.slotOf(other, layout);
        if (known != null && known.kind != Slot.Kind.VALUE && current.kind != Slot.Kind.VALUE) {
            return () -> current.holdsSameAs(known);
        }
        Value value = Expressions.of(other, layout);
        return () -> Objects.requireNonNull(current.object(layout.run), "A pattern cannot end at null")
                .equals(value.get());
    }

    @SuppressWarnings("unchecked")
    private static BooleanSupplier compare(Criterion.Compare compare, Layout layout) {
        Object test = compare.test();
        boolean negated = compare.negated();
        Slot leftSlot = Expressions.slotOf(compare.left(), layout);
        Slot rightSlot = Expressions.slotOf(compare.right(), layout);
        boolean ofElement = leftSlot != null && leftSlot.kind != Slot.Kind.VALUE;
        if (leftSlot != null
                && ofElement
                && rightSlot != null
                && rightSlot.kind != Slot.Kind.VALUE
                && (test == Compare.eq || test == Compare.neq)) {
            boolean wanted = (test == Compare.eq) != negated;
            return () -> leftSlot.holdsSameAs(rightSlot) == wanted;
        }
        Value right = Expressions.of(compare.right(), layout);
        if (test instanceof Contains) {
            return new Membership(layout, compare.left(), right, (test == Contains.within) != negated);
        }
        Value left = Expressions.of(compare.left(), layout);
        BiPredicate<@Nullable Object, @Nullable Object> holds = test instanceof Compare comparison
                ? (first, second) -> Comparisons.test(comparison, first, second)
                : (BiPredicate<@Nullable Object, @Nullable Object>) test;
        return () -> {
            Object first = left.get();
            Object second = right.get();
            return first != Value.NONE && second != Value.NONE && holds.test(first, second) != negated;
        };
    }
}
