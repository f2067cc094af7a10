package io.cairngraph.ignite;

import static org.assertj.core.api.Assertions.assertThat;

import io.cairngraph.Scratch;
import io.cairngraph.codec.Bytes;
import io.cairngraph.codec.Keys;
import io.cairngraph.store.Cluster;
import io.cairngraph.store.Commit;
import io.cairngraph.store.GuardViolation;
import io.cairngraph.store.KeyRange;
import io.cairngraph.store.Snapshot;
import io.cairngraph.store.Store;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Deque;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Random;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;

/** Random commits, deletions, ingests and checkpoints by two processes must read as a sorted map, in every snapshot. */
class StoreModelTest {
    private static final HexFormat HEX = HexFormat.of();

    private final long seed = Long.getLong("cairn.seed", 1);
    private final Random random = new Random(seed);
    private final NavigableMap<String, String> model = new TreeMap<>();

    @Test
    void everySnapshotReadsAsTheModelDid() throws GuardViolation {
        String space = TestCluster.newSpaceName();
        try (Cluster one = TestCluster.connect(Scratch.ROOT);
                Cluster other = TestCluster.connect(Scratch.ROOT);
                Store first = one.open(space);
                Store second = other.open(space)) {
            Deque<Map.Entry<Snapshot, NavigableMap<String, String>>> open = new ArrayDeque<>();
            for (int round = 0; round < (TestCluster.NODES.isEmpty() ? 300 : 60); round++) {
                change(random.nextBoolean() ? first : second);
                open.add(Map.entry((random.nextBoolean() ? first : second).snapshot(), new TreeMap<>(model)));
                if (open.size() > 4) {
                    open.remove().getKey().close();
                }
                open.forEach(each -> compare(each.getKey(), each.getValue()));
            }
            first.upkeep().checkFiles();
        }
    }

    private void change(Store store) throws GuardViolation {
        Commit commit = new Commit();
        boolean ingests = random.nextInt(12) == 0;
        if (!ingests && random.nextInt(8) == 0) {
            KeyRange range = range();
            commit.deleteRange(range);
            within(model, range).clear();
        }
        for (int left = random.nextInt(random.nextInt(4) == 0 ? 300 : 10); left > 0; left--) {
            byte[] key = key();
            if (random.nextInt(4) == 0) {
                commit.writes().delete(key);
                model.remove(HEX.formatHex(key));
            } else {
                byte[] value = new byte
                        [random.nextInt(2000) == 0 ? 300_000 : random.nextInt(random.nextInt(40) == 0 ? 1500 : 12)];
                random.nextBytes(value);
                commit.writes().put(key, value);
                model.put(HEX.formatHex(key), show(value));
            }
        }
        if (ingests) {
            store.ingest(List.of(), newest -> commit);
        } else {
            store.commit(commit);
        }
        if (random.nextInt(6) == 0) {
            store.upkeep().flush();
        }
    }

    private void compare(Snapshot snapshot, NavigableMap<String, String> expected) {
        KeyRange range = random.nextInt(10) == 0 ? KeyRange.EVERYTHING : range();
        List<Map.Entry<String, String>> forward = new ArrayList<>();
        List<Map.Entry<String, String>> backward = new ArrayList<>();
        snapshot.prefetch(List.of(range(), range));
        snapshot.scan(range, entry -> forward.add(show(entry)));
        snapshot.scanBackward(range, entry -> backward.add(show(entry)));
        Collections.reverse(backward);
        assertThat(forward)
                .as("seed %d", seed)
                .isEqualTo(List.copyOf(within(expected, range).entrySet()))
                .isEqualTo(backward);

        byte[] key = key();
        byte[] value = snapshot.get(key);
        assertThat(value == null ? null : show(value)).as("seed %d", seed).isEqualTo(expected.get(HEX.formatHex(key)));

        List<String> skipping = new ArrayList<>();
        snapshot.scan(KeyRange.EVERYTHING, entry -> {
            skipping.add(show(entry).getKey());
            entry.skipTo(key);
            return skipping.size() < 2;
        });
        if (skipping.size() == 2 && skipping.get(0).compareTo(HEX.formatHex(key)) < 0) {
            assertThat(skipping.get(1)).as("seed %d", seed).isEqualTo(expected.ceilingKey(HEX.formatHex(key)));
        }
    }

    /** Rows and edges of vertices in several placement groups, and index entries of which some are longer than a page. */
    private byte[] key() {
        return switch (random.nextInt(3)) {
            case 0 -> Keys.tag(1, random.nextInt(3000), 1);
            case 1 -> Keys.edge(1, random.nextInt(30) * 100L, 1, random.nextInt(50), 0);
            default ->
                Keys.indexPrefix(1, random.nextInt(200), new byte[random.nextInt(20) == 0 ? 1200 : random.nextInt(4)]);
        };
    }

    private KeyRange range() {
        byte[] from = key();
        return new KeyRange(
                from, random.nextBoolean() ? key() : Bytes.after(Arrays.copyOf(from, Math.min(from.length, 11))));
    }

    private static NavigableMap<String, String> within(NavigableMap<String, String> map, KeyRange range) {
        return range.isEmpty()
                ? new TreeMap<>()
                : map.subMap(HEX.formatHex(range.from()), true, HEX.formatHex(range.to()), false);
    }

    private static Map.Entry<String, String> show(Snapshot.Entry entry) {
        return Map.entry(HEX.formatHex(entry.copyKey()), show(entry.value()));
    }

    private static String show(byte[] value) {
        return value.length + ":" + Arrays.hashCode(value);
    }
}
