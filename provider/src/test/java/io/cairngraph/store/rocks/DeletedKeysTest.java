package io.cairngraph.store.rocks;

import static org.assertj.core.api.Assertions.assertThat;

import io.cairngraph.codec.Bytes;
import io.cairngraph.codec.Keys;
import io.cairngraph.store.Commit;
import io.cairngraph.store.GuardViolation;
import io.cairngraph.store.KeyRange;
import io.cairngraph.store.Snapshot;
import io.cairngraph.store.Store;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.NavigableSet;
import java.util.Random;
import java.util.TreeSet;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Scans leap over long runs of deleted keys, and still find exactly what each snapshot holds. */
class DeletedKeysTest {
    private static final int KEYS = 6000;

    private record Version(Snapshot snapshot, NavigableSet<Integer> keys) {}

    @Test
    void scansAgreeWithAModelInEverySnapshot(@TempDir Path folder) throws GuardViolation {
        Random random = new Random(5);
        NavigableSet<Integer> live = new TreeSet<>();
        ArrayDeque<Version> open = new ArrayDeque<>();
        try (NativeMemory memory = new NativeMemory(64 << 20);
                Store store = RocksStore.open(folder, memory, false, RocksStore.Opening.CREATE)) {
            for (int round = 0; round < 400; round++) {
                Commit commit = new Commit();
                boolean deletes = round > 0 && random.nextInt(3) > 0;
                int from = round == 0 ? 0 : random.nextInt(KEYS);
                int count = round == 0
                        ? KEYS
                        : deletes ? random.nextInt(600) : 1 + random.nextInt(random.nextInt(10) == 0 ? 500 : 3);
                for (int key = from; key < Math.min(KEYS, from + count); key++) {
                    if (deletes) {
                        commit.writes().delete(key(key));
                        live.remove(key);
                    } else {
                        commit.writes().put(key(key), Bytes.EMPTY);
                        live.add(key);
                    }
                }
                store.commit(commit);
                if (round % 150 == 149) {
                    store.upkeep().flush();
                }
                open.addLast(new Version(store.snapshot(), new TreeSet<>(live)));
                if (open.size() > 4) {
                    open.removeFirst().snapshot().close();
                }
                for (Version version : open) {
                    if (random.nextBoolean()) {
                        check(version, random);
                    }
                }
            }
        }
    }

    /** Only the later keys are read, as in a file that starts with what was deleted or is cached in the heap. */
    @Test
    void theBlocksOfReplacedFilesLeaveTheCache(@TempDir Path folder) throws GuardViolation {
        byte[] value = new byte[500];
        try (NativeMemory memory = new NativeMemory(64 << 20);
                Store store = RocksStore.open(folder, memory, false, RocksStore.Opening.CREATE)) {
            for (int round = 0; round < 8; round++) {
                Commit commit = new Commit();
                for (int key = 0; key < KEYS; key++) {
                    commit.writes().put(key(key), value);
                }
                store.commit(commit);
                store.upkeep().compact(() -> false);
                try (Snapshot snapshot = store.snapshot()) {
                    for (int key = KEYS / 2; key < KEYS; key++) {
                        assertThat(snapshot.get(key(key))).hasSameSizeAs(value);
                    }
                }
            }
            assertThat(memory.used()).isLessThan(2L * KEYS * value.length);
        }
    }

    private static void check(Version version, Random random) {
        int from = random.nextBoolean() ? 0 : random.nextInt(KEYS);
        int to = random.nextBoolean() ? KEYS : from + random.nextInt(KEYS);
        KeyRange range = new KeyRange(key(from), key(to));
        NavigableSet<Integer> expected = version.keys().subSet(from, true, to, false);
        int limit = random.nextBoolean() ? 1 : KEYS + 1;
        List<Integer> found = new ArrayList<>();
        Snapshot.Visitor visitor = entry -> found.add(Keys.vertex(entry.key())) && found.size() < limit;
        assertThat(version.snapshot().scan(range, visitor)).isEqualTo(expected.size() < limit);
        assertThat(found).isEqualTo(expected.stream().limit(limit).toList());
        found.clear();
        version.snapshot().scanBackward(range, visitor);
        assertThat(found)
                .isEqualTo(expected.descendingSet().stream().limit(limit).toList());

        List<Integer> leaps = new ArrayList<>();
        for (Integer key = expected.ceiling(from); key != null; key = expected.ceiling(key + 50)) {
            leaps.add(key);
        }
        found.clear();
        version.snapshot().scan(range, entry -> {
            entry.skipTo(key(Keys.vertex(entry.key()) + 50));
            return found.add(Keys.vertex(entry.key()));
        });
        assertThat(found).isEqualTo(leaps);
    }

    private static byte[] key(int number) {
        return Keys.tag(1, number, 1);
    }
}
