package io.cairngraph.process.cost;

import io.cairngraph.catalog.Column;
import io.cairngraph.catalog.Label;
import io.cairngraph.codec.Bytes;
import io.cairngraph.codec.Sortable;
import io.cairngraph.codec.ValueType;
import io.cairngraph.process.logical.Ranking;
import java.util.ArrayList;
import java.util.Collection;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import org.apache.tinkerpop.gremlin.process.traversal.Compare;
import org.apache.tinkerpop.gremlin.process.traversal.Contains;
import org.apache.tinkerpop.gremlin.process.traversal.P;
import org.apache.tinkerpop.gremlin.process.traversal.Text;
import org.apache.tinkerpop.gremlin.process.traversal.TextP;
import org.apache.tinkerpop.gremlin.process.traversal.util.AndP;
import org.apache.tinkerpop.gremlin.process.traversal.util.ConnectiveP;
import org.jspecify.annotations.Nullable;

/**
 * The classes that one key's values have under one label, and what follows for its index bytes: which spans surely cover
 * a predicate, and whether byte order is Gremlin's order.
 *
 * <p>Gremlin compares two numbers after rounding both to a common class, so its equality is not even transitive. Where
 * such rounding can happen, a span is widened by one step of the coarsest class involved.
 */
final class KeyValues {
    private static final Set<ValueType> INTEGERS =
            EnumSet.of(ValueType.BYTE, ValueType.SHORT, ValueType.INTEGER, ValueType.LONG);
    private static final Set<ValueType> EXACT_AS_DOUBLES =
            EnumSet.of(ValueType.BYTE, ValueType.SHORT, ValueType.INTEGER, ValueType.DOUBLE);
    /** Whole numbers below this are exact in every class. */
    private static final double SMALL = 1 << 24;

    private final Set<ValueType> types = EnumSet.noneOf(ValueType.class);
    private final boolean repeats;

    KeyValues(Label label, int keyId) {
        List<Column> columns = label.columns(keyId);
        for (int i = 0; i < columns.size(); i++) {
            types.add(columns.get(i).type());
        }
        repeats = label.mayRepeat(keyId);
    }

    boolean mayRepeat() {
        return repeats;
    }

    boolean servesOrder(Ranking ranking) {
        if (repeats) {
            return false;
        }
        if (types.size() == 1) {
            ValueType type = types.iterator().next();
            return Sortable.isExact(type)
                    || type == ValueType.FLOAT
                    || type == ValueType.LONG
                    || EXACT_AS_DOUBLES.contains(type);
        }
        return !ranking.oneClass() && (INTEGERS.containsAll(types) || EXACT_AS_DOUBLES.containsAll(types));
    }

    /** Sorted, disjoint spans that hold every value that passes. */
    List<Span> spans(@Nullable P<?> predicate) {
        if (predicate instanceof ConnectiveP<?> connective) {
            boolean all = predicate instanceof AndP;
            List<Span> spans = all ? Span.ANY : new ArrayList<>();
            for (P<?> part : connective.getPredicates()) {
                if (all) {
                    spans = Span.intersection(spans, spans(part));
                } else {
                    spans.addAll(spans(part));
                }
            }
            return all ? spans : Span.union(spans);
        }
        if (predicate == null || (predicate.getClass() != P.class && predicate.getClass() != TextP.class)) {
            return Span.ANY;
        }
        Object test = predicate.getBiPredicate();
        Object operand = predicate.getValue();
        if (test instanceof Compare comparison && comparison != Compare.neq) {
            return spans(comparison, operand);
        }
        if (test == Contains.within && operand instanceof Collection<?> operands) {
            List<Span> spans = new ArrayList<>();
            operands.forEach(each -> spans.addAll(spans(Compare.eq, each)));
            return Span.union(spans);
        }
        // On any other class startingWith throws, and a prefix scan would hide that.
        if (test == Text.startingWith && operand instanceof String prefix && types.equals(Set.of(ValueType.STRING))) {
            byte[] from = Sortable.textPrefix(prefix);
            return List.of(new Span(from, Bytes.after(from), false));
        }
        return Span.ANY;
    }

    private List<Span> spans(Compare comparison, @Nullable Object operand) {
        if (operand == null || (operand instanceof Number number && Double.isNaN(number.doubleValue()))) {
            return List.of();
        }
        ValueType type = ValueType.ofClass(operand.getClass());
        if (type == null) {
            return Span.ANY;
        }
        boolean exact = operand instanceof Number number ? comparesExactly(number, type) : Sortable.isExact(type);
        Span equal = exact ? Span.point(Sortable.encode(operand)) : around(operand, type);
        if (comparison == Compare.eq) {
            return List.of(equal);
        }
        byte[] valueClass = Sortable.classOf(operand);
        Span span = switch (comparison) {
            case lt -> new Span(valueClass, exact ? equal.from() : equal.to(), false);
            case lte -> new Span(valueClass, equal.to(), false);
            case gt -> new Span(exact ? equal.to() : equal.from(), Bytes.after(valueClass), false);
            default -> new Span(equal.from(), Bytes.after(valueClass), false);
        };
        return List.of(span);
    }

    private boolean comparesExactly(Number operand, ValueType type) {
        if (isBig(type) || types.contains(ValueType.BIG_INTEGER) || types.contains(ValueType.BIG_DECIMAL)) {
            return false;
        }
        double value = operand.doubleValue();
        if (Math.abs(value) < SMALL && value == Math.rint(value)) {
            return true;
        }
        for (ValueType stored : types) {
            boolean alike = stored == type
                    || (INTEGERS.contains(stored) && INTEGERS.contains(type))
                    || (EXACT_AS_DOUBLES.contains(stored) && EXACT_AS_DOUBLES.contains(type));
            if (!alike && Number.class.isAssignableFrom(stored.javaClass())) {
                return false;
            }
        }
        return true;
    }

    private Span around(Object operand, ValueType type) {
        if (!(operand instanceof Number number)) {
            byte[] prefix = Sortable.coarse(operand);
            return new Span(prefix, Bytes.after(prefix), false);
        }
        double value = number.doubleValue();
        boolean floats = type == ValueType.FLOAT || types.contains(ValueType.FLOAT);
        double low = floats ? Math.nextDown((float) value) : Math.nextDown(value);
        double high = floats ? Math.nextUp((float) value) : Math.nextUp(value);
        return new Span(Sortable.nearest(low), Bytes.after(Sortable.nearest(high)), false);
    }

    private static boolean isBig(ValueType type) {
        return type == ValueType.BIG_INTEGER || type == ValueType.BIG_DECIMAL;
    }
}
