package io.cairngraph.process.computer;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One value that a program gave a vertex. */
final class ComputedValue {
    /** Stored properties have positive ids. */
    private static final AtomicLong LAST_ID = new AtomicLong();

    private final Object value;
    private Map<String, Object> meta = Map.of();
    private long id;

    ComputedValue(Object value) {
        this.value = value;
    }

    Object value() {
        return value;
    }

    /** Drawn when first asked for, which for most values is never. */
    synchronized long id() {
        if (id == 0) {
            id = LAST_ID.decrementAndGet();
        }
        return id;
    }

    Map<String, Object> meta() {
        return meta;
    }

    /** Null removes. */
    void putMeta(String key, @Nullable Object metaValue) {
        Map<String, Object> changed = new LinkedHashMap<>(meta);
        changed.compute(key, (same, earlier) -> metaValue);
        meta = changed;
    }

    Object[] metaKeyValues() {
        return meta.entrySet().stream()
                .flatMap(entry -> Stream.of(entry.getKey(), entry.getValue()))
                .toArray();
    }
}
