package io.cairngraph.process.bind;

import io.cairngraph.process.logical.Criterion;
import io.cairngraph.process.logical.Expr;
import io.cairngraph.process.logical.Node;
import io.cairngraph.process.logical.Plan;
import io.cairngraph.process.logical.Trait;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.apache.tinkerpop.gremlin.process.traversal.NotP;
import org.apache.tinkerpop.gremlin.process.traversal.P;
import org.apache.tinkerpop.gremlin.process.traversal.Pop;
import org.apache.tinkerpop.gremlin.process.traversal.Step;
import org.apache.tinkerpop.gremlin.process.traversal.Traversal;
import org.apache.tinkerpop.gremlin.process.traversal.lambda.LoopTraversal;
import org.apache.tinkerpop.gremlin.process.traversal.lambda.TrueTraversal;
import org.apache.tinkerpop.gremlin.process.traversal.step.TraversalParent;
import org.apache.tinkerpop.gremlin.process.traversal.step.filter.AndStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.filter.DiscardStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.filter.HasStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.filter.IsStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.filter.NotStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.filter.OrStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.filter.PathFilterStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.filter.TraversalFilterStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.filter.WherePredicateStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.filter.WhereTraversalStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.util.HasContainer;
import org.apache.tinkerpop.gremlin.process.traversal.util.AndP;
import org.apache.tinkerpop.gremlin.process.traversal.util.ConnectiveP;
import org.jspecify.annotations.Nullable;

/** Steps that keep or drop each row on its own. */
final class FilterRules {
    private FilterRules() {}

    static void register(Binder.Rules rules) {
        rules.put(HasStep.class, FilterRules::has);
        rules.put(IsStep.class, FilterRules::is);
        rules.put(TraversalFilterStep.class, FilterRules::children);
        rules.put(AndStep.class, FilterRules::children);
        rules.put(OrStep.class, FilterRules::children);
        rules.put(NotStep.class, FilterRules::children);
        rules.put(WhereTraversalStep.class, FilterRules::where);
        rules.put(WhereTraversalStep.WhereStartStep.class, FilterRules::whereStart);
        rules.put(WhereTraversalStep.WhereEndStep.class, FilterRules::whereEnd);
        rules.put(WherePredicateStep.class, FilterRules::compare);
        rules.put(PathFilterStep.class, FilterRules::path);
        rules.add(DiscardStep.class, binder -> binder.filter(Criterion.NEVER));
    }

    private static boolean has(HasStep<?> step, Binder binder) {
        for (HasContainer container : step.getHasContainers()) {
            if (container.getClass() != HasContainer.class
                    || container.getKey() == null
                    || container.getPredicate() == null) {
                return false;
            }
            binder.filter(new Criterion.Has(container.getKey(), binder.predicate(container.getPredicate())));
        }
        return true;
    }

    private static boolean is(IsStep<?> step, Binder binder) {
        return binder.filter(new Criterion.Is(Expr.CURRENT, binder.predicate(step.getPredicate())));
    }

    /** Whether a child gives anything for a row; null if it cannot be bound. */
    static @Nullable Criterion gives(Binder binder, Traversal.Admin<?, ?> child, Scope scope) {
        if (child instanceof TrueTraversal) {
            return Criterion.ALWAYS;
        }
        if (child instanceof LoopTraversal<?> times) {
            return new Criterion.Times(times.getMaxLoops());
        }
        Binder bound = binder.child(child, scope.perRow());
        return bound == null ? null : gives(bound.plan());
    }

    static Criterion gives(Plan child) {
        List<Criterion> filters = new ArrayList<>(child.size());
        for (Node node : child.nodes()) {
            if (!(node instanceof Node.Filter filter)) {
                return new Criterion.Exists(child);
            }
            filters.add(filter.criterion());
        }
        return Criterion.allOf(filters);
    }

    private static boolean children(Step<?, ?> step, Binder binder) {
        List<Criterion> parts = new ArrayList<>(2);
        for (Traversal.Admin<?, ?> child : ((TraversalParent) step).getLocalChildren()) {
            Criterion part = gives(binder, child, binder.scope);
            if (part == null) {
                return false;
            }
            parts.add(part);
        }
        Criterion all = step instanceof OrStep ? new Criterion.Or(parts) : Criterion.allOf(parts);
        return binder.filter(step instanceof NotStep ? new Criterion.Not(all) : all);
    }

