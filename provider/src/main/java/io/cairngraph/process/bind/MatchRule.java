package io.cairngraph.process.bind;

import io.cairngraph.process.logical.Branch;
import io.cairngraph.process.logical.Criterion;
import io.cairngraph.process.logical.Expr;
import io.cairngraph.process.logical.Plan;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.apache.tinkerpop.gremlin.process.traversal.P;
import org.apache.tinkerpop.gremlin.process.traversal.Pop;
import org.apache.tinkerpop.gremlin.process.traversal.Step;
import org.apache.tinkerpop.gremlin.process.traversal.Traversal;
import org.apache.tinkerpop.gremlin.process.traversal.step.Barrier;
import org.apache.tinkerpop.gremlin.process.traversal.step.Scoping;
import org.apache.tinkerpop.gremlin.process.traversal.step.TraversalParent;
import org.apache.tinkerpop.gremlin.process.traversal.step.filter.ConnectiveStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.filter.WherePredicateStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.MatchStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.NoOpBarrierStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.SelectOneStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.SelectStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.sideEffect.InjectStep;
import org.apache.tinkerpop.gremlin.process.traversal.util.ConnectiveP;

/**
 * {@code match()}, as the chain of steps that it stands for. TinkerPop picks the order of the clauses as it goes, so any
 * order in which each has its labels is right.
 */
final class MatchRule {
    private MatchRule() {}

    static boolean bind(MatchStep<?, ?> step, Binder binder) {
        Set<String> names = new TreeSet<>(step.getMatchStartLabels());
        names.addAll(step.getMatchEndLabels());
        if (showsOrderOfClauses(binder) || !hasStart(step, binder)) {
            return false;
        }
        if (step.getMatchStartLabels().stream().noneMatch(binder.scope.labels()::containsKey)) {
            binder.label(List.of((String) Objects.requireNonNull(Steps.field(step, "computedStartLabel"))), false);
        }
        int effects = binder.binding.effects;
        if (!clauses(step, binder) || binder.binding.effects > effects) {
            return false;
        }
        List<Expr> values = names.stream()
                .map(name -> Modulators.label(binder.scope, Pop.last, name))
                .toList();
        boolean mirrors = names.stream().noneMatch(binder.binding::isSideEffect);
        return binder.project(
                new Expr.Bindings(List.copyOf(names), values), mirrors ? Scope.Kind.BINDINGS : Scope.Kind.ANY);
    }

    /** The path does, and so do the earlier objects of a label that a clause has met again. */
    private static boolean showsOrderOfClauses(Binder binder) {
        return binder.binding.keepsPaths()
                || Steps.any(
                        Steps.of(binder.binding.root),
                        step -> (step instanceof SelectOneStep<?, ?> one && one.getPop() != Pop.last)
                                || (step instanceof SelectStep<?, ?> many && many.getPop() != Pop.last));
    }

    /** Whether it is known, of each label at which a clause starts, that all rows have it or none. */
    private static boolean hasStart(MatchStep<?, ?> step, Binder binder) {
        return step.getMatchStartLabels().stream().allMatch(name -> isSettled(binder.scope, name));
    }

    private static boolean isSettled(Scope scope, String name) {
        return scope.label(name).certain() || !scope.labels().containsKey(name);
    }

    private static boolean clauses(MatchStep<?, ?> step, Binder binder) {
        List<Traversal.Admin<?, ?>> left = new ArrayList<>(step.getGlobalChildren());
        if (step.getConnective() == ConnectiveStep.Connective.OR) {
            return either(left, binder);
        }
        while (!left.isEmpty()) {
            int next = -1;
            for (int i = 0; i < left.size(); i++) {
                if (isReady(left.get(i), binder.scope)
                        && (next < 0 || rank(left.get(i), binder.scope) < rank(left.get(next), binder.scope))) {
                    next = i;
                }
            }
            if (next < 0 || !clause(left.remove(next), binder)) {
                return false;
            }
        }
        return true;
    }

    private static boolean either(List<Traversal.Admin<?, ?>> clauses, Binder binder) {
        List<Plan> options = new ArrayList<>();
        Scope all = null;
        for (Traversal.Admin<?, ?> clause : clauses) {
            Binder option = binder.child(List.of(), binder.scope);
            if (!isReady(clause, binder.scope) || !clause(clause, option)) {
                return false;
            }
            options.add(option.plan());
            all = all == null ? option.scope : all.or(option.scope);
        }
        binder.scope = all == null ? binder.scope : all;
        return all != null && binder.add(new Branch(null, options, false));
    }

