package io.cairngraph.process.cost;

import io.cairngraph.catalog.Catalog;
import io.cairngraph.catalog.IndexDefinition;
import io.cairngraph.catalog.Label;
import io.cairngraph.codec.Counters;
import io.cairngraph.engine.tx.Transaction;
import io.cairngraph.process.logical.Ranking;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.LongSupplier;
import java.util.function.Supplier;
import org.apache.tinkerpop.gremlin.process.traversal.P;
import org.jspecify.annotations.Nullable;

/**
 * Picks the index ranges with the fewest entries. The counters give the sizes of labels and whole indexes. For a part of
 * an index the planner looks: it reads ahead in all rivals by turns, and the first to end wins. That is exact where an
 * estimate would be wrong on skewed data, and what the winner has read is not wasted.
 */
public final class Planner {
    /** An index entry costs about this many elements of a scan, so past this share a scan is quicker. */
    private static final int SCAN_ADVANTAGE = 24;
    /** Below this many entries an index is always good enough. */
    private static final int FEW = 1024;

    private static final int LONGEST_LOOK = 1 << 18;

    private final Supplier<Transaction> transactions;
    private final Transaction transaction;
    private final Label label;
    private final Search search;
    private boolean hasIndex;

    public Planner(Supplier<Transaction> transactions, Label label, Search search) {
        this.transactions = transactions;
        this.transaction = transactions.get();
        this.label = label;
        this.search = search;
    }

    /** Whether an index on a key would have to read only a part of its entries for a predicate. */
    @SuppressWarnings("ReferenceEquality")
    public static boolean narrows(Catalog catalog, Label label, String key, P<?> predicate) {
        return new KeyValues(label, catalog.keyId(key)).spans(predicate) != Span.ANY;
    }

    /** After {@link #select}: whether some index could have served, even if a scan is quicker. */
    public boolean hasIndex() {
        return hasIndex;
    }

    /**
     * Null if the elements should be scanned instead.
     *
     * @param scanSize how many elements that scan would read; asked only when it matters
     */
    public @Nullable Selection select(LongSupplier scanSize) {
        if (transaction.catalog().indexes().on(label).isEmpty()) {
            return null;
        }
        Selection ordered = selectOrdered(scanSize);
        return transaction.catalog().indexes().hasSearch() ? preferText(ordered, scanSize) : ordered;
    }

    /** A text index finds all of its candidates at once, so it is asked only if no other has found a few. */
    private @Nullable Selection preferText(@Nullable Selection ordered, LongSupplier scanSize) {
        if (search.source() >= 0 || search.target() >= 0) {
            return ordered;
        }
        for (IndexDefinition index : transaction.catalog().indexes().on(label)) {
            TextSearches text = new TextSearches(transaction, index, search.conditions());
            if (text.applies()) {
                hasIndex = true;
                if (ordered != null && !ordered.isRanked() && ordered.hasFewerThan(FEW)) {
                    return ordered;
                }
                // Testing a text costs about as much as fetching it, so the index wins up to a far larger share.
                long limit = ordered != null ? 8 * FEW : Math.max(FEW, scanSize.getAsLong() / 4);
                Selection found = text.select((int) Math.min(LONGEST_LOOK, limit));
                if (found != null) {
                    return found;
                }
            }
        }
        return ordered;
    }

    private @Nullable Selection selectOrdered(LongSupplier scanSize) {
        List<List<IndexRanges>> narrow = new ArrayList<>(2);
        IndexRanges ranked = null;
        IndexRanges smallestWhole = null;
        for (IndexRanges ranges : usable(search.conditions())) {
            if (ranges.atMostOne() && ranges.ranges().size() < FEW) {
                return open(List.of(ranges));
            }
            if (ranges.ranked()) {
                ranked = ranked == null || ranges.used().size() > ranked.used().size() ? ranges : ranked;
            } else if (ranges.narrows()) {
                narrow.add(List.of(ranges));
            } else if (ranges.home() < 0 && (smallestWhole == null || entries(ranges) < entries(smallestWhole))) {
                smallestWhole = ranges;
            }
        }
        for (Condition condition : search.conditions()) {
            List<IndexRanges> union = condition instanceof Condition.AnyOf any ? union(any) : null;
            if (union != null) {
                narrow.add(union);
            }
        }
        Ranking ranking = search.ranking();
        if (ranked != null && ranking != null) {
            Selection few = race(narrow, FEW + Math.min(LONGEST_LOOK, ranking.limit()), false);
            hasIndex = true;
            return few != null ? few : new Selection(transactions, List.of(ranked), ranking);
        }
        if (smallestWhole != null) {
            hasIndex = true;
            if (entries(smallestWhole) < worthwhile(scanSize)) {
                narrow.add(List.of(smallestWhole));
            }
        }
        return choose(narrow, scanSize);
    }

