package io.cairngraph.process.bind;

import io.cairngraph.process.logical.Criterion;
import io.cairngraph.process.logical.Expr;
import io.cairngraph.process.logical.Predicate;
import io.cairngraph.process.strategy.InterruptibleRegex;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.apache.tinkerpop.gremlin.process.traversal.P;
import org.apache.tinkerpop.gremlin.process.traversal.Step;
import org.apache.tinkerpop.gremlin.process.traversal.Traversal;
import org.apache.tinkerpop.gremlin.process.traversal.step.TraversalParent;
import org.apache.tinkerpop.gremlin.process.traversal.step.filter.AllStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.filter.AnyStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.filter.NoneStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.AsBoolStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.AsDateStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.AsNumberStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.AsStringGlobalStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.AsStringLocalStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.CombineStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.ConcatStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.ConjoinStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.DateAddStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.DateDiffStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.DedupLocalStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.DifferenceStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.DisjunctStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.IndexStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.IntersectStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.LTrimGlobalStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.LTrimLocalStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.LengthGlobalStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.LengthLocalStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.MaxLocalStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.MeanLocalStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.MergeStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.MinLocalStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.ProductStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.RTrimGlobalStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.RTrimLocalStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.RangeLocalStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.ReplaceGlobalStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.ReplaceLocalStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.ReverseStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.ScalarMapStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.SplitGlobalStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.SplitLocalStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.SubstringGlobalStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.SubstringLocalStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.SumLocalStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.TailLocalStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.ToLowerGlobalStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.ToLowerLocalStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.ToUpperGlobalStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.ToUpperLocalStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.TrimGlobalStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.TrimLocalStep;
import org.apache.tinkerpop.gremlin.process.traversal.util.EmptyTraversal;

/** The steps on strings, dates and lists, which become expressions that call TinkerPop's logic. */
final class FunctionRules {
    private static final Traversal.Admin<?, ?> NOWHERE = EmptyTraversal.instance();

    private static final List<Class<?>> CHILDLESS = List.of(
            AsStringGlobalStep.class,
            AsStringLocalStep.class,
            LengthGlobalStep.class,
            LengthLocalStep.class,
            ToLowerGlobalStep.class,
            ToLowerLocalStep.class,
            ToUpperGlobalStep.class,
            ToUpperLocalStep.class,
            TrimGlobalStep.class,
            TrimLocalStep.class,
            LTrimGlobalStep.class,
            LTrimLocalStep.class,
            RTrimGlobalStep.class,
            RTrimLocalStep.class,
            ReplaceGlobalStep.class,
            ReplaceLocalStep.class,
            SplitGlobalStep.class,
            SplitLocalStep.class,
            SubstringGlobalStep.class,
            SubstringLocalStep.class,
            AsBoolStep.class,
            AsNumberStep.class,
            AsDateStep.class,
            DateAddStep.class,
            ReverseStep.class,
            ConjoinStep.class,
            IndexStep.class,
            DedupLocalStep.class,
            RangeLocalStep.class,
            TailLocalStep.class,
            SumLocalStep.class,
            MeanLocalStep.class,
            MinLocalStep.class,
            MaxLocalStep.class);

    private FunctionRules() {}

    static void register(Binder.Rules rules) {
        rules.putAll(CHILDLESS, FunctionRules::childless);
        rules.putAll(List.of(AllStep.class, AnyStep.class, NoneStep.class), FunctionRules::test);
        rules.put(ConcatStep.class, (step, binder) -> parent(step, binder, FunctionRules::concat));
        withChild(rules, DateDiffStep.class, DateDiffStep::new);
        withChild(rules, CombineStep.class, CombineStep::new);
        withChild(rules, MergeStep.class, MergeStep::new);
        withChild(rules, IntersectStep.class, IntersectStep::new);
        withChild(rules, DifferenceStep.class, DifferenceStep::new);
        withChild(rules, DisjunctStep.class, DisjunctStep::new);
        withChild(rules, ProductStep.class, ProductStep::new);
    }

    private static boolean childless(Step<?, ?> step, Binder binder) {
        return binder.project(function(step, binder), Scope.Kind.ANY);
    }

    /** For a step whose children, if it has any, read nothing but the values that it hands them. */
    static Expr function(Step<?, ?> step, Binder binder) {
        return function(step, binder, List.of(), none -> step.clone());
    }

    /** A predicate of the user's own may do anything, and only a strategy lets a timeout end TinkerPop's regex. */
    private static boolean test(Step<?, ?> step, Binder binder) {
        return Steps.field(step, "predicate") instanceof P<?> predicate
                && binder.predicate(predicate).form() != Predicate.Form.CUSTOM
                && !InterruptibleRegex.isIn(predicate)
                && binder.filter(new Criterion.Is(function(step, binder), null));
    }

    private static void withChild(
            Binder.Rules rules,
            Class<?> type,
            BiFunction<Traversal.Admin<?, ?>, Traversal.Admin<?, ?>, Step<?, ?>> constructor) {
        rules.putAll(
                List.of(type),
                (step, binder) -> parent(step, binder, children -> constructor.apply(NOWHERE, children.get(0))));
    }

    private static boolean parent(
            Step<?, ?> step, Binder binder, Function<List<Traversal.Admin<?, ?>>, Step<?, ?>> copy) {
        // It does not tell TinkerPop what its child needs, which therefore finds no path unless another step asks for
        // one.
        if (step instanceof DateDiffStep && Steps.any(List.of(step), Steps::needsPath)) {
            return false;
        }
        List<Expr> operands = new ArrayList<>(1);
        for (Traversal.Admin<?, ?> child : ((TraversalParent) step).getLocalChildren()) {
            Expr operand = Modulators.value(binder, child, binder.scope);
            if (operand == null) {
                return false;
            }
            operands.add(operand);
        }
        return operands.isEmpty()
                ? childless(step, binder)
                : binder.project(function(step, binder, operands, copy), Scope.Kind.ANY);
    }

    @SuppressWarnings("unchecked")
    private static Step<?, ?> concat(List<Traversal.Admin<?, ?>> children) {
        return new ConcatStep<>(NOWHERE, null, children.toArray(Traversal[]::new));
    }

    private static Expr function(
            Step<?, ?> step,
            Binder binder,
            List<Expr> operands,
            Function<List<Traversal.Admin<?, ?>>, Step<?, ?>> copy) {
        int parameter = binder.binding.parameter(new TinkerPopFunction(step.getClass(), copy));
        return new Expr.Function(parameter, Expr.CURRENT, operands, step instanceof ScalarMapStep);
    }
}
