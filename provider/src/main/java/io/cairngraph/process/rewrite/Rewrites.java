package io.cairngraph.process.rewrite;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import io.cairngraph.process.logical.Query;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Runs the rewrites in their order, and remembers the result for each shape of query. */
public final class Rewrites {

    private static final int MAX_CACHED_NODES = 20_000;

    private static final List<Rewrite> ALL = List.of(
            new AnyRowsUnderLimit(),
            new SkipTieMerging(),
            new UnrollLoops(),
            new DropUnread(),
            new FindPathSearches(),
            new FindPatterns(),
            new SkipEdges(),
            new PushFilters(),
            new SortOnlyTheFirst(),
            new RankByIndex(),
            new ReadColumns(),
            new MultiplyBulks(),
            new ShortenLoops(),
            new ReadInAnyOrder(),
            new MergeRows(),
            new DivideScans(),
            new ForgetHistory());

    private static final Cache<Shape, Query> BY_SHAPE = Caffeine.newBuilder()
            .executor(Runnable::run)
            .maximumWeight(MAX_CACHED_NODES)
            .<Shape, Query>weigher((shape, rewritten) -> 4 + shape.bound.plan().size())
            .build();

    private record Shape(Query bound, Collection<?> off) {}

    private Rewrites() {}

    public static List<String> names() {
        return ALL.stream().map(Rewrites::nameOf).toList();
    }

    private static String nameOf(Rewrite rewrite) {
        return rewrite.getClass().getSimpleName();
    }

    public static Query apply(Query bound, Collection<?> off) {
        Shape shape = new Shape(bound, off.isEmpty() ? Set.of() : new HashSet<>(off));
        Query query = BY_SHAPE.getIfPresent(shape);
        if (query == null) {
            query = bound;
            for (Rewrite rewrite : ALL) {
                query = off.contains(nameOf(rewrite)) ? query : rewrite.apply(query);
            }
            BY_SHAPE.put(shape, query);
        }
        return query;
    }
}
