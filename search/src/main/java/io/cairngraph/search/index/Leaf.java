package io.cairngraph.search.index;

import com.carrotsearch.hppc.LongHashSet;
import io.cairngraph.catalog.ElementKind;
import io.cairngraph.catalog.Label;
import io.cairngraph.engine.record.Locator;
import io.cairngraph.engine.search.SearchRow;
import io.cairngraph.engine.tx.Transaction;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.function.Predicate;
import org.apache.lucene.index.CorruptIndexException;
import org.apache.lucene.index.DocValues;
import org.apache.lucene.index.LeafReader;
import org.apache.lucene.index.LeafReaderContext;
import org.apache.lucene.index.NumericDocValues;
import org.apache.lucene.search.DocIdSetIterator;
import org.apache.lucene.search.Scorer;
import org.apache.lucene.search.Weight;
import org.apache.lucene.util.Bits;
import org.jspecify.annotations.Nullable;

/** One segment, and which of its documents stand for an element that the transaction sees. */
public final class Leaf {
    private final Transaction transaction;
    private final Label label;
    private final LeafReaderContext context;
    private final @Nullable Bits live;
    private final @Nullable LongHashSet superseded;
    private @Nullable NumericDocValues keys;
    private @Nullable NumericDocValues ends;

    /** {@code superseded} is null for a leaf of the overlay. */
    Leaf(Transaction transaction, Label label, LeafReaderContext context, @Nullable LongHashSet superseded) {
        this.transaction = transaction;
        this.label = label;
        this.context = context;
        this.live = context.reader().getLiveDocs();
        this.superseded = superseded;
    }

    public LeafReader reader() {
        return context.reader();
    }

    public boolean isOverlay() {
        return superseded == null;
    }

    /** Deleted documents too. */
    public DocIdSetIterator matches(Weight filter) throws IOException {
        Scorer scorer = filter.scorer(context);
        return scorer == null ? DocIdSetIterator.empty() : scorer.iterator();
    }

    /** The document's element, or null if it does not count. Ascending order is quickest. */
    public @Nullable Locator admit(int document) throws IOException {
        if (live != null && !live.get(document)) {
            return null;
        }
        keys = at(keys, Documents.KEY, document);
        long key = keys.longValue();
        if (superseded != null && superseded.contains(key)) {
            return null;
        }
        long endsOfEdge = 0;
        if (label.kind() == ElementKind.EDGE) {
            ends = at(ends, Documents.ENDS, document);
            endsOfEdge = ends.longValue();
        }
        Locator element = new Locator(key, endsOfEdge);
        return SearchRow.isShown(transaction, label, element) ? element : null;
    }

    /** The documents that {@link #admit} takes; null for all. */
    @Nullable
    Bits admitted() {
        if ((superseded == null || superseded.isEmpty())
                && !transaction.isFiltered(label)
                && !transaction.hasWrites()) {
            return live;
        }
        return admitted(element -> true);
    }

    /** The documents that {@link #admit} takes, and whose elements pass a test. */
    Bits admitted(Predicate<Locator> wanted) {
        return new Bits() {
            @Override
            public boolean get(int document) {
                try {
                    Locator element = admit(document);
                    return element != null && wanted.test(element);
                } catch (IOException e) {
                    throw new UncheckedIOException(e);
                }
            }

            @Override
            public int length() {
                return reader().maxDoc();
            }
        };
    }

    /** Lucene reads values only forward. */
    private NumericDocValues at(@Nullable NumericDocValues known, String field, int document) throws IOException {
        NumericDocValues values =
                known == null || known.docID() > document ? DocValues.getNumeric(reader(), field) : known;
        if (!values.advanceExact(document)) {
            throw new CorruptIndexException("a document names no element", reader().toString());
        }
        return values;
    }
}
