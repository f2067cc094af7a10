package io.cairngraph.process.expr;

import io.cairngraph.engine.record.MultiValue;
import io.cairngraph.process.strategy.InterruptibleRegex;
import io.cairngraph.structure.CairnVertex;
import java.time.OffsetDateTime;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Date;
import java.util.List;
import java.util.Objects;
import java.util.UUID;
import java.util.function.Predicate;
import org.apache.tinkerpop.gremlin.process.traversal.Compare;
import org.apache.tinkerpop.gremlin.process.traversal.Contains;
import org.apache.tinkerpop.gremlin.process.traversal.NotP;
import org.apache.tinkerpop.gremlin.process.traversal.Order;
import org.apache.tinkerpop.gremlin.process.traversal.P;
import org.apache.tinkerpop.gremlin.process.traversal.util.AndP;
import org.apache.tinkerpop.gremlin.process.traversal.util.ConnectiveP;
import org.apache.tinkerpop.gremlin.process.traversal.util.OrP;
import org.jspecify.annotations.Nullable;

/** Gremlin's comparisons, with short cuts for the usual pairs of classes. Every other pair goes to TinkerPop. */
public final class Comparisons {
    private static final int UNUSUAL = Integer.MIN_VALUE;
    private static final int WORTH_HASHING = 2;

    private Comparisons() {}

    public static int order(@Nullable Object first, @Nullable Object second) {
        int order = quickly(first, second);
        try {
            return order != UNUSUAL ? order : Order.asc.compare(first, second);
        } catch (ClassCastException e) {
            // TinkerPop merges the copies of a row before it sorts, and so never compares their keys.
            if (Objects.equals(first, second)) {
                return 0;
            }
            throw e;
        }
    }

    public static boolean test(Compare comparison, @Nullable Object first, @Nullable Object second) {
        return test(comparison, accepted(comparison), first, second);
    }

    private static boolean test(Compare comparison, int accepted, @Nullable Object first, @Nullable Object second) {
        int order = quickly(first, second);
        return order == UNUSUAL ? comparison.test(first, second) : (accepted >> (order + 1) & 1) != 0;
    }

    /** Whether a comparison holds between two values whose order is -1, 0 or 1. */
    public static boolean accepts(Compare comparison, int order) {
        return (accepted(comparison) >> (order + 1) & 1) != 0;
    }

    /** Bits for less, equal and greater, from the lowest up. */
    private static int accepted(Compare comparison) {
        return switch (comparison) {
            case lt -> 0b001;
            case eq -> 0b010;
            case lte -> 0b011;
            case gt -> 0b100;
            case neq -> 0b101;
            case gte -> 0b110;
        };
    }

    /** As {@code has()} tests what a key holds: nothing, one value or {@link MultiValue}. */
    public static boolean anyPasses(@Nullable Object held, Predicate<@Nullable Object> predicate) {
        return held instanceof MultiValue several
                ? several.values().stream().anyMatch(predicate)
                : held != null && predicate.test(held);
    }

    /** -1, 0, 1 or {@link #UNUSUAL}. */
    private static int quickly(@Nullable Object first, @Nullable Object second) {
        if (first instanceof Integer left) {
            if (second instanceof Integer right) {
                return Long.signum((long) left - right);
            }
            return second instanceof Long right ? Long.compare(left, right) : withDouble(left, second);
        }
        if (first instanceof Long left) {
            return second instanceof Long || second instanceof Integer
                    ? Long.compare(left, ((Number) second).longValue())
                    : UNUSUAL;
        }
        if (first instanceof Double left && !left.isNaN()) {
            return second instanceof Integer right ? Double.compare(left, right) : withDouble(left, second);
        }
        if (first instanceof String left && second instanceof String right) {
            return Integer.signum(left.compareTo(right));
        }
        return first instanceof Boolean left && second instanceof Boolean right ? left.compareTo(right) : UNUSUAL;
    }

    private static int withDouble(double left, @Nullable Object second) {
        return second instanceof Double right && !right.isNaN() ? Double.compare(left, right) : UNUSUAL;
    }

    @SuppressWarnings("unchecked")
    public static Predicate<@Nullable Object> of(P<?> predicate) {
        P<Object> plain = (P<Object>) predicate;
        if (predicate.getClass() == AndP.class || predicate.getClass() == OrP.class) {
            List<Predicate<@Nullable Object>> parts = new ArrayList<>(2);
            ((ConnectiveP<Object>) plain).getPredicates().forEach(part -> parts.add(of(part)));
            boolean all = predicate instanceof AndP;
            return value -> {
                for (int i = 0; i < parts.size(); i++) {
                    if (parts.get(i).test(value) != all) {
                        return !all;
                    }
                }
                return all;
            };
        }
        if (predicate.getClass() == NotP.class) {
            return of(predicate.negate()).negate();
        }
        if (predicate.getClass() != P.class) {
            return InterruptibleRegex.in(plain);
        }
        Object test = predicate.getBiPredicate();
        Object operand = predicate.getValue();
        if (test == Compare.eq && operand instanceof String text) {
            return text::equals;
        }
        if (test instanceof Compare comparison) {
            int accepted = accepted(comparison);
            return value -> test(comparison, accepted, value, operand);
        }
        if (test instanceof Contains contains
                && operand instanceof Collection<?> operands
                && operands.size() >= WORTH_HASHING) {
            HashedWithin within = new HashedWithin(operands);
            return contains == Contains.within ? within : within.negate();
        }
        return InterruptibleRegex.in(plain);
    }

    /** Whether it equals just what it equals in Java. */
    public static boolean equalsAsInJava(Object value) {
        return value instanceof String
                || value instanceof UUID
                || value instanceof Boolean
                || value instanceof OffsetDateTime
                || value.getClass() == Date.class
                || value instanceof CairnVertex;
    }

    /** Numbers that are equal under any of Gremlin's promotions round to one float. */
    public static Float rounded(Number number) {
        return (float) number.doubleValue() + 0.0f;
    }

    public static boolean isWhole(@Nullable Object value) {
        return value instanceof Integer || value instanceof Long || value instanceof Short || value instanceof Byte;
    }
}
