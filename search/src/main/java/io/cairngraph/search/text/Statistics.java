package io.cairngraph.search.text;

import io.cairngraph.catalog.Catalog;
import io.cairngraph.catalog.ElementKind;
import io.cairngraph.catalog.Label;
import io.cairngraph.engine.tx.Transaction;
import io.cairngraph.search.index.Scope;
import java.io.IOException;
import java.util.Collections;
import java.util.Map;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import org.apache.lucene.index.IndexReader;
import org.apache.lucene.index.LeafReader;
import org.apache.lucene.index.MultiReader;
import org.apache.lucene.search.IndexSearcher;

/**
 * Decides what the scores of one index count. A role sees all of an index or none, but for edges with a hidden end, whose
 * words a score would give away. So those are left out. Replaced texts still count: leaving them out would cost every
 * search a pass over each word's postings. Safe for many threads.
 */
final class Statistics {
    interface Scoring {
        void run(IndexSearcher searcher) throws IOException;
    }

    private final ElementKind kind;

    /** By segment, for as long as that lives, and by the ids of the hidden labels. */
    private final Map<IndexReader.CacheKey, Map<Set<Integer>, Census>> censuses =
            Collections.synchronizedMap(new WeakHashMap<>());

    Statistics(ElementKind kind) {
        this.kind = kind;
    }

    /** The searcher has the scope's leaves, in their order. */
    void score(Scope scope, Scoring scoring) throws IOException {
        Set<Integer> hidden = hiddenEnds(scope.transaction());
        if (hidden.isEmpty()) {
            scoring.run(scope.searcher());
            return;
        }
        IndexReader[] segments = new IndexReader[scope.leaves().size()];
        for (int i = 0; i < segments.length; i++) {
            LeafReader segment = scope.leaves().get(i).reader();
            segments[i] = new CountedSegment(
                    segment, census(segment, scope.transaction().catalog(), hidden));
        }
        try (MultiReader counted = new MultiReader(segments, false)) {
            scoring.run(Scope.searcherOf(counted));
        }
    }

    private Set<Integer> hiddenEnds(Transaction transaction) {
        if (kind == ElementKind.VERTEX || !transaction.access().hidesAnything()) {
            return Set.of();
        }
        return transaction.catalog().labels(ElementKind.VERTEX).stream()
                .filter(label -> !transaction.access().sees(label))
                .map(Label::id)
                .collect(Collectors.toSet());
    }

    private Census census(LeafReader segment, Catalog catalog, Set<Integer> hidden) throws IOException {
        Map<Set<Integer>, Census> ofSegment =
                censuses.computeIfAbsent(segment.getCoreCacheHelper().getKey(), any -> new ConcurrentHashMap<>());
        Census census = ofSegment.get(hidden);
        if (census == null) {
            census = Census.take(segment, vertex -> {
                Label label = catalog.ordinals().labelOf(vertex);
                return label != null && !hidden.contains(label.id());
            });
            ofSegment.put(hidden, census);
        }
        return census;
    }
}
