package io.cairngraph.engine.bulk;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.UUID;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class KeyTableTest {
    @TempDir
    Path folder;

    @ParameterizedTest(name = "with {0} bytes of heap")
    @ValueSource(longs = {0, 1 << 20, 1 << 28})
    void answersAsAHashMapDoes(long heap) {
        Random random = new Random(heap);
        Map<Object, Long> expected = new HashMap<>();
        try (Scratch scratch = new Scratch(folder, heap)) {
            KeyTable table = new KeyTable(scratch);
            for (int i = 0; i < 200_000; i++) {
                Object id = id(random);
                if (table.getId(id) != expected.getOrDefault(id, NumberTable.ABSENT)) {
                    assertThat(table.getId(id)).as("%s at step %d", id, i).isEqualTo(expected.get(id));
                }
                long value = random.nextLong(1L << random.nextInt(62));
                table.putId(id, value);
                expected.put(id, value);
            }
            assertThat(expected.keySet()).allMatch(id -> table.getId(id) == expected.get(id));
        }
    }

    private static Object id(Random random) {
        long number = random.nextInt(20_000);
        return switch (random.nextInt(9)) {
            case 0 -> number;
            case 1 -> number * 331;
            case 2 -> -number << 40;
            case 3 -> new UUID(number, 1);
            case 4 -> Long.toString(number);
            case 5 -> "t" + number % 100 + ":" + number / 100;
            case 6 -> List.of("0", "00", "-", "a:0", "a:1:", ":").get(random.nextInt(6)) + number % 100;
            case 7 -> "9".repeat((int) number % 22);
            default -> number == 0 ? "x".repeat(300_000) : "é".repeat((int) number % 50) + number;
        };
    }
}
