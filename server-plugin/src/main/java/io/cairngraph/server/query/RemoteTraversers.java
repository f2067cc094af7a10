package io.cairngraph.server.query;

import java.util.Collections;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;
import org.apache.tinkerpop.gremlin.process.remote.traversal.DefaultRemoteTraverser;
import org.apache.tinkerpop.gremlin.process.traversal.Traversal;
import org.apache.tinkerpop.gremlin.process.traversal.Traverser;
import org.apache.tinkerpop.gremlin.structure.util.CloseableIterator;

/**
 * A traversal's results as drivers expect them, each with its bulk. Merging equal results saves bytes but moves them,
 * so it is done only where their order means nothing.
 */
final class RemoteTraversers implements CloseableIterator<Traverser<?>> {
    private static final int MERGE_WINDOW = 1_000;

    private final Traversal.Admin<?, ?> traversal;
    private final boolean merge;
    private Iterator<Map.Entry<Object, Long>> merged = Collections.emptyIterator();

    RemoteTraversers(Traversal.Admin<?, ?> traversal, boolean merge) {
        this.traversal = traversal;
        this.merge = merge;
    }

    @Override
    public boolean hasNext() {
        return merged.hasNext() || traversal.hasNext();
    }

    @Override
    public Traverser<?> next() {
        if (!merge) {
            Traverser<?> traverser = traversal.nextTraverser();
            return new DefaultRemoteTraverser<>(traverser.get(), traverser.bulk());
        }
        if (!merged.hasNext()) {
            Map<Object, Long> window = new LinkedHashMap<>();
            while (window.size() < MERGE_WINDOW && traversal.hasNext()) {
                Traverser<?> traverser = traversal.nextTraverser();
                window.merge(traverser.get(), traverser.bulk(), Long::sum);
            }
            merged = window.entrySet().iterator();
        }
        Map.Entry<Object, Long> entry = merged.next();
        return new DefaultRemoteTraverser<>(entry.getKey(), entry.getValue());
    }

    @Override
    public void close() {
        CloseableIterator.closeIterator(traversal);
    }
}
