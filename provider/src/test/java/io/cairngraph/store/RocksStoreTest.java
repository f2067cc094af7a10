package io.cairngraph.store;

import static org.assertj.core.api.Assertions.assertThat;

import io.cairngraph.Scratch;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.Random;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.rocksdb.RocksDBException;
import org.rocksdb.WriteBatch;

class RocksStoreTest extends StoreContract {
    private final NativeMemory memory = new NativeMemory(32 << 20);

    @TempDir(factory = Scratch.class)
    Path folder;

    @Override
    protected Store open() {
        return RocksStore.open(folder, memory, true, RocksStore.Opening.CREATE);
    }

    @AfterEach
    @Override
    protected void closeStore() {
        super.closeStore();
        memory.close();
    }

    @Test
    void aBatchBuiltInJavaIsByteForByteRocksDbsOwn() throws RocksDBException {
        Commit commit = new Commit();
        try (WriteBatch expected = new WriteBatch()) {
            KeyRange range = new KeyRange(new byte[] {1}, filled(300, 2));
            commit.deleteRange(range);
            expected.deleteRange(range.from(), range.to());
            int first = 0;
            // Each length at which a varint grows.
            for (int length : new int[] {0, 1, 127, 128, 16_383, 16_384, (1 << 21) - 1, 1 << 21}) {
                byte[] put = filled(Math.max(1, length), ++first);
                byte[] deleted = filled(Math.max(1, length), ++first);
                commit.writes().delete(deleted);
                commit.writes().put(put, filled(length, 7));
                expected.put(put, filled(length, 7));
                expected.delete(deleted);
            }
            commit.writes().sort();

            try (WriteBatch built = RocksBatch.of(commit)) {
                assertThat(Arrays.mismatch(built.data(), expected.data())).isEqualTo(-1);
            }
        }
    }

    @Test
    void eachCommitIsSyncedBeforeItReturns() throws GuardViolation {
        put("3001", "aa");
        put("3002", "aa");

        assertThat(store.upkeep().statistics()).containsEntry("commits", 2L).containsEntry("syncs", 2L);
    }

    @Test
    void compactingFreesWhatWasDeletedAndCanBeCancelled() throws GuardViolation {
        byte[] noise = new byte[1 << 20];
        new Random(1).nextBytes(noise);
        put("3001", HexFormat.of().formatHex(noise));
        store.upkeep().flush();
        assertThat(store.upkeep().statistics().get("fileBytes")).isGreaterThan(noise.length);
        put("3001", "aa");

        assertThat(store.upkeep().compact(() -> true)).isFalse();
        assertThat(store.upkeep().compact(() -> false)).isTrue();

        assertThat(store.upkeep().statistics().get("fileBytes")).isLessThan(10_000);
        assertThat(everything()).containsExactly("3001=aa");
    }

    @Test
    void aCheckpointThatWasLeftBehindIsDeletedAtTheNextOpen() {
        Path checkpoint = store.upkeep().checkpoint();
        assertThat(checkpoint).isNotEmptyDirectory();
        store.close();
        store = open();

        assertThat(checkpoint).doesNotExist();
    }

    private static byte[] filled(int length, int value) {
        byte[] bytes = new byte[length];
        Arrays.fill(bytes, (byte) value);
        return bytes;
    }
}
