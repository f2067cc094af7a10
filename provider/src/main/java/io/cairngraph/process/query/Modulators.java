package io.cairngraph.process.query;

import io.cairngraph.process.query.Shape.Reach;
import java.util.List;
import org.apache.tinkerpop.gremlin.process.traversal.Step;
import org.apache.tinkerpop.gremlin.process.traversal.Traversal;
import org.apache.tinkerpop.gremlin.process.traversal.lambda.AbstractLambdaTraversal;
import org.apache.tinkerpop.gremlin.process.traversal.lambda.IdentityTraversal;
import org.apache.tinkerpop.gremlin.process.traversal.lambda.TokenTraversal;
import org.apache.tinkerpop.gremlin.process.traversal.lambda.ValueTraversal;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.CountGlobalStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.PropertiesStep;
import org.apache.tinkerpop.gremlin.structure.PropertyType;
import org.apache.tinkerpop.gremlin.structure.T;
import org.jspecify.annotations.Nullable;

/** What {@code by()} gives. */
final class Modulators {
    private Modulators() {}

    /** Modulators are used round and round; null if there are none. */
    static Traversal.@Nullable Admin<?, ?> inTurn(List<? extends Traversal.Admin<?, ?>> modulators, int turn) {
        return modulators.isEmpty() ? null : modulators.get(turn % modulators.size());
    }

    /** The property key that a modulator reads, if that is all it does. */
    static @Nullable String keyOf(Traversal.@Nullable Admin<?, ?> by) {
        if (by instanceof ValueTraversal<?, ?> read) {
            return read.getBypassTraversal() == null ? read.getPropertyKey() : null;
        }
        return by != null
                        && by.getSteps().size() == 1
                        && by.getStartStep() instanceof PropertiesStep<?> read
                        && read.getReturnType() == PropertyType.VALUE
                        && read.getPropertyKeys().length == 1
                ? read.getPropertyKeys()[0]
                : null;
    }

    /** The first result of a modulator for the present row; the row's own object if there is no modulator. */
    static Value value(Compiler compiler, Traversal.@Nullable Admin<?, ?> by, Shape shape) throws Unsupported {
        Run run = shape.run;
        Slot slot = shape.current;
        if (by instanceof AbstractLambdaTraversal<?, ?> standIn) {
            Unsupported.unless(standIn.getBypassTraversal() == null);
        }
        if (by == null || by instanceof IdentityTraversal) {
            return () -> slot.object(run);
        }
        String key = keyOf(by);
        if (key != null || by instanceof TokenTraversal) {
            Unsupported.unless(slot.kind != Slot.Kind.VALUE);
            if (key != null) {
                return Reads.onlyProperty(run, slot, key);
            }
            T token = ((TokenTraversal<?, ?>) by).getToken();
            Unsupported.unless(token == T.id || token == T.label);
            return token == T.id ? Reads.id(run, slot) : Reads.label(run, slot);
        }
        Unsupported.unless(!(by instanceof AbstractLambdaTraversal));
        return firstOf(compiler, by, shape);
    }

    /** As {@link #value}, but of a key with several values it takes the first. */
    static Value firstOf(Compiler compiler, Traversal.Admin<?, ?> by, Shape shape) throws Unsupported {
        List<Step<?, ?>> steps = Steps.of(by);
        if (!steps.isEmpty() && steps.get(steps.size() - 1).getClass() == CountGlobalStep.class) {
            Shape counted = compiler.all(steps.subList(0, steps.size() - 1), shape.child(Reach.STREAM), Demand.ALL);
            return () -> {
                counted.operator.reset();
                return counted.operator.count(counted.bulk);
            };
        }
        Shape child = compiler.child(by, shape.child(Reach.STREAM), Demand.SOME);
        return () -> {
            child.operator.reset();
            return child.operator.next() ? child.current.object(child.run) : null;
        };
    }
}
