package io.cairngraph.search.index;

import io.cairngraph.catalog.IndexDefinition;
import io.cairngraph.engine.search.SearchRow;
import java.io.IOException;
import java.util.Optional;
import org.apache.lucene.index.DocValues;
import org.apache.lucene.index.NumericDocValues;
import org.apache.lucene.search.DocIdSetIterator;

/** Compares an index with the data, in fixed memory: checksums, then a count and a sum of fingerprints. */
final class Audit {
    private long count;
    private long sum;

    private Audit() {}

    private void add(long fingerprint) {
        Scope.checkInterrupt(++count);
        sum += fingerprint;
    }

    /** As {@link SearchModule.Follower#verify}. */
    static Optional<String> compare(Scope scope, IndexDefinition index) throws IOException {
        IndexFiles.checkIntegrity(scope.searcher().getIndexReader());
        Audit indexed = new Audit();
        for (Leaf leaf : scope.leaves()) {
            NumericDocValues fingerprints = DocValues.getNumeric(leaf.reader(), Documents.FINGERPRINT);
            while (fingerprints.nextDoc() != DocIdSetIterator.NO_MORE_DOCS) {
                if (leaf.admit(fingerprints.docID()) != null) {
                    indexed.add(fingerprints.longValue());
                }
            }
        }
        Audit stored = new Audit();
        try {
            SearchRow.readAll(scope.transaction(), index, row -> stored.add(Documents.fingerprint(row)));
        } catch (IndexOutOfBoundsException | IllegalArgumentException unreadable) {
            return Optional.of("cannot be compared with rows that do not decode");
        }
        if (indexed.count != stored.count) {
            return Optional.of("holds " + indexed.count + " elements, but the data has " + stored.count);
        }
        return indexed.sum == stored.sum ? Optional.empty() : Optional.of("holds other values than the data");
    }
}
