package io.cairngraph.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;
import static org.assertj.core.api.Assertions.tuple;

import io.cairngraph.Threads;
import io.cairngraph.codec.Bytes;
import io.cairngraph.codec.Counters;
import io.cairngraph.codec.Keys;
import io.cairngraph.store.Commit.Mode;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HexFormat;
import java.util.List;
import java.util.NavigableMap;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.apache.tinkerpop.gremlin.process.traversal.util.TraversalInterruptedException;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What every {@link Store} must do. A kind of store gets a subclass. */
public abstract class StoreContract {
    private static final HexFormat HEX = HexFormat.of();
    private static final KeyRange EVERYTHING = new KeyRange(new byte[] {0x30}, new byte[] {0x40});

    protected Store store;

    /** Empty at the first call in a test; later calls open the same data again. */
    protected abstract Store open();

    @BeforeEach
    final void openStore() {
        store = open();
    }

    @AfterEach
    protected void closeStore() {
        store.close();
    }

    @Test
    void aSnapshotKeepsItsStateWhileCommitsGoOn() throws GuardViolation {
        long first = put("3001", "aa", "3002", "");
        try (Snapshot before = store.snapshot()) {
            Commit commit = commitOf("3001", "bb", "3003", "cc");
            commit.writes().delete(bytes("3002"));
            long second = store.commit(commit);

            assertThat(List.of(before.number(), second)).containsExactly(first, first + 1);
            assertThat(store.oldestSnapshot()).isEqualTo(first);
            assertThat(entries(before, EVERYTHING)).containsExactly("3001=aa", "3002=");
            assertThat(before.getAll(List.of(bytes("3003"), bytes("3001"), bytes("3002"))))
                    .containsExactly(null, bytes("aa"), Bytes.EMPTY);
            assertThat(everything()).containsExactly("3001=bb", "3003=cc");
        }
    }

    @Test
    void rangesAreDeletedBeforeWritesAndTheLastWriteOfAKeyCounts() throws GuardViolation {
        put("3001", "aa", "3002", "aa", "3003", "aa");
        Commit commit = commitOf("3002", "bb", "3002", "cc");
        commit.deleteRange(new KeyRange(bytes("3001"), bytes("3003")));
        store.commit(commit);

        assertThat(everything()).containsExactly("3002=cc", "3003=aa");
    }

    @Test
    void commitsTheirNumbersCountersAndRecordsSurviveReopening() throws GuardViolation {
        store.commitLazily(commitOf("3001", "aa"));
        Commit commit = commitOf("3002", "bb");
        commit.count(7, 5);
        commit.record(bytes("ee"));
        long number = store.commit(commit);
        store.close();
        store = open();

        assertThat(everything()).containsExactly("3001=aa", "3002=bb");
        assertThat(get(Keys.feed(number, 0))).isEqualTo(bytes("ee"));
        assertThat(count(7, -2)).isEqualTo(number + 1);
        assertThat(Counters.decode(get(Keys.counter(7)))).isEqualTo(3);
        count(7, -3);
        assertThat(get(Keys.counter(7))).isNull();
    }

    @Test
    void concurrentCommitsAreNumberedOnceVisibleOnReturnAndCountedExactly() {
        Set<Long> numbers = ConcurrentHashMap.newKeySet();
        Threads.race(6, thread -> {
            for (int i = 0; i < 100; i++) {
                long number = count(7, 1);
                assertThat(numbers.add(number)).isTrue();
                try (Snapshot snapshot = store.snapshot()) {
                    assertThat(snapshot.number()).isGreaterThanOrEqualTo(number);
                    assertThat(Counters.decode(snapshot.get(Keys.counter(7)))).isEqualTo(snapshot.number());
                }
            }
        });
        assertThat(numbers).hasSize(600);
    }

    @ParameterizedTest
    @CsvSource({
        "CHECK, CHECK, false", "CHECK, SHARED, false", "CHECK, EXCLUSIVE, false",
        "SHARED, CHECK, false", "SHARED, SHARED, false", "SHARED, EXCLUSIVE, true",
        "EXCLUSIVE, CHECK, true", "EXCLUSIVE, SHARED, true", "EXCLUSIVE, EXCLUSIVE, true"
    })
    void aGuardFailsOnlyAgainstALaterCommitOfAClashingMode(Mode first, Mode second, boolean fails)
            throws GuardViolation {
        try (Snapshot start = store.snapshot()) {
            long winner = store.commit(guarded(9, first, start.number()));
            Commit late = guarded(9, second, start.number());
            late.writes().put(bytes("3001"), bytes("aa"));

            assertThat(catchThrowable(() -> store.commit(late)) instanceof GuardViolation)
                    .isEqualTo(fails);
            assertThat(everything().isEmpty()).isEqualTo(fails);
            store.commit(guarded(9, second, winner + 1));
            store.commit(guarded(10, second, start.number()));
        }
    }

