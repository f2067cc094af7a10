package io.cairngraph.process.expr;

import io.cairngraph.process.logical.Expr;
import io.cairngraph.process.row.Layout;
import io.cairngraph.process.row.Run;
import io.cairngraph.process.row.Slot;
import io.cairngraph.process.row.Value;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.tinkerpop.gremlin.util.iterator.IteratorUtils;
import org.jspecify.annotations.Nullable;

/** {@code order(local)}. */
final class SortedItems implements Value {
    @SuppressWarnings("ArrayRecordComponent") // Never compared as a whole.
    private record Item(@Nullable Object object, @Nullable Object[] keys) {}

    private final Run run;
    private final Slot whole;
    private final Slot item = new Slot(Slot.Kind.VALUE);
    private final SortKeys keys;
    private final long limit;

    SortedItems(Expr.Sorted sorted, Layout layout) {
        this.run = layout.run;
        this.whole = layout.current;
        this.keys = new SortKeys(sorted.keys(), layout.fresh(item));
        this.limit = sorted.limit();
    }

    @Override
    public @Nullable Object get() {
        Object object = whole.object(run);
        if (object instanceof Map<?, ?> map) {
            Map<@Nullable Object, @Nullable Object> sorted = new LinkedHashMap<>();
            for (Object entry : sort(map.entrySet())) {
                if (entry instanceof Map.Entry<?, ?> pair) {
                    sorted.put(pair.getKey(), pair.getValue());
                }
            }
            return sorted;
        }
        if (object instanceof Collection<?> items) {
            return sort(items);
        }
        return object != null && object.getClass().isArray() ? sort(IteratorUtils.asList(object)) : object;
    }

    private List<@Nullable Object> sort(Collection<?> objects) {
        List<Item> items = new ArrayList<>();
        Item last = null;
        for (Object object : objects) {
            item.value = object;
            @Nullable Object[] values = keys.read(last == null ? null : last.keys, true);
            if (values != null) {
                for (Object value : values) {
                    // TinkerPop's step casts each key, although its order could compare any.
                    if (value != null && !(value instanceof Comparable)) {
                        throw new ClassCastException("order(local) cannot compare a "
                                + value.getClass().getName() + ". Use by() to give it a value that it can.");
                    }
                }
                items.add(new Item(object, values));
                last = items.size() >= SortKeys.pileFor(limit) ? trim(items) : last;
            }
        }
        trim(items);
        List<@Nullable Object> sorted = new ArrayList<>(items.size());
        items.forEach(each -> sorted.add(each.object));
        return sorted;
    }

    /** Returns the last that is wanted, if there are that many. */
    private @Nullable Item trim(List<Item> items) {
        items.sort((first, second) -> keys.compare(first.keys, second.keys));
        if (items.size() < limit) {
            return null;
        }
        items.subList((int) limit, items.size()).clear();
        return items.get(items.size() - 1);
    }
}
