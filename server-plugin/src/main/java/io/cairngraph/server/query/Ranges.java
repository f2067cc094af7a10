package io.cairngraph.server.query;

import io.cairngraph.server.query.syntax.Expression.Range;
import io.cairngraph.server.query.syntax.Mistake;
import java.util.ArrayList;
import java.util.List;
import java.util.function.LongFunction;
import org.jspecify.annotations.Nullable;

/** The lists that {@code 1..5} and {@code 'a'..'e'} stand for, upwards or downwards. */
final class Ranges {
    /** As in TinkerPop's grammar. */
    private static final int WIDEST = 1_000_000;

    private Ranges() {}

    static List<Object> between(@Nullable Object first, @Nullable Object last, Range range) {
        Values.checkInterrupt();
        Long from = Overloads.whole(first);
        Long to = Overloads.whole(last);
        if (from != null && to != null) {
            boolean wide = first instanceof Long || last instanceof Long;
            return list(from, to, range, value -> wide ? (Object) value : (Object) (int) value);
        } else if (first instanceof String low && last instanceof String high && low.length() == high.length()) {
            if (low.isEmpty()) {
                return new ArrayList<>();
            }
            int end = low.length() - 1;
            String prefix = low.substring(0, end);
            if (high.startsWith(prefix)) {
                return list(low.charAt(end), high.charAt(end), range, value -> prefix + (char) value);
            }
        }
        throw new Mistake(
                range.place(), "A range joins two integers, or two strings that differ in their last letter.");
    }

    private static List<Object> list(long from, long to, Range range, LongFunction<Object> item) {
        if (Math.abs((double) to - from) > WIDEST) {
            throw new Mistake(
                    range.place(), "A range has at most " + WIDEST + " items. Compare with between() instead.");
        }
        List<Object> items = new ArrayList<>();
        for (long i = 0; i < Math.abs(to - from) + (range.exclusive() ? 0 : 1); i++) {
            items.add(item.apply(from <= to ? from + i : from - i));
        }
        return items;
    }
}
