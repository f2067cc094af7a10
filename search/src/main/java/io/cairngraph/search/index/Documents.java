package io.cairngraph.search.index;

import com.carrotsearch.hppc.BitMixer;
import io.cairngraph.catalog.ElementKind;
import io.cairngraph.catalog.IndexDefinition;
import io.cairngraph.codec.Bytes;
import io.cairngraph.codec.Values;
import io.cairngraph.engine.record.Locator;
import io.cairngraph.engine.search.SearchRow;
import io.cairngraph.engine.tx.Transaction;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Collection;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.IntPredicate;
import org.apache.lucene.document.Document;
import org.apache.lucene.document.LongPoint;
import org.apache.lucene.document.NumericDocValuesField;
import org.apache.lucene.index.DocValues;
import org.apache.lucene.index.IndexWriter;
import org.apache.lucene.index.LeafReader;
import org.apache.lucene.index.NumericDocValues;
import org.apache.lucene.search.DocIdSetIterator;
import org.apache.lucene.search.Query;
import org.apache.lucene.util.Bits;
import org.apache.lucene.util.FixedBitSet;

/** Writes one document for each element that has indexed values, with the fields that name the element. */
public final class Documents {
    static final String KEY = "key";
    static final String ENDS = "ends";
    static final String FINGERPRINT = "fingerprint";
    private static final int ELEMENTS_PER_FETCH = 256;

    private final IndexDefinition index;
    private final Layout layout;
    private final IndexWriter writer;
    private final BiConsumer<SearchRow, IllegalArgumentException> onBadValue;

    /** An element whose values the layout refuses is left out, unless {@code onBadValue} throws. */
    Documents(
            IndexDefinition index,
            Layout layout,
            IndexWriter writer,
            BiConsumer<SearchRow, IllegalArgumentException> onBadValue) {
        this.index = index;
        this.layout = layout;
        this.writer = writer;
        this.onBadValue = onBadValue;
    }

    /** Matches the documents of these elements. */
    public static Query of(Collection<Locator> elements) {
        return LongPoint.newSetQuery(
                KEY, elements.stream().mapToLong(Locator::key).toArray());
    }

    /** The documents, deleted ones too, of the edges whose source and target both pass a test. */
    public static Bits edgesBetween(LeafReader segment, IntPredicate vertices) throws IOException {
        FixedBitSet found = new FixedBitSet(segment.maxDoc());
        NumericDocValues ends = DocValues.getNumeric(segment, ENDS);
        while (ends.nextDoc() != DocIdSetIterator.NO_MORE_DOCS) {
            Scope.checkInterrupt(ends.docID());
            if (vertices.test((int) (ends.longValue() >>> 32)) && vertices.test((int) ends.longValue())) {
                found.set(ends.docID());
            }
        }
        return found;
    }

    /** Changes with the element and with its values. */
    static long fingerprint(SearchRow row) {
        byte[] values = Values.encode(row.values());
        long hash = (Bytes.hash(values, 0, values.length) + row.element().ends()) * 0x9e3779b97f4a7c15L;
        return BitMixer.mix64(hash + row.element().key());
    }

    /** Adds all that the transaction's snapshot has. The step comes before each element, and may throw. */
    void addAll(Transaction transaction, Runnable step) {
        SearchRow.readAll(transaction, index, row -> {
            step.run();
            add(row);
        });
    }

    /** Makes the documents of some elements, none named twice, what the transaction has. */
    void replace(Transaction transaction, Collection<Locator> elements, Runnable step) throws IOException {
        delete(elements);
        add(transaction, elements, step);
    }

    /** As {@link #replace}, for elements that changed too long ago to be at hand. */
    void replaceUncached(Transaction transaction, Collection<Locator> elements, Runnable step) throws IOException {
        delete(elements);
        List<Locator> all = List.copyOf(elements);
        for (int from = 0; from < all.size(); from += ELEMENTS_PER_FETCH) {
            List<Locator> some = all.subList(from, Math.min(all.size(), from + ELEMENTS_PER_FETCH));
            SearchRow.prefetch(transaction, index, some);
            add(transaction, some, step);
        }
    }

    private void delete(Collection<Locator> elements) throws IOException {
        if (writer.getDocStats().maxDoc > 0) {
            writer.deleteDocuments(of(elements));
        }
    }

    private void add(Transaction transaction, Collection<Locator> elements, Runnable step) {
        for (Locator element : elements) {
            step.run();
            SearchRow row = SearchRow.read(transaction, index, element);
            if (!row.isEmpty()) {
                add(row);
            }
        }
    }

    private void add(SearchRow row) {
        Document document = new Document();
        try {
            layout.addFields(document, row.values());
        } catch (IllegalArgumentException e) {
            onBadValue.accept(row, e);
            return;
        }
        document.add(new LongPoint(KEY, row.element().key()));
        document.add(new NumericDocValuesField(KEY, row.element().key()));
        document.add(new NumericDocValuesField(FINGERPRINT, fingerprint(row)));
        if (index.label().kind() == ElementKind.EDGE) {
            document.add(new NumericDocValuesField(ENDS, row.element().ends()));
        }
        try {
            writer.addDocument(document);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
