package io.cairngraph.process.expr;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import io.cairngraph.process.logical.Expr;
import io.cairngraph.process.row.Value;
import java.util.Set;
import net.objecthunter.exp4j.Expression;
import net.objecthunter.exp4j.ExpressionBuilder;

/** {@code math()}. */
final class Equations {
    private static final int MAX_CACHED_CHARACTERS = 100_000;

    /** By text. Each query takes a copy, since an expression holds the values of its variables. */
    private static final Cache<String, Expression> PARSED = Caffeine.newBuilder()
            .executor(Runnable::run)
            .maximumWeight(MAX_CACHED_CHARACTERS)
            .<String, Expression>weigher((text, parsed) -> 20 + text.length())
            .build();

    private Equations() {}

    static Value of(Expr.Equation equation, Value[] values) {
        Expression[] parsed = new Expression[1];
        return () -> {
            if (parsed[0] == null) {
                parsed[0] = new Expression(PARSED.get(
                        equation.text(),
                        text -> new ExpressionBuilder(text)
                                .variables(Set.copyOf(equation.variables()))
                                .implicitMultiplication(false)
                                .build()));
            }
            for (int i = 0; i < values.length; i++) {
                Object value = values[i].get();
                String name = equation.variables().get(i);
                if (value == Value.NONE) {
                    return value;
                }
                if (!(value instanceof Number number)) {
                    throw new IllegalStateException("The variable " + name
                            + " for math() step must resolve to a Number - it is instead of type "
                            + (value == null ? null : value.getClass().getName()) + " with value " + value);
                }
                parsed[0].setVariable(name, number.doubleValue());
            }
            return parsed[0].evaluate();
        };
    }
}
