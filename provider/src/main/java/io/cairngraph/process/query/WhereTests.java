package io.cairngraph.process.query;

import io.cairngraph.structure.CairnVertex;
import io.cairngraph.structure.Internals;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.function.BiPredicate;
import java.util.function.BooleanSupplier;
import org.apache.tinkerpop.gremlin.process.traversal.Compare;
import org.apache.tinkerpop.gremlin.process.traversal.Contains;
import org.apache.tinkerpop.gremlin.process.traversal.P;
import org.apache.tinkerpop.gremlin.process.traversal.TextP;
import org.apache.tinkerpop.gremlin.process.traversal.Traversal;
import org.apache.tinkerpop.gremlin.process.traversal.step.filter.WherePredicateStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.util.BulkSet;
import org.apache.tinkerpop.gremlin.process.traversal.util.AndP;
import org.apache.tinkerpop.gremlin.process.traversal.util.ConnectiveP;
import org.jspecify.annotations.Nullable;

/** {@code where(predicate)}, whose operands are step labels or side effects. */
final class WhereTests {
    private final Compiler compiler;
    private final Shape shape;
    private final WherePredicateStep<?> step;
    private final List<? extends Traversal.Admin<?, ?>> modulators;
    /** Every operand, the left one first. All are read before any is compared, since one without a value fails the test. */
    private final List<Value> operands = new ArrayList<>();

    private final List<Object> values = new ArrayList<>();

    private WhereTests(Compiler compiler, WherePredicateStep<?> step, Shape shape) {
        this.compiler = compiler;
        this.shape = shape;
        this.step = step;
        this.modulators = step.getLocalChildren();
    }

    static BooleanSupplier compile(Compiler compiler, WherePredicateStep<?> step, Shape shape) throws Unsupported {
        // Any other object may be a map, whose keys would hide the labels.
        Unsupported.unless(shape.current.kind != Slot.Kind.VALUE);
        P<?> predicate = Unsupported.unlessPresent(step.getPredicate().orElse(null));
        String startKey = step.getStartKey().orElse(null);
        Slot left = startKey == null ? shape.current : MapRules.labelled(shape, startKey);
        WhereTests tests = new WhereTests(compiler, step, shape);
        BooleanSupplier quick = tests.onOrdinals(left, predicate);
        return quick != null ? quick : tests.onValues(left, startKey == null, predicate);
    }

    private @Nullable BooleanSupplier onOrdinals(Slot left, P<?> predicate) throws Unsupported {
        if (!modulators.isEmpty() || predicate.getClass() != P.class || left.kind == Slot.Kind.VALUE) {
            return null;
        }
        Object test = predicate.getBiPredicate();
        String name = nameIn(predicate);
        if (isSideEffect(name)) {
            return test instanceof Contains && left.kind == Slot.Kind.VERTEX
                    ? new Membership(left, name, test == Contains.within)
                    : null;
        }
        Slot right = MapRules.labelled(shape, name);
        boolean equality = (test == Compare.eq || test == Compare.neq) && right.kind != Slot.Kind.VALUE;
        return equality ? () -> left.holdsSameAs(right) == (test == Compare.eq) : null;
    }

    private BooleanSupplier onValues(Slot left, boolean isCurrent, P<?> predicate) throws Unsupported {
        addOperand(isCurrent ? shape : shape.fresh(left));
        BooleanSupplier test = compare(predicate);
        return () -> {
            values.clear();
            for (Value operand : operands) {
                values.add(operand.get());
            }
            return !values.contains(null) && test.getAsBoolean();
        };
    }

    @SuppressWarnings("unchecked")
    private BooleanSupplier compare(P<?> predicate) throws Unsupported {
        if (predicate instanceof ConnectiveP<?> connective) {
            List<BooleanSupplier> parts = new ArrayList<>();
            for (P<?> part : connective.getPredicates()) {
                parts.add(compare(part));
            }
            return FilterRules.join(parts, predicate instanceof AndP);
        }
        Unsupported.unless(predicate.getClass() == P.class || predicate.getClass() == TextP.class);
        String name = nameIn(predicate);
        shape.run.staysOnItsThread |= !(predicate.getBiPredicate() instanceof Enum);
        int right = operands.size();
        if (isSideEffect(name)) {
            Unsupported.unless(modulators.isEmpty() && predicate.getBiPredicate() instanceof Contains);
            operands.add(() -> shape.run.sideEffects.get().get(name));
        } else {
            addOperand(shape.fresh(MapRules.labelled(shape, name)));
        }
        BiPredicate<Object, Object> test = (BiPredicate<Object, Object>) predicate.getBiPredicate();
        return test instanceof Compare comparison
                ? () -> Comparisons.test(comparison, values.get(0), values.get(right))
                : () -> test.test(values.get(0), values.get(right));
    }

    private void addOperand(Shape of) throws Unsupported {
        operands.add(Modulators.value(compiler, Modulators.inTurn(modulators, operands.size()), of));
    }

    @SuppressWarnings("unchecked")
    private String nameIn(P<?> predicate) {
        return step.getSelectKey((P<Object>) predicate);
    }

    private boolean isSideEffect(String name) {
        return shape.run.sideEffects.get().exists(name);
    }

    /** Whether a vertex is in a side effect, through a set of ordinals that is made again when the side effect grows. */
    private final class Membership implements BooleanSupplier {
        private final Slot vertex;
        private final String name;
        private final boolean wanted;
        private final VertexSet members = new VertexSet(shape.run);
        private @Nullable BulkSet<?> known;
        private int knownSize;
        private boolean allOwn;

        Membership(Slot vertex, String name, boolean wanted) {
            this.vertex = vertex;
            this.name = name;
            this.wanted = wanted;
        }

        @Override
        @SuppressWarnings("ReferenceEquality")
        public boolean getAsBoolean() {
            Run run = shape.run;
            Collection<?> all = run.sideEffects.get().get(name);
            // Only a side effect that is complete is worth converting; one that keeps growing has its own hash table.
            if (known == null && all instanceof BulkSet<?> set) {
                known = set;
                knownSize = set.uniqueSize();
                allOwn = true;
                set.forEach((item, bulk) -> {
                    if (item instanceof CairnVertex own
                            && Internals.of(own.graph()).engine()
                                    == Internals.of(run.graph).engine()) {
                        members.add(own.ordinal());
                    } else {
                        allOwn = false;
                    }
                });
            }
            boolean converted = allOwn && known != null && all == known && known.uniqueSize() == knownSize;
            return wanted
                    == (converted ? members.contains(vertex.vertex) : Contains.within.test(vertex.object(run), all));
        }
    }
}
