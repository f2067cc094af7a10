package io.cairngraph.engine.record;

import io.cairngraph.codec.Bytes;
import io.cairngraph.codec.Keys;
import io.cairngraph.codec.Occurrence;
import io.cairngraph.codec.Sortable;
import io.cairngraph.codec.ValueType;
import io.cairngraph.store.KeyRange;
import io.cairngraph.store.Snapshot;
import io.cairngraph.store.Writes;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * A vertex's values that are not in its row, by key and then oldest first. Immutable, and each change takes logarithmic
 * time. Of a large stored value it holds only the name: the value is read from the store each time that it is asked for.
 */
public final class Occurrences {
    private static final int LARGEST_HELD = 16 << 10;

    /** Among so few, an equal value is sought one by one. */
    private static final int FEW = 16;

    private static final int ENTRY_BYTES = 200;
    private static final int NO_HASH = 0;
    private static final Comparator<Entry> BY_KEY =
            Comparator.comparingInt(Entry::keyId).thenComparingLong(Entry::sequence);
    private static final Comparator<Hashed> BY_HASH = Comparator.<Hashed>comparingInt(
                    each -> each.entry().keyId())
            .thenComparingInt(Hashed::hash)
            .thenComparingLong(each -> each.entry().sequence());

    public static final Occurrences NONE = new Occurrences(new PersistentSet<>(BY_KEY), null, 0, 0);

    /** One occurrence, which is not held if it is a large one that was left in the store. */
    public record Entry(
            int keyId,
            long sequence,
            ValueType type,
            @Nullable Occurrence held,
            long weight) {
        static Entry of(Occurrence occurrence) {
            long weight = ENTRY_BYTES + VertexRecord.weigh(occurrence.value());
            for (Object meta : occurrence.meta().values()) {
                weight += 64 + VertexRecord.weigh(meta);
            }
            return new Entry(
                    occurrence.keyId(), occurrence.sequence(), ValueType.of(occurrence.value()), occurrence, weight);
        }

        /** From a stored key and at least the start of its value. */
        static Entry read(byte[] key, byte[] value) {
            if (value.length <= LARGEST_HELD) {
                return of(Occurrence.decode(key, value));
            }
            Occurrence name = Occurrence.probe(key);
            return new Entry(name.keyId(), name.sequence(), ValueType.ofCode(value[0]), null, ENTRY_BYTES);
        }

        static Entry probe(int keyId, long sequence) {
            return new Entry(keyId, sequence, ValueType.BOOLEAN, null, 0);
        }
    }

    private record Hashed(int hash, Entry entry) {
        static Hashed of(Entry entry) {
            return new Hashed(
                    entry.held() == null ? NO_HASH : hashOf(entry.held().value()), entry);
        }
    }

    private final PersistentSet<Entry> entries;
    private final int size;
    private final long weight;

    /** Made when an equal value is first sought among many, and handed on to every later version. */
    private volatile @Nullable PersistentSet<Hashed> hashed;

    private Occurrences(PersistentSet<Entry> entries, @Nullable PersistentSet<Hashed> hashed, int size, long weight) {
        this.entries = entries;
        this.hashed = hashed;
        this.size = size;
        this.weight = weight;
    }

    public static Occurrences of(List<Occurrence> values) {
        Occurrences all = NONE;
        for (Occurrence value : values) {
            all = all.with(Entry.of(value));
        }
        return all;
    }

    public static Occurrences read(Snapshot snapshot, Keys keys, int vertex) {
        Occurrences[] all = {NONE};
        snapshot.scan(KeyRange.withPrefix(keys.vertexPrefix(Keys.OCCURRENCE, vertex)), stored -> {
            all[0] = all[0].with(Entry.read(stored.key(), stored.valueUpTo(LARGEST_HELD + 1)));
            OutOfRow.checkFits(all[0].weight);
            return true;
        });
        return all[0];
    }

    /** After a commit's writes to the keys with a prefix. */
    public Occurrences patch(Writes writes, byte[] prefix) {
        Occurrences after = this;
        for (int at = writes.find(prefix); writes.startsWith(at, prefix); at++) {
            Occurrence name = Occurrence.probe(writes.key(at));
            after = writes.kind(at) == Writes.Kind.DELETE
                    ? after.without(name.keyId(), name.sequence())
                    : after.with(Entry.read(writes.key(at), writes.value(at)));
        }
        return after;
    }

