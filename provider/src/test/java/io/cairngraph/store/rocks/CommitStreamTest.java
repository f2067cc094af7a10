package io.cairngraph.store.rocks;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.cairngraph.Scratch;
import io.cairngraph.Threads;
import io.cairngraph.store.Commit;
import io.cairngraph.store.CommitSource;
import io.cairngraph.store.Frame;
import io.cairngraph.store.GuardViolation;
import io.cairngraph.store.KeyRange;
import io.cairngraph.store.Snapshot;
import io.cairngraph.store.Store;
import io.cairngraph.store.Writes;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CommitStreamTest {
    private final NativeMemory memory = new NativeMemory(32 << 20);
    private final Random random = new Random(1);

    @TempDir(factory = Scratch.class)
    Path root;

    private RocksStore source;
    private RocksStore copy;
    private CommitStream stream;

    @BeforeEach
    void openStores() {
        source = RocksStore.open(root.resolve("source"), memory, false, RocksStore.Opening.CREATE);
        copy = RocksStore.open(root.resolve("copy"), memory, false, RocksStore.Opening.CREATE);
        copy.commits().becomeStandby("It only reads");
        stream = source.commits();
    }

    @AfterEach
    void closeStores() {
        source.close();
        copy.close();
        memory.close();
    }

    @Test
    void aCopyGetsTheSameKeysAndTheSameChanges() throws GuardViolation, IOException {
        stream.hold("copy", 0, false);
        for (int turn = 0; turn < 200; turn++) {
            if (turn % 70 == 3) {
                ingestMegabytes();
            } else {
                Commit commit = randomCommit();
                long number = source.commit(commit);
                if (turn % 9 == 0) {
                    source.upkeep().flush();
                }
                try (Snapshot before = copy.snapshot()) {
                    ship();
                    List<Store.Change> changes = copy.changes(number - 1, number);
                    assertThat(before.number()).isLessThan(number);
                    assertThat(changes == null ? null : describe(changes.get(0).writes()))
                            .isEqualTo(commit.deletedRanges().isEmpty() ? describe(commit.writes()) : null);
                }
            }
        }
        assertThat(contents(copy)).isEqualTo(contents(source));
    }

    @Test
    void aHoldThatKeepsTooMuchIsGivenUpUnlessItIsFirm() throws GuardViolation, IOException {
        // With a store of this size, nothing is left of the allowance.
        long noAllowance = -(1L << 30);
        stream.hold("copy", 0, true);
        source.commit(randomCommit());
        ingestMegabytes();
        stream.trim(noAllowance);
        ship();
        assertThat(contents(copy)).isEqualTo(contents(source));

        stream.hold("copy", stream.durable(), false);
        source.commit(randomCommit());
        ingestMegabytes();
        Threads.await(() -> {
            stream.trim(noAllowance);
            return source.upkeep().statistics().get("retainedLogBytes") == 0;
        });
        assertThatThrownBy(this::ship).isInstanceOf(CommitSource.GapException.class);
        assertThat(root.resolve("source/stream")).isEmptyDirectory();
    }

    private Commit randomCommit() {
        Commit commit = new Commit();
        for (int i = random.nextInt(20); i > 0; i--) {
            Writes.Kind kind = List.of(Writes.Kind.values()).get(random.nextInt(3));
            byte[] value = noise(kind == Writes.Kind.DELETE ? 0 : random.nextInt(1 << random.nextInt(17)));
            commit.writes().add(kind, new byte[] {0x30, (byte) random.nextInt(100)}, value);
        }
        commit.count(random.nextInt(3), random.nextInt(3) - 1);
        if (random.nextInt(15) == 0) {
            commit.deleteRange(new KeyRange(new byte[] {0x30, 10}, new byte[] {0x30, 40}));
        }
        return commit;
    }

    /** Two files of several frames each, of which the later must win. */
    private void ingestMegabytes() {
        try (Store.SortedFile first = source.newSortedFile();
                Store.SortedFile second = source.newSortedFile()) {
            for (Store.SortedFile file : List.of(first, second)) {
                IntStream.range(0, 25).forEach(i -> file.put(new byte[] {0x31, (byte) i}, noise(100_000)));
            }
            source.ingest(List.of(first, second), newest -> new Commit());
        }
    }

    private void ship() throws IOException {
        try (Replayer replayer = copy.commits().replayer();
                StreamReader reader = stream.read(replayer.last())) {
            long newest = stream.durable();
            for (Frame frame = reader.next(newest); frame != null; frame = reader.next(newest)) {
                replayer.apply(frame);
            }
            replayer.publish();
        }
    }

    private byte[] noise(int length) {
        byte[] bytes = new byte[length];
        random.nextBytes(bytes);
        return bytes;
    }

    private static List<String> describe(Writes writes) {
        return IntStream.range(0, writes.size())
                .mapToObj(i -> writes.kind(i) + " " + describe(writes.key(i), writes.value(i)))
                .toList();
    }

    private static String describe(byte[] key, byte[] value) {
        return HexFormat.of().formatHex(key) + "=" + Arrays.hashCode(value);
    }

    private static List<String> contents(Store store) {
        List<String> lines = new ArrayList<>();
        try (Snapshot snapshot = store.snapshot()) {
            snapshot.scan(KeyRange.EVERYTHING, entry -> lines.add(describe(entry.copyKey(), entry.value())));
        }
        return lines;
    }
}
