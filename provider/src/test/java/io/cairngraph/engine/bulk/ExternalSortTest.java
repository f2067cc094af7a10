package io.cairngraph.engine.bulk;

import static org.assertj.core.api.Assertions.assertThat;

import io.cairngraph.codec.Bytes;
import io.cairngraph.codec.Keys;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentSkipListMap;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ExternalSortTest {
    private static final HexFormat HEX = HexFormat.of();

    @TempDir
    Path folder;

    /** The least memory forces hundreds of runs, which are merged two at a time. */
    @ParameterizedTest(name = "seed {0}, {1} writes in {2} bytes")
    @CsvSource({"1, 0, 1000000", "2, 1, 1000000", "3, 60000, 100000000", "4, 60000, 2000000", "5, 60000, 50000"})
    void givesTheLastWriteToEachKeyInOrderAsATreeMapDoes(long seed, int writes, long memory) {
        Random random = new Random(seed);
        Map<String, String> expected = new TreeMap<>();
        Map<String, List<String>> ranges = new ConcurrentSkipListMap<>();

        try (Scratch scratch = new Scratch(folder, 0);
                ExternalSort sort = new ExternalSort(new Keys(1), scratch, memory, 3)) {
            ExternalSort.Feed feed = sort.newFeed();
            for (int i = 0; i < writes; i++) {
                byte[] key = key(random);
                boolean deleted = random.nextInt(10) == 0;
                byte[] value = new byte[deleted ? 0 : random.nextInt(5000) == 0 ? 100_000 : random.nextInt(60)];
                random.nextBytes(value);
                int before = feed.buffer().size();
                feed.buffer().add(key, value, deleted);
                if (random.nextInt(20) == 0) {
                    feed.buffer().truncate(before);
                } else {
                    expected.put(HEX.formatHex(key), deleted ? "deleted" : HEX.formatHex(value));
                }
                feed.spillIfFull();
            }
            sort.finish(
                    merge -> {
                        List<String> range = new ArrayList<>();
                        merge.accept((key, keyFrom, keyLength, value, from, length) ->
                                range.add(HEX.formatHex(key, keyFrom, keyFrom + keyLength) + " "
                                        + (length == SortBuffer.DELETED
                                                ? "deleted"
                                                : HEX.formatHex(value, from, from + length))));
                        if (!range.isEmpty()) {
                            ranges.put(range.get(0), range);
                        }
                    },
                    fraction -> {});
        }

        assertThat(ranges.values().stream().flatMap(List::stream).toList())
                .isEqualTo(expected.entrySet().stream()
                        .map(write -> write.getKey() + " " + write.getValue())
                        .toList());
        assertThat(folder).isEmptyDirectory();
    }

    /** Keys that repeat, share long prefixes, are prefixes of each other, and differ only in trailing zeros. */
    private static byte[] key(Random random) {
        Bytes key = new Bytes(8).put(random.nextInt(3));
        if (random.nextBoolean()) {
            key.put(new byte[random.nextInt(4) * 11]);
        }
        for (int left = random.nextInt(9); left > 0; left--) {
            key.put(new int[] {0, 0, 1, 0x7f, 0x80, 0xff}[random.nextInt(6)]);
        }
        return Arrays.copyOf(key.array(), key.size());
    }
}