    private static boolean isReady(Traversal.Admin<?, ?> clause, Scope scope) {
        if (clause.getStartStep() instanceof MatchStep<?, ?> inner) {
            Stream<? extends Traversal.Admin<?, ?>> parts = inner.getGlobalChildren().stream();
            return inner.getConnective() == ConnectiveStep.Connective.OR
                    ? parts.allMatch(part -> isReady(part, scope))
                    : parts.anyMatch(part -> isReady(part, scope))
                            && inner.getScopeKeys().stream()
                                    .allMatch(name -> scope.label(name).certain());
        }
        return ((Scoping) clause.getStartStep())
                .getScopeKeys().stream().allMatch(name -> scope.label(name).certain());
    }

    /** Tests come before hops, and last come alternatives, after which a label may be missing. */
    private static int rank(Traversal.Admin<?, ?> clause, Scope scope) {
        if (clause.getStartStep() instanceof MatchStep) {
            return 2;
        }
        return ((Scoping) clause.getEndStep()).getScopeKeys().stream().allMatch(scope.labels()::containsKey) ? 0 : 1;
    }

    private static boolean clause(Traversal.Admin<?, ?> clause, Binder binder) {
        List<Step<?, ?>> steps = Steps.of(clause);
        // TinkerPop gives a clause that starts with not() a second end, which does nothing.
        int last = steps.size() - (steps.get(steps.size() - 2) instanceof MatchStep.MatchEndStep ? 2 : 1);
        List<Step<?, ?>> inner = steps.subList(1, last);
        Set<String> end = ((Scoping) steps.get(last)).getScopeKeys();
        if (steps.get(0) instanceof MatchStep<?, ?> nested) {
            return inner.isEmpty() && end.isEmpty() && clauses(nested, binder);
        }
        String start = ((MatchStep.MatchStartStep) steps.get(0)).getSelectKey().orElse(null);
        // With no start of its own, a test meets whichever object the clause before has left.
        Expr at = Modulators.label(binder.scope, Pop.last, start != null ? start : anyVertex(binder.scope));
        binder.project(at, Modulators.kindOf(binder, at));
        if (Steps.any(inner, step -> step instanceof InjectStep)
                || inner.stream().anyMatch(step -> !(step instanceof NoOpBarrierStep) && hasBarrierInStream(step))) {
            return false;
        }
        // TinkerPop takes the start's label out of such a test's operands too, and then ends the stream for lack of it.
        if (start != null
                && !inner.isEmpty()
                && inner.get(0) instanceof WherePredicateStep<?> where
                && lacksOperand(where)) {
            return false;
        }
        binder.bind(inner);
        for (String name : end) {
            if (!isSettled(binder.scope, name)) {
                return false;
            }
            if (binder.scope.labels().containsKey(name)) {
                binder.filter(new Criterion.SameAs(Modulators.label(binder.scope, Pop.last, name)));
            } else {
                binder.label(List.of(name), false);
            }
        }
        return true;
    }

    private static boolean lacksOperand(WherePredicateStep<?> step) {
        return ((List<?>) Objects.requireNonNull(Steps.field(step, "selectKeys"))).size()
                < operandsOf(step.getPredicate().orElseThrow());
    }

    private static int operandsOf(P<?> predicate) {
        return predicate instanceof ConnectiveP<?> all
                ? all.getPredicates().stream().mapToInt(MatchRule::operandsOf).sum()
                : 1;
    }

    /** Such a barrier meets the rows in batches that only TinkerPop's own order of clauses makes. */
    private static boolean hasBarrierInStream(Step<?, ?> step) {
        return step instanceof Barrier
                || (step instanceof TraversalParent parent
                        && parent.getGlobalChildren().stream()
                                .flatMap(child -> Steps.of(child).stream())
                                .anyMatch(MatchRule::hasBarrierInStream));
    }

    private static String anyVertex(Scope scope) {
        return scope.labels().keySet().stream()
                .filter(name -> scope.label(name).certain())
                .min(Comparator.comparing((String name) -> scope.label(name).kind())
                        .thenComparing(name -> name))
                .orElseThrow();
    }
}
