package io.cairngraph.benchmarks.harness;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;

/** Makes results comparable between engines, and between JVMs. */
public final class Answers {
    /** Sums of doubles depend on the order of their terms in the last digits. Whole numbers are compared exactly. */
    private static final MathContext DIGITS = new MathContext(11);

    private static final int SHOWN = 80;

    private Answers() {}

    /**
     * A line that is equal for equal answers: how they begin, and a digest of the whole. A number's class doesn't
     * count, nor does the order inside a collection or map. The order inside a path does.
     *
     * @param turns the results of several runs of one query
     * @param ordered whether the order of a run's results counts
     */
    public static String fingerprint(List<? extends List<?>> turns, boolean ordered) {
        String text =
                turns.stream().map(results -> join(results.stream(), ordered)).collect(joining());
        String beginning = text.substring(0, Math.min(SHOWN, text.length())).replaceAll("\\s", " ");
        return beginning + " #" + UUID.nameUUIDFromBytes(text.getBytes(UTF_8));
    }

    private static String text(Object value) {
        if (value instanceof Long || value instanceof BigInteger) {
            return value.toString();
        } else if (value instanceof Number number && Double.isFinite(number.doubleValue())) {
            return new BigDecimal(number.toString(), DIGITS)
                    .stripTrailingZeros()
                    .toPlainString();
        } else if (value instanceof Map<?, ?> map) {
            return text(map.entrySet());
        } else if (value instanceof Map.Entry<?, ?> entry) {
            return text(entry.getKey()) + "=" + text(entry.getValue());
        } else if (value instanceof Iterable<?> items) {
            return join(StreamSupport.stream(items.spliterator(), false), !(value instanceof Collection));
        }
        return String.valueOf(value);
    }

    private static String join(Stream<?> items, boolean ordered) {
        Stream<String> texts = items.map(Answers::text);
        return (ordered ? texts : texts.sorted()).collect(joining(",", "[", "]"));
    }
}
