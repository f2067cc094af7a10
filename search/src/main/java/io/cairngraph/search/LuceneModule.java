package io.cairngraph.search;

import io.cairngraph.IndexType;
import io.cairngraph.catalog.IndexDefinition;
import io.cairngraph.engine.search.SearchFolder;
import io.cairngraph.engine.search.SearchModule;
import io.cairngraph.engine.tx.EngineCore;
import io.cairngraph.search.geo.GeoLayout;
import io.cairngraph.search.index.Layout;
import io.cairngraph.search.index.LuceneIndex;
import io.cairngraph.search.text.TextLayout;
import io.cairngraph.search.vector.VectorLayout;
import java.util.List;
import java.util.Map;
import java.util.logging.Level;
import java.util.logging.Logger;
import org.apache.lucene.document.Document;

/** What the engine finds through {@link java.util.ServiceLoader}; no part of the public API. */
public final class LuceneModule implements SearchModule {
    /** From Java 21 on, these would print advice on JVM options at every start. Held, or their levels are forgotten. */
    private static final List<Logger> ADVISERS = List.of(
            Logger.getLogger("org.apache.lucene.store.MemorySegmentIndexInputProvider"),
            Logger.getLogger("org.apache.lucene.internal.vectorization"));

    static {
        ADVISERS.stream().filter(logger -> logger.getLevel() == null).forEach(logger -> logger.setLevel(Level.SEVERE));
    }

    @Override
    public Map<String, Object> complete(IndexType type, List<String> keys, Map<String, Object> options) {
        if (type == IndexType.TEXT) {
            return TextLayout.complete(options);
        }
        if (keys.size() > 1) {
            throw new IllegalArgumentException("A " + type + " index has one key, but got " + keys + ".");
        }
        return type == IndexType.GEO ? GeoLayout.complete(options) : VectorLayout.complete(options);
    }

    @Override
    public void check(IndexDefinition index, List<Object> values) {
        layout(index).addFields(new Document(), List.of(values));
    }

    @Override
    public Follower follow(EngineCore engine, IndexDefinition index, SearchFolder folder, long number) {
        LuceneIndex follower = new LuceneIndex(engine, index, layout(index), folder, number);
        if (!folder.isTemporary()) {
            follower.start();
        }
        return follower;
    }

    private static Layout layout(IndexDefinition index) {
        return switch (index.type()) {
            case TEXT -> new TextLayout(index);
            case GEO -> new GeoLayout();
            case VECTOR -> new VectorLayout(index);
            case ORDERED -> throw new IllegalArgumentException(index.name() + " is no search index");
        };
    }
}
