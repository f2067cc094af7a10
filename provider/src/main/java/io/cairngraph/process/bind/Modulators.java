package io.cairngraph.process.bind;

import io.cairngraph.process.logical.Expr;
import io.cairngraph.process.logical.Node;
import io.cairngraph.process.logical.Plan;
import java.util.ArrayList;
import java.util.List;
import org.apache.tinkerpop.gremlin.process.traversal.Pop;
import org.apache.tinkerpop.gremlin.process.traversal.Traversal;
import org.apache.tinkerpop.gremlin.process.traversal.lambda.AbstractLambdaTraversal;
import org.apache.tinkerpop.gremlin.process.traversal.lambda.ColumnTraversal;
import org.apache.tinkerpop.gremlin.process.traversal.lambda.ConstantTraversal;
import org.apache.tinkerpop.gremlin.process.traversal.lambda.IdentityTraversal;
import org.apache.tinkerpop.gremlin.process.traversal.lambda.TokenTraversal;
import org.apache.tinkerpop.gremlin.process.traversal.lambda.ValueTraversal;
import org.apache.tinkerpop.gremlin.process.traversal.step.sideEffect.StartStep;
import org.jspecify.annotations.Nullable;

/** What {@code by()} gives, and what the name of a label means. */
final class Modulators {
    private Modulators() {}

    /** Modulators are used round and round; null if there are none. */
    static Traversal.@Nullable Admin<?, ?> inTurn(List<? extends Traversal.Admin<?, ?>> modulators, int turn) {
        return modulators.isEmpty() ? null : modulators.get(turn % modulators.size());
    }

    /** The first result of a modulator for a row, or with none the row's object. Null if it cannot be bound. */
    static @Nullable Expr value(Binder binder, Traversal.@Nullable Admin<?, ?> by, Scope scope) {
        if (by == null || by instanceof IdentityTraversal) {
            return Expr.CURRENT;
        }
        if (by instanceof ValueTraversal<?, ?> read) {
            Traversal.Admin<?, ?> bypass = read.getBypassTraversal();
            return bypass != null
                    ? value(binder, bypass, scope)
                    : read.getPropertyKey() == null ? null : new Expr.Property(read.getPropertyKey(), false);
        }
        if (by instanceof TokenTraversal<?, ?> token) {
            return new Expr.Token(token.getToken());
        }
        if (by instanceof ColumnTraversal column) {
            return new Expr.ColumnOf(column.getColumn());
        }
        if (by instanceof ConstantTraversal) {
            return new Expr.Constant(binder.binding.parameter(by.next()));
        }
        Binder child = by instanceof AbstractLambdaTraversal ? null : binder.child(by, scope.perRow());
        return child == null ? null : first(child.plan(), scope.kind());
    }

    private static Expr first(Plan plan, Scope.Kind of) {
        if (plan.size() == 0) {
            return Expr.CURRENT;
        }
        if (plan.size() == 1 && plan.at(0) instanceof Node.Project only) {
            return only.value();
        }
        if (plan.at(plan.size() - 1) instanceof Node.Project last
                && last.value() instanceof Expr.Function function
                && function.subject() instanceof Expr.Current
                && function.operands().isEmpty()
                && function.alwaysGives()) {
            return new Expr.Function(function.parameter(), first(plan.slice(0, plan.size() - 1), of), List.of(), true);
        }
        return plan.size() == 1
                        && of.isElement()
                        && plan.at(0) instanceof Node.Unnest read
                        && read.kind() == Node.Unnest.Kind.VALUES
                        && read.keys().size() == 1
                ? new Expr.Property(read.keys().get(0), true)
                : new Expr.First(plan);
    }

    /** For an object that comes with no history. TinkerPop gives it the labels of the modulator's first step. */
    static @Nullable Expr ofObject(Binder binder, Traversal.@Nullable Admin<?, ?> by, Scope.Kind kind) {
        if (by == null || by.getStartStep().getLabels().isEmpty() || by.getStartStep() instanceof StartStep) {
            return value(binder, by, Scope.START.at(kind));
        }
        Binder child = binder.child(List.of(), Scope.START.at(kind));
        child.label(List.copyOf(by.getStartStep().getLabels()), true);
        return new Expr.First(child.bind(Steps.of(by)).plan());
    }

    /** Null if one of them cannot be bound. */
    static @Nullable List<Expr> ofObjects(Binder binder, List<? extends Traversal.Admin<?, ?>> modulators) {
        List<Expr> values = new ArrayList<>(modulators.size());
        for (Traversal.Admin<?, ?> by : modulators) {
            Expr value = ofObject(binder, by, Scope.Kind.ANY);
            if (value == null) {
                return null;
            }
            values.add(value);
        }
        return values;
    }

    /** The modulator's result for what a name means. */
    static @Nullable Expr on(Binder binder, Expr subject, Traversal.@Nullable Admin<?, ?> by, boolean keepsNull) {
        Expr modulator = ofObject(binder, by, kindOf(binder, subject));
        if (modulator == null) {
            return null;
        }
        return modulator instanceof Expr.Current ? subject : new Expr.On(subject, modulator, keepsNull);
    }

    static Scope.Kind kindOf(Binder binder, @Nullable Expr value) {
        return value instanceof Expr.Label label
                ? binder.scope.label(label.name()).kind()
                : Scope.Kind.ANY;
    }

    /** A key of the present map, or else a side effect, or else a label. */
    static Expr named(Binder binder, Pop pop, String name) {
        Scope.Kind kind = binder.scope.kind();
        if (binder.binding.isSideEffect(name)) {
            return kind.isElement() ? new Expr.SideEffect(name) : new Expr.Entry(name, new Expr.SideEffect(name));
        }
        Expr label = label(binder.scope, pop, name);
        return kind.isElement() || (kind == Scope.Kind.BINDINGS && pop == Pop.last)
                ? label
                : new Expr.Entry(name, label);
    }

    static Expr label(Scope scope, Pop pop, String name) {
        Scope.Known known = scope.label(name);
        return known.inPath() || (pop != Pop.last && scope.labels().containsKey(name))
                ? new Expr.PathLabel(pop, name)
                : new Expr.Label(name, known.certain());
    }

    /** As {@link #named}, for a step that throws if the name means nothing. */
    static Expr required(Binder binder, String name) {
        Expr value = named(binder, Pop.last, name);
        return value.isTotal() ? value : new Expr.Required(name, value, false);
    }
}
