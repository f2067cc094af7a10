package io.cairngraph.process.bind;

import io.cairngraph.process.logical.StepFunction;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Queue;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.tinkerpop.gremlin.process.traversal.Step;
import org.apache.tinkerpop.gremlin.process.traversal.Traversal;
import org.apache.tinkerpop.gremlin.process.traversal.Traverser;
import org.apache.tinkerpop.gremlin.process.traversal.lambda.AbstractLambdaTraversal;
import org.apache.tinkerpop.gremlin.process.traversal.step.filter.FilterStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.ScalarMapStep;
import org.apache.tinkerpop.gremlin.process.traversal.traverser.B_O_Traverser;
import org.apache.tinkerpop.gremlin.process.traversal.util.FastNoSuchElementException;
import org.jspecify.annotations.Nullable;

/**
 * Calls the logic of a step that reads nothing of a traverser but its object.
 *
 * @param copy makes a step like the written one, with other children. Each thread needs its own, since some have a state.
 */
record TinkerPopFunction(Class<?> type, Function<List<Traversal.Admin<?, ?>>, Step<?, ?>> copy)
        implements StepFunction {
    // Both are protected. The public way, through next(), copies each traverser and throws for each that is dropped.
    private static final MethodHandle MAP = method(ScalarMapStep.class, "map");
    private static final MethodHandle FILTER = method(FilterStep.class, "filter");

    private static MethodHandle method(Class<?> owner, String name) {
        try {
            return MethodHandles.privateLookupIn(owner, MethodHandles.lookup())
                    .unreflect(owner.getDeclaredMethod(name, Traverser.Admin.class));
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException(e);
        }
    }

    @Override
    public UnaryOperator<@Nullable Object> with(List<Supplier<@Nullable Object>> operands, Object nothing) {
        Step<?, ?> step = copy.apply(
                operands.isEmpty()
                        ? List.of()
                        : operands.stream()
                                .<Traversal.Admin<?, ?>>map(operand -> new Operand(operand, nothing))
                                .toList());
        Traverser.Admin<@Nullable Object> start = new B_O_Traverser<>(nothing, 1);
        if (step instanceof ScalarMapStep || step instanceof FilterStep) {
            return object -> {
                start.set(object);
                try {
                    return step instanceof ScalarMapStep<?, ?> map
                            ? (Object) MAP.invokeExact(map, start)
                            : (boolean) FILTER.invokeExact((FilterStep<?>) step, start) ? object : nothing;
                } catch (Throwable e) {
                    return ExceptionUtils.rethrow(e);
                }
            };
        }
        Queue<Traverser.Admin<Object>> starts = new ArrayDeque<>(1);
        TinkerPopStep fed = new TinkerPopStep(step, List.of());
        fed.pullFrom(starts::poll);
        return object -> {
            start.set(object);
            starts.add(start);
            Traverser<Object> end = fed.next();
            return end == null ? nothing : end.get();
        };
    }

    @Override
    public String toString() {
        String name = StringUtils.uncapitalize(type.getSimpleName());
        return name.replaceFirst("(Global|Local)?Step$", name.endsWith("LocalStep") ? "(local)" : "()");
    }

    /** A child that the plan runs. */
    private static final class Operand extends AbstractLambdaTraversal<Object, Object> {
        private static final long serialVersionUID = 1L;

        private final transient Supplier<@Nullable Object> value;
        private final transient Object nothing;

        Operand(Supplier<@Nullable Object> value, Object nothing) {
            this.value = value;
            this.nothing = nothing;
        }

        @Override
        public @Nullable Object next() {
            Object next = value.get();
            if (next == nothing) {
                throw FastNoSuchElementException.instance();
            }
            return next;
        }

        @Override
        public String toString() {
            return "its child traversal";
        }
    }
}