    @Test
    void aGuardIsNotForgottenWhileAnOlderSnapshotIsOpen() throws GuardViolation {
        try (Snapshot old = store.snapshot()) {
            for (int round = 0; round < 5; round++) {
                Commit commit = new Commit();
                LongStream.range(round * 5000L, round * 5000L + 5000)
                        .forEach(name -> commit.guard(name, Mode.EXCLUSIVE, old.number()));
                store.commit(commit);
            }
            assertThatThrownBy(() -> store.commit(guarded(1, Mode.CHECK, old.number())))
                    .isInstanceOfSatisfying(
                            GuardViolation.class,
                            violation -> assertThat(violation.guard()).isEqualTo(1));
            store.commit(guarded(-1, Mode.EXCLUSIVE, old.number()));
        }
    }

    @Test
    void changesAreListedInOrderOrAreUnknown() throws GuardViolation {
        try (Snapshot start = store.snapshot()) {
            long first = put("3002", "aa", "3001", "aa");
            long second = put("3003", "aa");
            assertThat(store.changes(start.number(), second))
                    .extracting(
                            Store.Change::number,
                            change -> HEX.formatHex(change.writes().key(0)))
                    .containsExactly(tuple(first, "3001"), tuple(second, "3003"));

            Commit wide = new Commit();
            wide.deleteRange(EVERYTHING);
            assertThat(store.changes(second, store.commit(wide))).isNull();
        }
    }

    /** Keys share long prefixes and differ in length, around the lengths at which a store may treat them differently. */
    @ParameterizedTest
    @ValueSource(strings = {"in memory", "flushed", "compacted"})
    void scansAgreeWithASortedMap(String state) throws GuardViolation {
        long seed = Long.getLong("cairn.seed", 1);
        Random random = new Random(seed);
        NavigableMap<String, String> model = new TreeMap<>();
        for (int round = 0; round < 3; round++) {
            Commit commit = new Commit();
            for (int i = 0; i < 300; i++) {
                String key = randomKey(random);
                if (random.nextInt(4) == 0) {
                    model.remove(key);
                    commit.writes().delete(bytes(key));
                } else {
                    model.put(key, key + "=" + HEX.toHexDigits(i));
                    commit.writes().put(bytes(key), bytes(HEX.toHexDigits(i)));
                }
            }
            store.commit(commit);
            if (!state.equals("in memory")) {
                store.upkeep().flush();
            }
        }
        if (state.equals("compacted")) {
            assertThat(store.upkeep().compact(() -> false)).isTrue();
        }
        try (Snapshot snapshot = store.snapshot()) {
            for (int i = 0; i < 600; i++) {
                String from = randomKey(random);
                String to = i % 2 == 0 ? HEX.formatHex(Bytes.after(bytes(from))) : randomKey(random);
                KeyRange range = new KeyRange(bytes(from), bytes(to));
                List<String> expected = from.compareTo(to) < 0
                        ? List.copyOf(model.subMap(from, to).values())
                        : List.of();
                List<String> backward = new ArrayList<>();
                snapshot.scanBackward(range, entry -> backward.add(show(entry)));
                Collections.reverse(backward);

                assertThat(entries(snapshot, range))
                        .as("seed %d, %s to %s", seed, from, to)
                        .isEqualTo(expected)
                        .isEqualTo(backward);
                assertThat(snapshot.get(bytes(from)) != null).isEqualTo(model.containsKey(from));
            }
        }
    }

    private static String randomKey(Random random) {
        int[] lengths = {0, 2, 9, 10, 11, 14, 125, 126, 127, 200};
        String[] symbols = {"00", "01", "fe", "ff"};
        String filler = symbols[random.nextInt(2) * 3].repeat(lengths[random.nextInt(lengths.length)]);
        return "30" + filler
                + random.ints(random.nextInt(3), 0, 4).mapToObj(i -> symbols[i]).collect(Collectors.joining());
    }

    @Test
    void aVisitorCanStopSkipAndScanWithinAScan() throws GuardViolation {
        put("3001", "", "3002", "", "3003", "", "3005", "", "3006", "");
        List<String> seen = new ArrayList<>();
        try (Snapshot snapshot = store.snapshot()) {
            boolean finished = snapshot.scan(EVERYTHING, entry -> {
                assertThat(entries(snapshot, KeyRange.withPrefix(bytes("3002"))))
                        .containsExactly("3002=");
                seen.add(show(entry));
                entry.skipTo(bytes("3004"));
                return seen.size() < 2;
            });
            assertThat(finished).isFalse();
        }
        assertThat(seen).containsExactly("3001=", "3005=");
    }

