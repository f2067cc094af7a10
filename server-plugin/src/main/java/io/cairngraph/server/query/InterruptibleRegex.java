package io.cairngraph.server.query;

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
import org.apache.tinkerpop.gremlin.process.traversal.util.TraversalInterruptedException;

/** TinkerPop's {@code regex()}, made to notice a timeout: one match of a short pattern can otherwise take years. */
final class InterruptibleRegex extends Text.RegexPredicate {
    private static final long serialVersionUID = 1;

    private final Pattern pattern;

    private InterruptibleRegex(String expression, boolean negate) {
        super(expression, negate);
        pattern = Pattern.compile(expression);
    }

    /** The same predicate, with every regular expression in it replaced. */
    @SuppressWarnings("unchecked") // A predicate that holds a regular expression tests strings.
    static <V> P<V> in(P<V> predicate) {
        if (predicate instanceof ConnectiveP<V> connective) {
            List<P<V>> parts = connective.getPredicates().stream()
                    .map(InterruptibleRegex::in)
                    .toList();
            return predicate instanceof AndP ? new AndP<>(parts) : new OrP<>(parts);
        }
        if (predicate instanceof NotP) {
            return new NotP<>(in(predicate.negate()));
        }
        Object test = predicate.getBiPredicate();
        return test instanceof Text.RegexPredicate regex
                ? (P<V>) new TextP(new InterruptibleRegex(regex.getPattern(), regex.isNegate()), regex.getPattern())
                : predicate;
    }

    @Override
    public boolean test(String value, String expression) {
        return isNegate() != pattern.matcher(new Watched(value)).find();
    }

    @Override
    public PBiPredicate<String, String> negate() {
        return new InterruptibleRegex(getPattern(), !isNegate());
    }

    private record Watched(String text) implements CharSequence {
        @Override
        public char charAt(int index) {
            if (Thread.currentThread().isInterrupted()) {
                throw new TraversalInterruptedException();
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
