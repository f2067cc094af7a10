package io.cairngraph.engine.cache;

import io.cairngraph.codec.Counters;
import io.cairngraph.codec.Keys;
import io.cairngraph.store.Snapshot;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** The counters that have been read at the newest commit. */
public final class CounterCache {
    private record Counts(long number, Map<Long, Long> values) {}

    private volatile Counts counts = new Counts(-1, Map.of());

    /** One of {@link Counters}, as of a snapshot. */
    public long count(Snapshot snapshot, long counter) {
        Counts known = counts;
        if (known.number() != snapshot.number()) {
            boolean newer = known.number() < snapshot.number();
            known = new Counts(snapshot.number(), new ConcurrentHashMap<>());
            if (newer) {
                counts = known;
            }
        }
        Long count = known.values().get(counter);
        if (count == null) {
            count = Counters.decode(snapshot.get(Keys.counter(counter)));
            known.values().put(counter, count);
        }
        return count;
    }
}
