package io.cairngraph.search.vector;

import io.cairngraph.engine.record.Locator;
import io.cairngraph.search.index.Best;
import io.cairngraph.search.index.Documents;
import io.cairngraph.search.index.Leaf;
import io.cairngraph.search.index.Scope;
import java.io.IOException;
import java.util.Collection;
import org.apache.lucene.index.FloatVectorValues;
import org.apache.lucene.search.DocIdSetIterator;
import org.apache.lucene.search.ScoreDoc;
import org.apache.lucene.search.TopKnnCollector;
import org.apache.lucene.search.Weight;
import org.apache.lucene.util.DocIdSetBuilder;
import org.jspecify.annotations.Nullable;

/** Finds the vectors nearest to one. */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
public record Nearest(Scope scope, Metric metric, float[] target, Best best) {
    /** A walk of the graph compares about this many vectors for each candidate that it keeps. */
    private static final int COMPARISONS_PER_CANDIDATE = 10;

    /** Compares with every vector, or with those of some elements. */
    public void exactly(@Nullable Collection<Locator> among) throws IOException {
        Weight filter = among == null ? null : scope.filter(Documents.of(among));
        for (Leaf leaf : scope.leaves()) {
            compare(leaf, filter == null ? all(leaf) : leaf.matches(filter));
        }
    }

    /** Walks the graph of each segment, keeping so many candidates. A small segment is read whole. */
    public void approximately(int candidates) throws IOException {
        int kept = Math.max(candidates, best.limit());
        for (Leaf leaf : scope.leaves()) {
            boolean small = leaf.isOverlay() || leaf.reader().maxDoc() <= (long) kept * COMPARISONS_PER_CANDIDATE;
            compare(leaf, small ? all(leaf) : walk(leaf, kept));
        }
    }

    private DocIdSetIterator walk(Leaf leaf, int kept) throws IOException {
        TopKnnCollector collector = new TopKnnCollector(kept, Integer.MAX_VALUE);
        leaf.reader().searchNearestVectors(VectorLayout.FIELD, target, collector, best.eligible(leaf));
        ScoreDoc[] found = collector.topDocs().scoreDocs;
        if (found.length < kept) {
            // It has run out of vectors that it can reach and that the transaction sees.
            return all(leaf);
        }
        // Past the limit, only those that Lucene's coarser scores cannot tell from the last.
        DocIdSetBuilder documents = new DocIdSetBuilder(leaf.reader().maxDoc());
        DocIdSetBuilder.BulkAdder adder = documents.grow(found.length);
        for (ScoreDoc each : found) {
            if (each.score >= found[best.limit() - 1].score) {
                adder.add(each.doc);
            }
        }
        return documents.build().iterator();
    }

    private static DocIdSetIterator all(Leaf leaf) {
        return DocIdSetIterator.all(leaf.reader().maxDoc());
    }

    private void compare(Leaf leaf, DocIdSetIterator documents) throws IOException {
        FloatVectorValues vectors = leaf.reader().getFloatVectorValues(VectorLayout.FIELD);
        for (long turn = 1; documents.nextDoc() != DocIdSetIterator.NO_MORE_DOCS; turn++) {
            Scope.checkInterrupt(turn);
            // Every document has a vector.
            vectors.advance(documents.docID());
            best.offer(leaf, documents.docID(), metric.nearness(target, vectors.vectorValue()));
        }
    }
}
