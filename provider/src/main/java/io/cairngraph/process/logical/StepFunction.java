package io.cairngraph.process.logical;

import java.util.List;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** What one of TinkerPop's steps makes of an object, as a plan's parameter. It prints as the step's name. */
public interface StepFunction {
    /**
     * An instance for one thread.
     *
     * @param operands the first results of the step's children, for the present row
     * @param nothing stands for no result, of an operand or of the step
     */
    UnaryOperator<@Nullable Object> with(List<Supplier<@Nullable Object>> operands, Object nothing);
}
