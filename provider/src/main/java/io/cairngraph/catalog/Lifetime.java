package io.cairngraph.catalog;

import io.cairngraph.codec.Fields;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * A label's TTL, with the earlier ones that it must not undo. Times are microseconds since the epoch.
 *
 * @param generation grows whenever the time key or its unit changes, which outdates the times in index entries
 * @param ended what expired under these stays expired, until a sweep has removed it all
 * @param stamped whether every index entry has been given a time of this generation
 * @param changedAt when the TTL was last set or removed
 */
public record Lifetime(@Nullable Term term, int generation, List<Ended> ended, boolean stamped, long changedAt) {
    public static final Lifetime NONE = new Lifetime(null, 0, List.of(), true, 0);

    /** One TTL. Its key is {@link Reserved#UNKNOWN} where it counts from the last write. */
    public record Term(int keyId, TimeUnit unit, long micros) {
        public boolean countsFromWrite() {
            return keyId == Reserved.UNKNOWN;
        }

        public boolean isOver(long start, long now) {
            return start <= now - micros;
        }

        private Map<String, Object> encode() {
            return Map.of("key", keyId, "unit", unit.name(), "micros", micros);
        }

        private static Term decode(Fields fields) {
            return new Term(
                    fields.get("key", Integer.class),
                    TimeUnit.valueOf(fields.get("unit", String.class)),
                    fields.get("micros", Long.class));
        }
    }

    /** A TTL that held until a time, for the rows written until then. */
    public record Ended(Term term, long at) {}

    public Lifetime {
        ended = List.copyOf(ended);
    }

    /** Whether any element can be expired. */
    public boolean isActive() {
        return term != null || !ended.isEmpty();
    }

    /** Whether a change has left work for a sweep. */
    public boolean isUnsettled() {
        return !stamped || !ended.isEmpty();
    }

    public boolean reads(int keyId) {
        return (term != null && term.keyId() == keyId)
                || ended.stream().anyMatch(old -> old.term().keyId() == keyId);
    }

    public Lifetime changedTo(@Nullable Term next, long now) {
        if (Objects.equals(next, term)) {
            return this;
        }
        List<Ended> all = new ArrayList<>(ended);
        if (term != null) {
            all.add(new Ended(term, now));
        }
        boolean sameTimes = term != null && next != null && term.keyId() == next.keyId() && term.unit() == next.unit();
        return sameTimes
                ? new Lifetime(next, generation, all, stamped, now)
                : new Lifetime(next, generation + 1, all, next == null, now);
    }

    /** After a whole sweep that began when the lifetime was {@code swept}. */
    public Lifetime settled(Lifetime swept) {
        return new Lifetime(
                term,
                generation,
                ended.stream().filter(old -> !swept.ended.contains(old)).toList(),
                stamped || generation == swept.generation,
                changedAt);
    }

    Map<String, Object> encode() {
        Map<String, Object> fields = new TreeMap<>(Map.of(
                "generation", generation,
                "stamped", stamped,
                "changedAt", changedAt,
                "ended",
                        ended.stream()
                                .map(old -> Map.of("term", old.term().encode(), "at", old.at()))
                                .toList()));
        if (term != null) {
            fields.put("term", term.encode());
        }
        return fields;
    }

    static Lifetime decode(Fields fields) {
        return new Lifetime(
                fields.values().containsKey("term") ? Term.decode(fields.nested("term")) : null,
                fields.get("generation", Integer.class),
                fields.list("ended").stream()
                        .map(old -> new Ended(Term.decode(old.nested("term")), old.get("at", Long.class)))
                        .toList(),
                fields.get("stamped", Boolean.class),
                fields.get("changedAt", Long.class));
    }
}
