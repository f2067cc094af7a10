package io.cairngraph.engine.bulk;

import com.carrotsearch.hppc.LongHashSet;
import io.cairngraph.catalog.IndexDefinition;
import io.cairngraph.catalog.Indexes;
import io.cairngraph.codec.Bytes;
import io.cairngraph.codec.Keys;
import io.cairngraph.concurrent.Workers;
import io.cairngraph.engine.Engine;
import io.cairngraph.engine.commit.ExpiredKeys;
import io.cairngraph.engine.record.IndexEntries;
import io.cairngraph.engine.tx.Transaction;
import io.cairngraph.store.KeyRange;
import io.cairngraph.store.Snapshot;
import io.cairngraph.store.Store;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.LongPredicate;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * What a load assumed of the graph as it was when the load began. These do for a load what guards do for a transaction,
 * without having to fit the heap.
 *
 * <p>Each claim is a key prefix, filed under the name of the write that could break it. Where the store knows what was
 * written meanwhile, only the claims under those names are read again.
 */
final class Claims {
    private static final int REMOVED_AT_ONCE = 4096;

    private final RecordLog unchanged;
    private final RecordLog untaken;
    private final RecordLog present;
    private final RecordLog vacated;
    private final RecordLog alive;

    Claims(Scratch scratch) {
        this.unchanged = new RecordLog(scratch);
        this.untaken = new RecordLog(scratch);
        this.present = new RecordLog(scratch);
        this.vacated = new RecordLog(scratch);
        this.alive = new RecordLog(scratch);
    }

    /** The keys with this prefix must stay as they are. They change only together with {@code witness}. */
    void unchanged(byte[] prefix, byte[] witness) {
        unchanged.append(name(witness), prefix);
    }

    /** As {@link #unchanged}, but keys may go. */
    void untaken(byte[] prefix, byte[] witness) {
        untaken.append(name(witness), prefix);
    }

    /** An id that looks generated is broken by any new key under this prefix, whose name cannot be known. */
    void untakenWhateverIsWritten(byte[] prefix) {
        untaken.append(0, prefix);
    }

    /** This key may change, but must not go. */
    void present(byte[] key) {
        present.append(name(key), key);
    }

    /** This id row or unique entry is that of an expired element, which {@link #vacate} removes. */
    void vacated(byte[] key) {
        vacated.append(0, key);
    }

    /** The element with this row must not expire, or an update would bring back what others have seen gone. */
    void alive(byte[] key) {
        alive.append(0, key);
    }

    void vacate(Engine engine) {
        List<byte[]> keys = new ArrayList<>();
        vacated.forEachPosition(position -> {
            keys.add(vacated.bytes(position));
            if (keys.size() == REMOVED_AT_ONCE) {
                Workers.checkCurrent();
                ExpiredKeys.remove(engine, keys);
                keys.clear();
            }
        });
        ExpiredKeys.remove(engine, keys);
    }

    /** The key or prefix of a claim that no longer holds, if there is one. */
    Optional<byte[]> firstBroken(Engine engine, Indexes indexes, Snapshot start, Snapshot newest) {
        LongHashSet written = names(engine.store().changes(start.number(), newest.number()), indexes);
        LongPredicate suspect = name -> written == null || (name == 0 ? !written.isEmpty() : written.contains(name));
        try (Transaction now = engine.beginUnfiltered()) {
            return first(unchanged, suspect, key -> !read(start, key).equals(read(newest, key)))
                    .or(() -> first(untaken, suspect, key -> !read(start, key).containsAll(read(newest, key))))
                    .or(() -> first(present, suspect, key -> newest.get(key) == null))
                    .or(() -> first(vacated, name -> true, key -> newest.get(key) != null))
                    .or(() -> first(alive, name -> true, key -> !ExpiredKeys.isAlive(now, key)));
        }
    }

    private static Optional<byte[]> first(RecordLog claims, LongPredicate suspect, Predicate<byte[]> isBroken) {
        List<byte[]> broken = new ArrayList<>();
        claims.forEachPosition(position -> {
            if (broken.isEmpty() && suspect.test(claims.number(position)) && isBroken.test(claims.bytes(position))) {
                broken.add(claims.bytes(position));
            }
        });
        return broken.stream().findFirst();
    }

    private static @Nullable LongHashSet names(@Nullable List<Store.Change> changes, Indexes indexes) {
        if (changes == null) {
            return null;
        }
        LongHashSet names = new LongHashSet();
        for (Store.Change change : changes) {
            for (int i = 0; i < change.writes().size(); i++) {
                byte[] key = change.writes().key(i);
                if (Keys.type(key) == Keys.INDEX) {
                    indexes.withId(Bytes.intLittle(key, Keys.ITEM_LENGTH))
                            .filter(IndexDefinition::unique)
                            .ifPresent(index -> names.add(name(valuesPrefix(0, index, key))));
                } else if (Keys.type(key) != Keys.CATALOG) {
                    names.add(name(key));
                }
            }
        }
        return names;
    }

    /** What all entries with this entry's values start with in a partition. In partition 0 it is just their name. */
    static byte[] valuesPrefix(int partition, IndexDefinition index, byte[] entry) {
        return Keys.indexPrefix(partition, index.id(), IndexEntries.values(index, entry));
    }

    private static long name(byte[] key) {
        return Bytes.hash(key, 0, key.length);
    }

    private static Set<List<ByteBuffer>> read(Snapshot snapshot, byte[] prefix) {
        Set<List<ByteBuffer>> content = new HashSet<>();
        snapshot.scan(
                KeyRange.withPrefix(prefix),
                entry -> content.add(List.of(ByteBuffer.wrap(entry.copyKey()), ByteBuffer.wrap(entry.value()))));
        return content;
    }
}
