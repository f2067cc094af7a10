package io.cairngraph.engine.bulk;

import com.carrotsearch.hppc.LongHashSet;
import io.cairngraph.catalog.IndexDefinition;
import io.cairngraph.catalog.Indexes;
import io.cairngraph.codec.Bytes;
import io.cairngraph.codec.Keys;
import io.cairngraph.engine.IndexEntries;
import io.cairngraph.store.KeyRange;
import io.cairngraph.store.Snapshot;
import io.cairngraph.store.Store;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What a load assumed of the graph as it was when the load began. These do for a load what guards do for a transaction,
 * without having to fit the heap.
 *
 * <p>Each claim is a key prefix, filed under the name of the write that could break it. Where the store knows what was
 * written meanwhile, only the claims under those names are read again.
 */
final class Claims {
    private final RecordLog unchanged;
    private final RecordLog present;

    Claims(Scratch scratch) {
        this.unchanged = new RecordLog(scratch);
        this.present = new RecordLog(scratch);
    }

    /** This key must stay as it is, or stay absent. */
    void unchanged(byte[] key) {
        unchanged(key, key);
    }

    /** The keys with this prefix must stay as they are. They change only together with {@code witness}. */
    void unchanged(byte[] prefix, byte[] witness) {
        unchanged.append(name(witness), prefix);
    }

    /** This key may change, but must not go. */
    void present(byte[] key) {
        present.append(name(key), key);
    }

    /** An id that looks generated is broken by any key under this prefix, whose name cannot be known. */
    void unchangedWhateverIsWritten(byte[] prefix) {
        unchanged.append(0, prefix);
    }

    /** The key or prefix of a claim that no longer holds, if there is one. */
    Optional<byte[]> firstBroken(Store store, Indexes indexes, Snapshot start, Snapshot newest) {
        LongHashSet written = names(store.changes(start.number(), newest.number()), indexes);
        if (written != null && written.isEmpty()) {
            return Optional.empty();
        }
        List<byte[]> broken = new ArrayList<>();
        for (RecordLog claims : List.of(unchanged, present)) {
            claims.forEachPosition(position -> {
                long name = claims.number(position);
                if (broken.isEmpty() && (written == null || name == 0 || written.contains(name))) {
                    byte[] key = claims.bytes(position);
                    if (claims.equals(present)
                            ? newest.get(key) == null
                            : !read(start, key).equals(read(newest, key))) {
                        broken.add(key);
                    }
                }
            });
        }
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

    private static List<ByteBuffer> read(Snapshot snapshot, byte[] prefix) {
        List<ByteBuffer> content = new ArrayList<>();
        snapshot.scan(
                KeyRange.withPrefix(prefix),
                entry -> content.add(ByteBuffer.wrap(entry.copyKey())) && content.add(ByteBuffer.wrap(entry.value())));
        return content;
    }
}
