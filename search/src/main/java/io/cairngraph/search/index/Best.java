package io.cairngraph.search.index;

import io.cairngraph.QueryTooLargeException;
import io.cairngraph.engine.record.Locator;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import java.util.function.Predicate;
import org.apache.lucene.util.Bits;
import org.jspecify.annotations.Nullable;

/** The elements with the highest scores so far, up to a limit. Of two with one score, the older element wins. */
public final class Best {
    /** What a result costs in the heap until the traversal has taken it. */
    private static final int BYTES_EACH = 100;

    private static final Comparator<Scored> WORST_FIRST = (one, other) -> one.score != other.score
            ? Double.compare(one.score, other.score)
            : Long.compare(other.element.key(), one.element.key());

    public record Scored(Locator element, double score) {}

    private final int limit;
    private final long allowance;
    private final @Nullable Predicate<Locator> wanted;
    private final PriorityQueue<Scored> kept = new PriorityQueue<>(WORST_FIRST);
    private double floor = Double.NEGATIVE_INFINITY;

    /**
     * @param allowance the bytes that it may hold
     * @param wanted which of the elements that the transaction sees may get in; null for all
     */
    public Best(int limit, long allowance, @Nullable Predicate<Locator> wanted) {
        this.wanted = wanted;
        this.limit = limit;
        this.allowance = allowance;
    }

    public int limit() {
        return limit;
    }

    public boolean isFull() {
        return kept.size() == limit;
    }

    /** No lower score can get in. */
    public double floor() {
        return floor;
    }

    /** The documents that a high enough score would get in; null for all. */
    public @Nullable Bits eligible(Leaf leaf) {
        return wanted == null ? leaf.admitted() : leaf.admitted(wanted);
    }

    /** Takes the document's element if its score is high enough and the transaction sees it. */
    public void offer(Leaf leaf, int document, double score) throws IOException {
        Locator element = score < floor ? null : leaf.admit(document);
        if (element != null) {
            offer(element, score);
        }
    }

    public void offer(Locator element, double score) {
        if (wanted != null && !wanted.test(element)) {
            return;
        }
        kept.add(new Scored(element, score));
        if (kept.size() > limit) {
            kept.remove();
        }
        if (isFull()) {
            floor = kept.element().score;
        } else if ((long) kept.size() * BYTES_EACH > allowance) {
            throw new QueryTooLargeException(allowance, "the results of a search. Give it a lower limit.");
        }
    }

    /** The best first. */
    public List<Scored> sorted() {
        List<Scored> all = new ArrayList<>(kept);
        all.sort(WORST_FIRST.reversed());
        return all;
    }
}
