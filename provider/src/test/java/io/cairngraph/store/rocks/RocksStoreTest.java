package io.cairngraph.store.rocks;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.cairngraph.CairnGraph;
import io.cairngraph.OutcomeUnknownException;
import io.cairngraph.Scratch;
import io.cairngraph.store.ChangeLog;
import io.cairngraph.store.Commit;
import io.cairngraph.store.Folders;
import io.cairngraph.store.GuardViolation;
import io.cairngraph.store.Health;
import io.cairngraph.store.KeyRange;
import io.cairngraph.store.Snapshot;
import io.cairngraph.store.Store;
import io.cairngraph.store.StoreContract;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import java.util.concurrent.atomic.AtomicBoolean;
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
            // The time, 16 writes, and no insert among them.
            expected.putLogData(HexFormat.of().parseHex("0700000000000000" + "10000000" + "0000"));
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

            try (WriteBatch built = RocksBatch.of(commit, 7)) {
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

    @Test
    void anErrorBetweenAWriteAndItsNumberingStopsTheStore() throws GuardViolation {
        store.close();
        AtomicBoolean outOfMemory = new AtomicBoolean();
        try (NativeMemory failing = new NativeMemory(32 << 20) {
            @Override
            ChangeLog newChangeLog() {
                return new ChangeLog(() -> {
                    if (outOfMemory.getAndSet(false)) {
                        throw new OutOfMemoryError("Java heap space");
                    }
                    return 0;
                });
            }
        }) {
            store = RocksStore.open(folder, failing, true, RocksStore.Opening.EXISTING);
            put("3001", "aa");
            assertThat(store.health()).isEqualTo(Health.GOOD);
            outOfMemory.set(true);

            assertThatThrownBy(() -> put("3002", "bb")).isInstanceOf(OutcomeUnknownException.class);
            assertThatThrownBy(() -> put("3003", "cc")).hasMessageContainingAll("have stopped", "Java heap space");
            assertThatThrownBy(() -> store.ingest(List.of(), newest -> new Commit()))
                    .hasMessageContaining("have stopped");
            assertThat(store.health().writeFailure()).contains("Java heap space");
            assertThat(everything()).containsExactly("3001=aa");
            store.close();
        }
        store = open();
        assertThat(everything()).containsExactly("3001=aa", "3002=bb");
        assertThat(store.commit(new Commit())).isEqualTo(3);
    }

    @Test
    void idleStoresLeaveTheChangeLogToABusyOne(@TempDir(factory = Scratch.class) Path others) throws GuardViolation {
        List<Store> idle = new ArrayList<>();
        try (Snapshot before = store.snapshot()) {
            for (int i = 0; i < 30; i++) {
                idle.add(RocksStore.open(others.resolve("idle" + i), memory, false, RocksStore.Opening.CREATE));
            }
            Commit large = new Commit();
            large.writes().put(new byte[] {0x30}, new byte[1 << 20]);
            assertThat(store.changes(before.number(), store.commit(large))).hasSize(1);
        } finally {
            idle.forEach(Store::close);
        }
    }

    @Test
    void aClosedStoreKeepsNoLogThatNobodyHolds() throws GuardViolation, IOException {
        put("3001", "aa");
        store.upkeep().flush();
        put("3002", "aa");
        store.close();
        assertThat(Folders.list(folder.resolve("archive"))).isEmpty();
    }

    @Test
    void aPathThatRocksDbCannotSpellIsRefusedBeforeAnythingIsMade() {
        assumeTrue("UTF-8".equals(System.getProperty("sun.jnu.encoding")), "File names here are not in UTF-8");
        Path data = folder.resolve("data \uD83D\uDE00");
        assertThatThrownBy(() -> CairnGraph.open(data))
                .hasMessageContaining("cannot use a path with the character \uD83D\uDE00")
                .hasMessageNotContaining("damaged");
        assertThat(data).doesNotExist();
        CairnGraph.open(folder.resolve("données 数据")).close();
    }

    private static byte[] filled(int length, int value) {
        byte[] bytes = new byte[length];
        Arrays.fill(bytes, (byte) value);
        return bytes;
    }
}