    /**
     * TinkerPop looks the end's label up at the start. That is the same later only if no map can hide the label, and the
     * child does not give it anew or lose it.
     */
    private static boolean where(WhereTraversalStep<?> step, Binder binder) {
        List<Step<?, ?>> own = List.of(step);
        boolean plain = (binder.scope.kind() != Scope.Kind.ANY
                        && Collections.disjoint(
                                Steps.labelsIn(Steps.of(step.getLocalChildren().get(0))), step.getScopeKeys())
                        && step.getScopeKeys().stream().noneMatch(binder.binding::isSideEffect)
                        && !Steps.any(own, Steps::generates))
                || !Steps.any(own, WhereTraversalStep.WhereEndStep.class::isInstance);
        return plain && children(step, binder);
    }

    private static boolean whereStart(WhereTraversalStep.WhereStartStep<?> step, Binder binder) {
        if (step.getTraversal().getEndStep() instanceof WhereTraversalStep.WhereEndStep end) {
            for (String name : end.getScopeKeys()) {
                Expr wanted = Modulators.required(binder, name);
                if (wanted instanceof Expr.Required) {
                    binder.filter(new Criterion.Is(wanted, null));
                }
            }
        }
        for (String name : step.getScopeKeys()) {
            Expr start = Modulators.required(binder, name);
            return binder.project(start, Modulators.kindOf(binder, start));
        }
        return !binder.binding.keepsPaths() || binder.project(Expr.CURRENT, binder.scope.kind());
    }

    private static boolean whereEnd(WhereTraversalStep.WhereEndStep step, Binder binder) {
        step.getScopeKeys()
                .forEach(name -> binder.filter(new Criterion.SameAs(Modulators.label(binder.scope, Pop.last, name))));
        return true;
    }

    private static boolean compare(WherePredicateStep<?> step, Binder binder) {
        Traversal.Admin<?, ?> by = Modulators.inTurn(step.getLocalChildren(), 0);
        Expr left = step.getStartKey().isEmpty()
                ? Modulators.value(binder, by, binder.scope)
                : Modulators.on(
                        binder, Modulators.required(binder, step.getStartKey().get()), by, false);
        List<Expr> operands = new ArrayList<>(2);
        P<?> predicate = step.getPredicate().orElse(null);
        Criterion test = left == null || predicate == null ? null : compare(step, predicate, left, operands, binder);
        if (test == null || operands.size() == 1) {
            return binder.filter(test);
        }
        // An operand that has no value or throws fails the whole test, also where another branch of an or() would hold.
        operands.add(0, left);
        operands.stream()
                .filter(each -> !each.isTotal() || each.traits().has(Trait.MAY_FAIL))
                .forEach(each -> binder.filter(new Criterion.Is(each, null)));
        return binder.filter(test) && !test.traits().hasAny(Trait.EFFECT, Trait.WRITES, Trait.OPAQUE);
    }

    @SuppressWarnings("unchecked")
    private static @Nullable Criterion compare(
            WherePredicateStep<?> step, P<?> predicate, Expr left, List<Expr> operands, Binder binder) {
        if (predicate instanceof ConnectiveP<?> connective) {
            List<Criterion> parts = new ArrayList<>();
            for (P<?> part : connective.getPredicates()) {
                Criterion own = compare(step, part, left, operands, binder);
                if (own == null) {
                    return null;
                }
                parts.add(own);
            }
            return predicate instanceof AndP ? new Criterion.And(parts) : new Criterion.Or(parts);
        }
        boolean negated = predicate instanceof NotP;
        P<?> plain = negated ? predicate.negate() : predicate;
        if (plain instanceof ConnectiveP || !(plain.getBiPredicate() instanceof Enum)) {
            return null;
        }
        Expr right = Modulators.on(
                binder,
                Modulators.required(binder, step.getSelectKey((P<Object>) plain)),
                Modulators.inTurn(step.getLocalChildren(), operands.size() + 1),
                false);
        if (right == null) {
            return null;
        }
        operands.add(right);
        return new Criterion.Compare(left, plain.getBiPredicate(), negated, right);
    }

    private static boolean path(PathFilterStep<?> step, Binder binder) {
        binder.binding.usePaths();
        List<Expr> modulators = Modulators.ofObjects(binder, step.getLocalChildren());
        return modulators != null
                && binder.filter(new Criterion.SimplePath(
                        new Expr.PathOf(step.getFromLabel(), step.getToLabel(), modulators), step.isSimple()));
    }
}
