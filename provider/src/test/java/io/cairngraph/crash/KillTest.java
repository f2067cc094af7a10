package io.cairngraph.crash;

import static org.assertj.core.api.Assertions.assertThat;

import io.cairngraph.CairnGraph;
import io.cairngraph.ChildJvm;
import io.cairngraph.GraphChange;
import io.cairngraph.JobStatus;
import io.cairngraph.Settings;
import io.cairngraph.TestFiles;
import io.cairngraph.TestGraphs;
import io.cairngraph.maintenance.Archive;
import io.cairngraph.maintenance.RestorePoint;
import io.cairngraph.structure.Internals;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/**
 * Kills a JVM at a random moment while two threads commit and a third is busy with one {@link Activity}. Only a copy of
 * what it left is examined, so the next JVM has to recover the folder itself, and is sometimes killed while it does.
 * {@code -Dcairn.long=true} kills 40 times for each activity.
 */
@Timeout(1800)
class KillTest {
    private static final int KILLS = Boolean.getBoolean("cairn.long") ? 40 : 1;
    private static final List<String> LEDGERS = List.of("left", "right");

    @TempDir
    Path root;

    private final Map<String, Integer> acknowledged = new HashMap<>();
    private final Set<String> generatedIds = new HashSet<>();
    private int resumedJobs;

    @ParameterizedTest
    @EnumSource(Activity.class)
    void everyAcknowledgedCommitIsThereAndNoneIsHalfThere(Activity activity) throws Exception {
        long seed = Long.getLong("cairn.seed", 1);
        Random random = new Random(seed + activity.name().hashCode());
        Path folder = root.resolve("graph");
        try (CairnGraph graph = TestGraphs.open(folder, Settings.PARTITIONS, 3)) {
            new Ledger(graph, "any").createIndex();
            activity.prepare(graph);
            graph.feed().enable(Duration.ofDays(1));
        }
        for (int kill = 1; kill <= KILLS; kill++) {
            try {
                runAndKill(folder, activity, kill % 8 == 0, random);
                examine(TestFiles.copy(folder, root.resolve("copy")));
            } catch (RuntimeException | AssertionError e) {
                throw new AssertionError("After kill " + kill + " with seed " + seed, e);
            }
        }
        assertArchiveIsWhole(folder);
        System.out.println("KillTest: " + activity + ", " + KILLS + " kills, acknowledged " + acknowledged + ", "
                + resumedJobs + " jobs resumed");
    }

    private static CairnGraph openArchived(Path folder) {
        return TestGraphs.open(
                folder,
                Settings.SYNC,
                true,
                Settings.ARCHIVE,
                folder.resolveSibling("archive").toString());
    }

    private void assertArchiveIsWhole(Path folder) {
        openArchived(folder).close();
        Archive archive = new Archive(root.resolve("archive"), "default");
        assertThat(archive.check()).hasSize(1);
        archive.restore(RestorePoint.NEWEST, root.resolve("copy"), "default", false);
        examine(root.resolve("copy"));
    }

    private void runAndKill(Path folder, Activity activity, boolean whileOpening, Random random) throws Exception {
        try (ChildJvm child = ChildJvm.start(Victim.class, folder, activity, acknowledged.getOrDefault("turn", 0))) {
            Set<String> awaited = new HashSet<>(whileOpening ? Set.of("opening") : Set.of("turn", "left", "right"));
            while (!awaited.isEmpty()) {
                awaited.remove(note(child.readLine()));
            }
            Thread.sleep(random.nextInt(whileOpening ? 300 : 200));
            child.kill();
            child.remainingLines().forEach(this::note);
        }
    }

    /** Returns who wrote the line. */
    private String note(String line) {
        assertThat(line).matches("opening|turn \\d+|(left|right) \\d+ \\S+ \\S+");
        List<String> words = List.of(line.split(" ", -1));
        if (words.size() > 1) {
            assertThat(Integer.valueOf(words.get(1))).isEqualTo(acknowledged.merge(words.get(0), 1, Integer::sum));
        }
        words.stream()
                .skip(2)
                .forEach(id -> assertThat(generatedIds.add(id))
                        .as("the id %s is new", id)
                        .isTrue());
        return words.get(0);
    }

    private void examine(Path copy) {
        Instant opened = Instant.now();
        try (CairnGraph graph = TestGraphs.open(copy)) {
            for (String name : LEDGERS) {
                int last = new Ledger(graph, name).audit();
                accept(name, last);
                assertThat(numbersInFeed(graph, name))
                        .isEqualTo(IntStream.rangeClosed(1, last).boxed().toList());
            }
            accept("turn", Activity.audit(graph));
            for (JobStatus job : graph.jobs().list()) {
                if (job.kind().startsWith("index.") || job.kind().equals("compact")) {
                    JobStatus ended =
                            Internals.of(graph).engine().jobs().get(job.id()).awaitEnd();
                    // A build is cancelled when the next process drops its index.
                    assertThat(ended.state()).isIn(JobStatus.State.DONE, JobStatus.State.CANCELLED);
                    resumedJobs += ended.ended().isAfter(opened) ? 1 : 0;
                }
            }
            assertThat(graph.traversal()
                            .call("cairn.index.list")
                            .select("state")
                            .toList())
                    .containsOnly("ready");
            TestGraphs.assertSound(graph);
        }
        TestGraphs.delete(copy);
    }

    /** The kill may have come between a commit and the line that acknowledges it. */
    private void accept(String name, int stored) {
        int least = acknowledged.getOrDefault(name, 0);
        assertThat(stored).as(name).isBetween(least, least + 1);
        acknowledged.put(name, stored);
    }

    private static List<Object> numbersInFeed(CairnGraph graph, String ledger) {
        List<Object> numbers = new ArrayList<>();
        for (List<GraphChange> page = graph.feed().read(null, 10_000);
                !page.isEmpty();
                page = graph.feed().read(page.get(page.size() - 1).position(), 10_000)) {
            page.stream()
                    .filter(change -> ledger.equals(change.from()) && change.after() != null)
                    .forEach(change -> numbers.add(change.after().values().get("number")));
        }
        return numbers;
    }

    static final class Victim {
        public static void main(String[] arguments) {
            Thread.setDefaultUncaughtExceptionHandler((thread, failure) -> {
                System.out.println(Arrays.toString(failure.getStackTrace()) + " " + failure);
                Runtime.getRuntime().halt(1);
            });
            System.out.println("opening");
            CairnGraph graph = openArchived(Path.of(arguments[0]));
            LEDGERS.forEach(name -> new Thread(() -> keepCommitting(new Ledger(graph, name), name)).start());
            Activity activity = Activity.valueOf(arguments[1]);
            for (int number = Integer.parseInt(arguments[2]) + 1; ; number++) {
                activity.turn(graph, number);
                System.out.println("turn " + number);
            }
        }

        private static void keepCommitting(Ledger ledger, String name) {
            while (true) {
                Ledger.Receipt receipt = ledger.append(100);
                System.out.println(name + " " + receipt.number() + " " + receipt.vertexId() + " " + receipt.edgeId());
            }
        }
    }
}
