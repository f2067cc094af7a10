package io.cairngraph.crash;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.cairngraph.CairnGraph;
import io.cairngraph.Scratch;
import io.cairngraph.Settings;
import io.cairngraph.StorageException;
import io.cairngraph.TestGraphs;
import io.cairngraph.store.Folders;
import io.cairngraph.structure.Internals;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Opens images of what a power cut can leave. A graph's files are recorded after each commit, across a flush. An image has
 * all that was synced at one of those moments, and of what was written up to a later one, any part. A flush that lies
 * between the two has reached any of its stages, with both logs alive. {@code -Dcairn.long=true} opens 1,000 images.
 */
class PowerCutTest {
    private static final int IMAGES = Boolean.getBoolean("cairn.long") ? 500 : 40;
    private static final int COMMITS_PER_LOG = 25;
    private static final int SECTOR = 512;
    private static final String WATERMARK = "SYNCED";

    /** How far the flush has come. Each stage syncs what it wrote before the next begins. */
    private enum Flush {
        NOT_BEGUN,
        WRITING_THE_FILE,
        WRITING_THE_MANIFEST,
        DELETING_THE_LOG
    }

    @TempDir(factory = Scratch.class)
    Path root;

    /** By the number of commits so far. The flush comes after {@link #COMMITS_PER_LOG}. */
    private final List<Map<String, byte[]>> moments = new ArrayList<>();

    private final long seed = Long.getLong("cairn.seed", 1);
    private final Random random = new Random(seed);

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void everyImageOpensToAPrefixThatHoldsEverySyncedCommit(boolean sync) throws IOException {
        record(sync);
        Map<String, Integer> outcomes = new TreeMap<>();
        for (int i = 0; i < IMAGES; i++) {
            int written = 1 + random.nextInt(2 * COMMITS_PER_LOG);
            int synced = sync ? random.nextInt(written + 1) : 0;
            Flush flush = written <= COMMITS_PER_LOG ? Flush.NOT_BEGUN : Flush.values()[1 + random.nextInt(3)];
            String image = "seed " + seed + ", image " + i + ": " + synced + " of " + written + " synced, " + flush;
            try (CairnGraph graph = TestGraphs.open(write(image(synced, written, flush)))) {
                Ledger ledger = new Ledger(graph, "ledger");
                int found = ledger.audit();
                assertThat(found)
                        .isBetween(Math.max(synced, flush == Flush.DELETING_THE_LOG ? COMMITS_PER_LOG : 0), written);
                assertThat(ledger.append(0).number()).isEqualTo(found + 1);
                TestGraphs.assertSound(graph);
                outcomes.merge(found == written ? "whole" : "shorter", 1, Integer::sum);
            } catch (RuntimeException | AssertionError e) {
                throw new AssertionError(image, e);
            }
        }
        System.out.println("PowerCutTest: sync " + sync + ", seed " + seed + ", " + outcomes);
        assertThat(outcomes).containsKey("shorter");
    }

    @Test
    void aSyncedLogThatIsCutZeroedOrMissingIsAnErrorEachTime() throws IOException {
        record(true);
        int written = 2 * COMMITS_PER_LOG;
        for (int i = 0; i < IMAGES / 4; i++) {
            Map<String, byte[]> image = image(written, written, Flush.WRITING_THE_FILE);
            String log =
                    image.keySet().stream().filter(PowerCutTest::isLog).toList().get(i % 2);
            byte[] whole = image.get(log);
            while (Arrays.equals(whole, image.get(log))) {
                keepAnyPart(image, log, whole, 0);
            }
            Path folder = write(image);
            for (int attempt = 0; attempt < 2; attempt++) {
                assertThatThrownBy(() -> TestGraphs.open(folder).close())
                        .isInstanceOf(StorageException.class)
                        .hasMessageContainingAll("damaged", "were synced");
            }
        }
    }

