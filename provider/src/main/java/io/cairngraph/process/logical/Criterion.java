package io.cairngraph.process.logical;

import java.util.List;
import org.apache.tinkerpop.gremlin.process.traversal.PBiPredicate;
import org.jspecify.annotations.Nullable;

/** A test of one row. */
public sealed interface Criterion extends Part, CriterionConstants {

    default Criterion withChildren(Demand context, Children children) {
        return this;
    }

    /** What the present object must be if it is an element; null if the criterion does not say. */
    default @Nullable Expr equalTo() {
        if (this instanceof Compare compare && compare.isEquality(true)) {
            return compare.left instanceof Expr.Current
                    ? compare.right
                    : compare.right instanceof Expr.Current ? compare.left : null;
        }
        return this instanceof SameAs same ? same.other : null;
    }

    static List<Criterion> withChildren(List<Criterion> all, Demand context, Children children) {
        return all.stream().map(each -> each.withChildren(context, children)).toList();
    }

    static Criterion allOf(List<Criterion> parts) {
        return parts.size() == 1 ? parts.get(0) : new And(List.copyOf(parts));
    }

    /** One of {@code has()}'s tests. The key may be that of {@code T.id} or {@code T.label}. */
    record Has(String key, Predicate predicate) implements Criterion {
        public static final String ID = "~id";
        public static final String LABEL = "~label";

        public boolean isOfLabel() {
            return key.equals(LABEL);
        }

        public boolean isOfProperty() {
            return !key.equals(ID) && !key.equals(LABEL);
        }

        @Override
        public Traits traits() {
            return predicate.traits();
        }
    }

    /** The value exists, and passes the predicate if there is one. */
    record Is(Expr value, @Nullable Predicate predicate) implements Criterion {
        @Override
        public Traits traits() {
            return predicate == null
                    ? value.traits()
                    : value.traits().and(predicate.traits().without(Trait.CURRENT));
        }

        @Override
        public Criterion withChildren(Demand context, Children children) {
            return new Is(value.withChildren(context, children), predicate);
        }
    }

    /** Both values exist, and one of TinkerPop's own tests holds between them, or if negated does not. */
    record Compare(Expr left, PBiPredicate<?, ?> test, boolean negated, Expr right) implements Criterion {
        /** Whether it asks that two elements are the same, or if not {@code same} that they differ. */
        public boolean isEquality(boolean same) {
            return test
                    == (same != negated
                            ? org.apache.tinkerpop.gremlin.process.traversal.Compare.eq
                            : org.apache.tinkerpop.gremlin.process.traversal.Compare.neq);
        }

        @Override
        public Traits traits() {
            Traits both = left.traits().and(right.traits());
            return test instanceof org.apache.tinkerpop.gremlin.process.traversal.Compare
                    ? both
                    : both.with(Trait.MAY_FAIL);
        }

        @Override
        public Criterion withChildren(Demand context, Children children) {
            return new Compare(
                    left.withChildren(context, children), test, negated, right.withChildren(context, children));
        }
    }

    /** The present object equals another as Java sees it, which is how a pattern closes. */
    record SameAs(Expr other) implements Criterion {
        @Override
        public Traits traits() {
            return other.traits().with(Trait.CURRENT);
        }
    }

    /** A child gives at least one row. */
    record Exists(Plan child) implements Criterion {
        @Override
        public Traits traits() {
            return child.traits().perRow();
        }

        @Override
        public Criterion withChildren(Demand context, Children children) {
            return new Exists(children.replace(child, context.ofTest()));
        }
    }

    /** No object stands twice in the path, or, if not {@code simple}, one does. */
    record SimplePath(Expr.PathOf path, boolean simple) implements Criterion {
        /** As {@code simplePath()} with no modulator. */
        public boolean isOfWholePath() {
            return simple && path.isWhole() && path.modulators().isEmpty();
        }

        @Override
        public Traits traits() {
            return path.traits();
        }

        @Override
        public Criterion withChildren(Demand context, Children children) {
            return new SimplePath(path.withChildren(context, children), simple);
        }
    }

    /** The innermost loop has finished so many rounds, or more. */
    record Times(long rounds) implements Criterion {
        @Override
        public Traits traits() {
            return Traits.of(Trait.LOOPS);
        }
    }

    record Not(Criterion criterion) implements Criterion {
        @Override
        public Traits traits() {
            return criterion.traits();
        }

        @Override
        public Criterion withChildren(Demand context, Children children) {
            return new Not(criterion.withChildren(context, children));
        }
    }

    /** Tested in order, up to the first that fails. */
    record And(List<Criterion> parts) implements Criterion {
        @Override
        public Traits traits() {
            return Traits.ofAll(parts);
        }

        @Override
        public Criterion withChildren(Demand context, Children children) {
            return new And(Criterion.withChildren(parts, context, children));
        }
    }

    /** Tested in order, up to the first that holds. */
    record Or(List<Criterion> parts) implements Criterion {
        @Override
        public Traits traits() {
            return Traits.ofAll(parts);
        }

        @Override
        public Criterion withChildren(Demand context, Children children) {
            return new Or(Criterion.withChildren(parts, context, children));
        }
    }
}