    public boolean isEmpty() {
        return size == 0;
    }

    /** A rough size in the heap. */
    public long weight() {
        return weight;
    }

    boolean hasKey(int keyId) {
        Entry first = entries.ceiling(Entry.probe(keyId, 0));
        return first != null && first.keyId() == keyId;
    }

    boolean hasType(int keyId, ValueType type) {
        return !first(1, keyId, entry -> entry.type() == type).isEmpty();
    }

    @Nullable
    Entry find(int keyId, long sequence) {
        Entry found = entries.ceiling(Entry.probe(keyId, sequence));
        return found != null && found.keyId() == keyId && found.sequence() == sequence ? found : null;
    }

    /** In the order of the store, which is that of their sequences. */
    List<Entry> all() {
        List<Entry> all = new ArrayList<>(size);
        entries.visitFrom(Entry.probe(0, 0), all::add);
        all.sort(Comparator.comparingLong(Entry::sequence));
        return all;
    }

    List<Entry> ofKey(int keyId) {
        return first(Integer.MAX_VALUE, keyId, entry -> true);
    }

    List<Entry> first(int count, int keyId, Predicate<Entry> wanted) {
        List<Entry> found = new ArrayList<>();
        entries.visitFrom(Entry.probe(keyId, 0), entry -> {
            if (entry.keyId() == keyId && wanted.test(entry)) {
                found.add(entry);
            }
            return entry.keyId() == keyId && found.size() < count;
        });
        return found;
    }

    /** At least those of a key that equal a value. */
    List<Entry> candidates(int keyId, Object value) {
        return size <= FEW ? ofKey(keyId) : like(keyId, List.of(value));
    }

    /** Those of a key that hash as one of some values does in an index, and the large ones. Any version picks alike. */
    List<Entry> like(int keyId, List<Object> values) {
        Set<Integer> hashes = new HashSet<>(List.of(NO_HASH));
        values.forEach(value -> hashes.add(hashOf(value)));
        if (size <= FEW) {
            return first(FEW, keyId, entry -> hashes.contains(Hashed.of(entry).hash()));
        }
        PersistentSet<Hashed> byHash = hashed;
        if (byHash == null) {
            byHash = new PersistentSet<>(BY_HASH);
            for (Entry entry : all()) {
                byHash = byHash.with(Hashed.of(entry));
            }
            hashed = byHash;
        }

        List<Entry> found = new ArrayList<>();
        for (int hash : hashes) {
            byHash.visitFrom(
                    new Hashed(hash, Entry.probe(keyId, 0)),
                    each -> each.entry().keyId() == keyId && each.hash() == hash && found.add(each.entry()));
        }
        found.sort(BY_KEY);
        return found;
    }

    private static int hashOf(Object value) {
        byte[] sortable = Sortable.encode(value);
        return Long.hashCode(Bytes.hash(sortable, 0, sortable.length));
    }

    /** Adds an entry, or replaces the one with the same key and sequence. */
    Occurrences with(Entry entry) {
        Occurrences rest = without(entry.keyId(), entry.sequence());
        PersistentSet<Hashed> byHash = rest.hashed;
        return new Occurrences(
                rest.entries.with(entry),
                byHash == null ? null : byHash.with(Hashed.of(entry)),
                rest.size + 1,
                rest.weight + entry.weight());
    }

    Occurrences without(int keyId, long sequence) {
        Entry old = find(keyId, sequence);
        PersistentSet<Hashed> byHash = hashed;
        return old == null
                ? this
                : new Occurrences(
                        entries.without(old),
                        byHash == null ? null : byHash.without(Hashed.of(old)),
                        size - 1,
                        weight - old.weight());
    }

    Occurrences without(List<Entry> unwanted) {
        Occurrences rest = this;
        for (Entry entry : unwanted) {
            rest = rest.without(entry.keyId(), entry.sequence());
        }
        return rest;
    }

    void forEachDifference(Occurrences after, BiConsumer<@Nullable Entry, @Nullable Entry> action) {
        entries.forEachDifference(after.entries, action);
    }
}
