package io.cairngraph.process.cost;

import io.cairngraph.catalog.Reserved;
import io.cairngraph.codec.Sortable;
import io.cairngraph.process.logical.Ranking;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What is wanted of one label.
 *
 * @param exhaustive whether the caller is sure to take every result
 * @param source the vertex at which wanted edges start, or -1
 * @param target the vertex at which wanted edges end, or -1
 */
public record Search(
        List<Condition> conditions, @Nullable Ranking ranking, boolean exhaustive, int source, int target) {
    int end(int keyId) {
        return keyId == Reserved.FROM ? source : target;
    }

    @Nullable
    List<Span> endSpans(int keyId) {
        return end(keyId) < 0 ? null : List.of(Span.point(Sortable.vertex(end(keyId))));
    }

    /** The keys that an index could have helped with. */
    public List<String> keys() {
        return keys(conditions).distinct().toList();
    }

    private static Stream<String> keys(List<Condition> conditions) {
        return conditions.stream().flatMap(condition -> {
            if (condition instanceof Condition.AnyOf any) {
                return any.branches().stream().flatMap(Search::keys);
            }
            return condition instanceof Condition.Has has ? Stream.of(has.key()) : Stream.empty();
        });
    }
}