    private @Nullable Selection choose(List<List<IndexRanges>> rivals, LongSupplier scanSize) {
        if (rivals.isEmpty()) {
            return null;
        }
        if (rivals.size() == 1 && !search.exhaustive()) {
            return open(rivals.get(0));
        }
        long worthwhile = search.exhaustive() ? worthwhile(scanSize) : Long.MAX_VALUE;
        return race(
                rivals, Math.min(worthwhile, search.exhaustive() ? LONGEST_LOOK : 8 * FEW), worthwhile > LONGEST_LOOK);
    }

    /** The first rival to end within a number of entries; failing that, the one that uses the most conditions, or null. */
    private @Nullable Selection race(List<List<IndexRanges>> rivals, long longest, boolean settle) {
        rivals.sort(Comparator.comparingInt(parts -> -parts.get(0).used().size()));
        List<Selection> open = new ArrayList<>(rivals.size());
        rivals.forEach(parts -> open.add(open(parts)));
        long look = 2;
        while (look < longest && !open.isEmpty()) {
            look = Math.min(longest, look * 8);
            Selection best = null;
            for (Selection selection : open) {
                if (selection.hasFewerThan(best == null ? look : best.readAhead())) {
                    best = selection;
                }
            }
            if (best != null) {
                return best;
            }
        }
        return settle ? open.get(0) : null;
    }

    private Selection open(List<IndexRanges> parts) {
        hasIndex = true;
        return new Selection(transactions, parts, null);
    }

    private List<IndexRanges> usable(List<Condition> conditions) {
        List<IndexRanges> usable = new ArrayList<>(2);
        boolean atVertex = search.source() >= 0 || search.target() >= 0;
        for (IndexDefinition index : transaction.catalog().indexes().on(label)) {
            IndexRanges ranges = index.serves(transaction.number())
                            && !index.isSearch()
                            && index.isVertexCentric() == atVertex
                            && transaction.access().sees(transaction.catalog(), index)
                    ? IndexRanges.of(transaction.catalog(), index, search, conditions)
                    : null;
            if (ranges != null) {
                usable.add(ranges);
            }
        }
        return usable;
    }

    /** Ranges for each branch that can hold; null if one of them has no index. */
    private @Nullable List<IndexRanges> union(Condition.AnyOf any) {
        List<IndexRanges> parts = new ArrayList<>();
        for (List<Condition> branch : any.branches()) {
            if (!Condition.canAllHold(branch, transaction.catalog(), label)) {
                continue;
            }
            List<IndexRanges> best = usable(branch).stream()
                    .filter(ranges -> ranges.narrows() || ranges.home() < 0)
                    .max(Comparator.comparing(IndexRanges::narrows)
                            .thenComparingInt(ranges -> ranges.used().size()))
                    .map(List::of)
                    .orElse(null);
            for (Condition condition : branch) {
                best = best == null && condition instanceof Condition.AnyOf nested ? union(nested) : best;
            }
            if (best == null) {
                return null;
            }
            parts.addAll(best);
        }
        return parts.isEmpty() ? null : parts;
    }

    private long entries(IndexRanges ranges) {
        return transaction.stored(Counters.entries(ranges.index().id()));
    }

    private static long worthwhile(LongSupplier scanSize) {
        return Math.max(FEW, scanSize.getAsLong() / SCAN_ADVANTAGE);
    }
}
