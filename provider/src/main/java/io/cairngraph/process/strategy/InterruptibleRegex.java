package io.cairngraph.process.strategy;

import io.cairngraph.concurrent.Workers;
import java.util.List;
import java.util.regex.Pattern;
import org.apache.tinkerpop.gremlin.process.traversal.NotP;
import org.apache.tinkerpop.gremlin.process.traversal.P;
import org.apache.tinkerpop.gremlin.process.traversal.PBiPredicate;
import org.apache.tinkerpop.gremlin.process.traversal.Text;
import org.apache.tinkerpop.gremlin.process.traversal.TextP;
import org.apache.tinkerpop.gremlin.process.traversal.util.AndP;
import org.apache.tinkerpop.gremlin.process.traversal.util.ConnectiveP;
import org.apache.tinkerpop.gremlin.process.traversal.util.OrP;

/** TinkerPop's {@code regex()}, made to notice a timeout: one match of a short pattern can otherwise take years. */
public final class InterruptibleRegex extends Text.RegexPredicate {
    private static final long serialVersionUID = 1;

    private final Pattern pattern;

    private InterruptibleRegex(String expression, boolean negate) {
        super(expression, negate);
        pattern = Pattern.compile(expression);
    }

    /** The predicate with every regular expression in it replaced; the very same one if it holds none. */
    @SuppressWarnings("unchecked") // A predicate that holds a regular expression tests strings.
    public static <V> P<V> in(P<V> predicate) {
        if (!isIn(predicate)) {
            return predicate;
        }
        if (predicate instanceof ConnectiveP<V> connective) {
            List<P<V>> parts = connective.getPredicates().stream()
                    .map(InterruptibleRegex::in)
                    .toList();
            return predicate instanceof AndP ? new AndP<>(parts) : new OrP<>(parts);
        }
        if (predicate instanceof NotP) {
            return new NotP<>(in(predicate.negate()));
        }
        Text.RegexPredicate regex = (Text.RegexPredicate) (Object) predicate.getBiPredicate();
        return (P<V>) new TextP(new InterruptibleRegex(regex.getPattern(), regex.isNegate()), regex.getPattern());
    }

    /** Whether it holds one of TinkerPop's own regular expressions. */
    public static boolean isIn(P<?> predicate) {
        if (predicate instanceof ConnectiveP<?> connective) {
            return connective.getPredicates().stream().anyMatch(InterruptibleRegex::isIn);
        }
        Object test = predicate.getBiPredicate();
        return predicate instanceof NotP
                ? isIn(predicate.negate())
                : test != null && test.getClass() == Text.RegexPredicate.class;
    }

    @Override
    public boolean test(String value, String expression) {
        return isNegate() != pattern.matcher(new Watched(value)).find();
    }

    @Override
    public PBiPredicate<String, String> negate() {
        return new InterruptibleRegex(getPattern(), !isNegate());
    }

    private static final class Watched implements CharSequence {
        private static final int READS_PER_CHECK = 1 << 12;

        private final String text;
        private int reads;

        Watched(String text) {
            this.text = text;
        }

        @Override
        public char charAt(int index) {
            if (++reads % READS_PER_CHECK == 0) {
                Workers.checkCurrent();
            }
            return text.charAt(index);
        }

        @Override
        public int length() {
            return text.length();
        }

        @Override
        public CharSequence subSequence(int start, int end) {
            return text.subSequence(start, end);
        }

        @Override
        public String toString() {
            return text;
        }
    }
}
