package io.cairngraph.search.index;

import com.carrotsearch.hppc.LongHashSet;
import io.cairngraph.catalog.Label;
import io.cairngraph.engine.record.Locator;
import io.cairngraph.engine.tx.Transaction;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.lucene.index.IndexReader;
import org.apache.lucene.index.LeafReaderContext;
import org.apache.lucene.search.DocIdSetIterator;
import org.apache.lucene.search.IndexSearcher;
import org.apache.lucene.search.Query;
import org.apache.lucene.search.ScoreMode;
import org.apache.lucene.search.Weight;
import org.apache.tinkerpop.gremlin.process.traversal.util.TraversalInterruptedException;

/** The documents that one search reads. Each must pass {@link Leaf#admit} to count. For one thread. */
public final class Scope {
    /** A search. Nothing that it takes from the scope may be used after it returns. */
    public interface Reading<R> {
        R read(Scope scope) throws IOException;
    }

    private final Transaction transaction;
    private final IndexSearcher searcher;
    private final List<Leaf> leaves = new ArrayList<>();

    /** The first leaves are those of the files, in which some elements are superseded; the rest are the overlay's. */
    Scope(Transaction transaction, Label label, IndexReader reader, int leavesOfFiles, LongHashSet superseded) {
        this.transaction = transaction;
        this.searcher = searcherOf(reader);
        for (LeafReaderContext context : reader.leaves()) {
            leaves.add(new Leaf(transaction, label, context, context.ord < leavesOfFiles ? superseded : null));
        }
    }

    public static IndexSearcher searcherOf(IndexReader reader) {
        IndexSearcher searcher = new IndexSearcher(reader);
        // Lucene's cache of filters would lie outside the memory budget.
        searcher.setQueryCache(null);
        return searcher;
    }

    /** For a loop that counts its turns. */
    public static void checkInterrupt(long turn) {
        if ((turn & 1023) == 0 && Thread.interrupted()) {
            throw new TraversalInterruptedException();
        }
    }

    public Transaction transaction() {
        return transaction;
    }

    public IndexSearcher searcher() {
        return searcher;
    }

    /** In the order of the searcher's. */
    public List<Leaf> leaves() {
        return leaves;
    }

    /** A query for whose matches no score is wanted. */
    public Weight filter(Query query) throws IOException {
        return searcher.createWeight(searcher.rewrite(query), ScoreMode.COMPLETE_NO_SCORES, 1);
    }

    List<Locator> first(Query query, int limit) throws IOException {
        Weight weight = filter(query);
        List<Locator> found = new ArrayList<>();
        for (Leaf leaf : leaves) {
            DocIdSetIterator matches = leaf.matches(weight);
            while (found.size() < limit && matches.nextDoc() != DocIdSetIterator.NO_MORE_DOCS) {
                Locator element = leaf.admit(matches.docID());
                if (element != null) {
                    found.add(element);
                }
            }
        }
        return found;
    }
}