    private void record(boolean sync) throws IOException {
        Path folder = root.resolve("graph");
        try (CairnGraph graph = TestGraphs.open(folder)) {
            new Ledger(graph, "ledger").createIndex();
            graph.jobs().startCompacting().await();
        }
        try (CairnGraph graph = TestGraphs.open(folder, Settings.SYNC, sync)) {
            // A flushed file that is mostly deletions would be compacted away before it could be recorded.
            for (int i = 0; i < 1000; i++) {
                graph.addVertex("ballast");
            }
            graph.tx().commit();
            for (int commits = 0; commits <= 2 * COMMITS_PER_LOG; commits++) {
                if (commits > 0) {
                    // Some records span several of the log's blocks.
                    new Ledger(graph, "ledger").append(random.nextInt(commits % 6 == 0 ? 80_000 : 2_000));
                }
                moments.add(read(folder.resolve("spaces/default")));
                if (commits == COMMITS_PER_LOG) {
                    Internals.of(graph).engine().store().upkeep().flush();
                }
            }
        }
    }

    private static Map<String, byte[]> read(Path store) throws IOException {
        Map<String, byte[]> files = new HashMap<>();
        for (Path file : Folders.list(store)) {
            try {
                files.put(file.getFileName().toString(), Files.readAllBytes(file));
            } catch (IOException e) {
                // The flushed log may be on its way out.
                assertThat(Files.isRegularFile(file)).isFalse();
            }
        }
        return files;
    }

    private Map<String, byte[]> image(int synced, int written, Flush flush) {
        Map<String, byte[]> beforeFlush = moments.get(Math.min(written, COMMITS_PER_LOG));
        Map<String, byte[]> all = new TreeMap<>(beforeFlush);
        all.putAll(moments.get(written));
        Map<String, byte[]> image = new TreeMap<>(all);
        all.forEach((name, content) -> {
            if (isLog(name)) {
                int moment = beforeFlush.containsKey(name) ? Math.min(synced, COMMITS_PER_LOG) : synced;
                keepAnyPart(image, name, content, moments.get(moment).getOrDefault(name, new byte[0]).length);
            } else if (name.equals(WATERMARK)) {
                keepAnyPart(image, name, moments.get(random.nextInt(synced + 1)).get(name), 0);
                image.putIfAbsent(name, new byte[0]);
                if (synced == written) {
                    image.put(name, content);
                }
            } else if (name.endsWith(".sst") && !beforeFlush.containsKey(name) && flush == Flush.WRITING_THE_FILE) {
                keepAnyPart(image, name, content, 0);
            } else if (name.startsWith("MANIFEST") && flush == Flush.WRITING_THE_FILE) {
                image.put(name, beforeFlush.get(name));
            } else if (name.startsWith("MANIFEST") && flush == Flush.WRITING_THE_MANIFEST) {
                keepAnyPart(image, name, content, beforeFlush.get(name).length);
            }
        });
        return image;
    }

    private static boolean isLog(String name) {
        return name.matches("\\d+\\.log");
    }

    private void keepAnyPart(Map<String, byte[]> image, String name, byte[] content, int syncedLength) {
        byte[] left = content.clone();
        int from = random.nextInt(syncedLength, content.length + 1);
        switch (random.nextInt(6)) {
            case 0 -> left = Arrays.copyOf(content, from);
            case 1 -> Arrays.fill(left, from, left.length, (byte) 0);
            case 2 -> Arrays.fill(left, syncedLength, left.length, (byte) 0);
            case 3 -> left = syncedLength == 0 ? null : Arrays.copyOf(content, syncedLength);
            // A disk may write later sectors before an earlier one.
            case 4 ->
                Arrays.fill(
                        left,
                        Math.max(syncedLength, from / SECTOR * SECTOR),
                        Math.min(left.length, (from / SECTOR + 1) * SECTOR),
                        (byte) 0);
            default -> {}
        }
        if (left == null) {
            image.remove(name);
        } else {
            image.put(name, left);
        }
    }

    private Path write(Map<String, byte[]> image) throws IOException {
        Path folder = root.resolve("image");
        TestGraphs.delete(folder);
        Path store = Files.createDirectories(folder.resolve("spaces/default"));
        Files.copy(root.resolve("graph/CAIRN"), folder.resolve("CAIRN"));
        for (Map.Entry<String, byte[]> file : image.entrySet()) {
            Files.write(store.resolve(file.getKey()), file.getValue());
        }
        return folder;
    }
}
