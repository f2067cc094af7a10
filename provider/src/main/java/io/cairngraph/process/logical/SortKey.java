package io.cairngraph.process.logical;

import java.util.List;

public record SortKey(Expr value, boolean descending) implements Part {
    @Override
    public Traits traits() {
        return value.traits();
    }

    static List<SortKey> withChildren(List<SortKey> keys, Demand context, Children children) {
        return keys.stream()
                .map(key -> new SortKey(key.value.withChildren(context, children), key.descending))
                .toList();
    }
}