    @Test
    void anIngestIsOneCommitThatFailsOlderGuards() throws GuardViolation {
        put("3001", "00", "3004", "00");
        try (Snapshot before = store.snapshot();
                Store.SortedFile earlier = store.newSortedFile();
                Store.SortedFile empty = store.newSortedFile();
                Store.SortedFile later = store.newSortedFile()) {
            Stream.of("3001", "3002", "3003").forEach(key -> earlier.put(bytes(key), bytes("aa")));
            Stream.of("3002", "3003").forEach(key -> later.put(bytes(key), bytes("bb")));
            later.delete(bytes("3004"));

            long number = store.ingest(List.of(earlier, empty, later), newest -> commitOf("3003", "cc"));

            assertThat(number).isEqualTo(before.number() + 1);
            assertThat(everything()).containsExactly("3001=aa", "3002=bb", "3003=cc");
            assertThat(entries(before, EVERYTHING)).containsExactly("3001=00", "3004=00");
            assertThat(store.changes(before.number(), number)).isNull();
            assertThatThrownBy(() -> store.commit(guarded(9, Mode.CHECK, before.number())))
                    .isInstanceOfSatisfying(
                            GuardViolation.class,
                            violation -> assertThat(violation.tooOld()).isTrue());
        }
    }

    @Test
    void anIngestThatGivesUpChangesNothing() throws GuardViolation {
        try (Store.SortedFile file = store.newSortedFile()) {
            file.put(bytes("3001"), bytes("aa"));
            assertThatThrownBy(() -> store.ingest(List.of(file), newest -> {
                        throw new IllegalArgumentException("no");
                    }))
                    .hasMessage("no");
        }
        put("3002", "bb");
        assertThat(everything()).containsExactly("3002=bb");
    }

    @Test
    void anInterruptEndsALongScan() throws GuardViolation {
        Commit commit = new Commit();
        IntStream.range(0, 5000).forEach(i -> commit.writes().put(bytes("30" + HEX.toHexDigits(i)), Bytes.EMPTY));
        store.commit(commit);

        Thread.currentThread().interrupt();
        assertThatThrownBy(this::everything).isInstanceOf(TraversalInterruptedException.class);
        assertThat(everything()).hasSize(5000);
    }

    @Test
    void whatIsClosedThrows() {
        Snapshot closed = store.snapshot();
        Snapshot open = store.snapshot();
        closed.close();
        closed.close();
        assertThatThrownBy(() -> closed.get(bytes("30"))).isInstanceOf(IllegalStateException.class);
        assertThat(open.get(bytes("30"))).isNull();

        store.close();
        assertThatThrownBy(() -> entries(open, EVERYTHING)).isInstanceOf(IllegalStateException.class);
        assertThatThrownBy(store::snapshot).isInstanceOf(IllegalStateException.class);
        assertThatThrownBy(() -> put("30", "")).isInstanceOf(IllegalStateException.class);
        assertThatThrownBy(() -> store.upkeep().flush()).isInstanceOf(IllegalStateException.class);
        open.close();
    }

    protected final long put(String... keysAndValues) throws GuardViolation {
        return store.commit(commitOf(keysAndValues));
    }

    protected final List<String> everything() {
        try (Snapshot snapshot = store.snapshot()) {
            return entries(snapshot, EVERYTHING);
        }
    }

    private long count(long counter, long delta) {
        Commit commit = new Commit();
        commit.count(counter, delta);
        try {
            return store.commit(commit);
        } catch (GuardViolation e) {
            throw new AssertionError(e);
        }
    }

    private byte[] get(byte[] key) {
        try (Snapshot snapshot = store.snapshot()) {
            return snapshot.get(key);
        }
    }

    private static Commit commitOf(String... keysAndValues) {
        Commit commit = new Commit();
        for (int i = 0; i < keysAndValues.length; i += 2) {
            commit.writes().put(bytes(keysAndValues[i]), bytes(keysAndValues[i + 1]));
        }
        return commit;
    }

    private static Commit guarded(long name, Mode mode, long since) {
        Commit commit = new Commit();
        commit.guard(name, mode, since);
        return commit;
    }

    private static List<String> entries(Snapshot snapshot, KeyRange range) {
        List<String> entries = new ArrayList<>();
        assertThat(snapshot.scan(range, entry -> entries.add(show(entry)))).isTrue();
        return entries;
    }

    private static String show(Snapshot.Entry entry) {
        return HEX.formatHex(entry.copyKey()) + "=" + HEX.formatHex(entry.value());
    }

    private static byte[] bytes(String hex) {
        return HEX.parseHex(hex);
    }
}
