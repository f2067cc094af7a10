package io.cairngraph.process.query;

import io.cairngraph.process.query.Compiler.Position;
import java.util.Map;
import java.util.function.BiFunction;
import org.apache.tinkerpop.gremlin.process.traversal.Operator;
import org.apache.tinkerpop.gremlin.process.traversal.TraversalSideEffects;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.SackStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.sideEffect.SackValueStep;
import org.apache.tinkerpop.gremlin.util.function.ConstantSupplier;

/**
 * {@code sack()}, for a sack that is never split, merged or changed in place. It travels in the {@link Trail}, since rows
 * with a sack must stay apart just as rows with a path do.
 */
final class SackRules {
    private SackRules() {}

    static void register(Map<Class<?>, Compiler.Rule> rules) {
        rules.put(SackStep.class, (at, shape) -> {
            shape.map(sack(at, shape));
            return 1;
        });
        rules.put(SackValueStep.class, SackRules::change);
    }

    private static Value sack(Position at, Shape shape) throws Unsupported {
        TraversalSideEffects effects = shape.run.sideEffects.get();
        Unsupported.unless(effects.getSackInitialValue() instanceof ConstantSupplier
                && effects.getSackSplitter() == null
                && effects.getSackMerger() == null);
        Object initial = Unsupported.unlessPresent(effects.getSackInitialValue().get());
        Slot path = at.compiler().pathOf(shape);
        return () -> {
            Object changed = Trail.in(path).sack;
            return changed != null ? changed : initial;
        };
    }

    private static int change(Position at, Shape shape) throws Unsupported {
        SackValueStep<?, ?, ?> step = (SackValueStep<?, ?, ?>) at.step();
        BiFunction<?, ?, ?> function = step.getSackFunction();
        Unsupported.unless(function instanceof Operator && function != Operator.addAll);
        Value sack = sack(at, shape);
        Value operand = Modulators.value(at.compiler(), Modulators.inTurn(step.getLocalChildren(), 0), shape);
        Slot before = at.compiler().pathOf(shape);
        Slot after = new Slot(Slot.Kind.VALUE);
        shape.filter(() -> {
            Object value = operand.get();
            if (value != null) {
                after.value = Trail.in(before).withSack(((Operator) function).apply(sack.get(), value));
            }
            return value != null;
        });
        shape.path = after;
        return 1;
    }
}
