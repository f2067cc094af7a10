package io.cairngraph.process.logical;

import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Which elements are wanted of a scan or a hop, and how they will be read. An index may find them.
 *
 * @param filter tested in order
 * @param exhaustive whether all of them are sure to be read
 * @param ordered whether they must come in the order that they have without an index
 */
public record Lookup(List<Criterion> filter, @Nullable Ranking ranking, boolean exhaustive, boolean ordered)
        implements Part {
    public static final Lookup ALL = new Lookup(List.of(), null, false, true);

    @Override
    public Traits traits() {
        return Traits.ofAll(filter).without(Trait.CURRENT);
    }

    public Lookup and(List<Criterion> more) {
        return new Lookup(Stream.concat(filter.stream(), more.stream()).toList(), ranking, exhaustive, ordered);
    }

    Lookup withChildren(Demand context, Children children) {
        return filter.isEmpty()
                ? this
                : new Lookup(Criterion.withChildren(filter, context, children), ranking, exhaustive, ordered);
    }
}
