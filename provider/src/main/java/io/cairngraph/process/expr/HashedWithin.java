package io.cairngraph.process.expr;

import com.carrotsearch.hppc.LongHashSet;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.tinkerpop.gremlin.process.traversal.Contains;
import org.apache.tinkerpop.gremlin.structure.Vertex;
import org.jspecify.annotations.Nullable;

/** {@code within()} by hashing. Gremlin's equality is not Java's, so each class of value is looked up in its own way. */
final class HashedWithin implements java.util.function.Predicate<@Nullable Object> {
    private final Set<Object> plain = new HashSet<>();
    private final LongHashSet wholes = new LongHashSet();

    private final Map<Float, List<Object>> fractionsByFloat = new HashMap<>();

    private final List<@Nullable Object> others = new ArrayList<>();
    private final Collection<?> all;
    private @Nullable Map<Float, List<Object>> wholesByFloat;

    HashedWithin(Collection<?> all) {
        this.all = all;
        for (Object item : all) {
            if (item != null && Comparisons.equalsAsInJava(item)) {
                plain.add(item);
            } else if (item instanceof Number number && Comparisons.isWhole(number)) {
                wholes.add(number.longValue());
            } else if (item instanceof Number number) {
                put(fractionsByFloat, number);
            } else {
                others.add(item);
            }
        }
    }

    private static void put(Map<Float, List<Object>> byFloat, Number number) {
        byFloat.computeIfAbsent(Comparisons.rounded(number), absent -> new ArrayList<>(1))
                .add(number);
    }

    @Override
    public boolean test(@Nullable Object value) {
        if (value != null && Comparisons.equalsAsInJava(value)) {
            return plain.contains(value) || (!others.isEmpty() && Contains.within.test(value, others));
        }
        if (!(value instanceof Number number)) {
            return Contains.within.test(value, value instanceof Vertex ? all : others);
        }
        return (Comparisons.isWhole(number) ? wholes.contains(number.longValue()) : isIn(wholesByFloat(), number))
                || (!fractionsByFloat.isEmpty() && isIn(fractionsByFloat, number));
    }

    private static boolean isIn(Map<Float, List<Object>> byFloat, Number number) {
        return Contains.within.test(number, byFloat.getOrDefault(Comparisons.rounded(number), List.of()));
    }

    private Map<Float, List<Object>> wholesByFloat() {
        if (wholesByFloat == null) {
            wholesByFloat = new HashMap<>();
            for (Object item : all) {
                if (item instanceof Number number && Comparisons.isWhole(number)) {
                    put(wholesByFloat, number);
                }
            }
        }
        return wholesByFloat;
    }
}
