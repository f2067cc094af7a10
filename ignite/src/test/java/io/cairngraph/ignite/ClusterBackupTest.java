package io.cairngraph.ignite;

import static org.assertj.core.api.Assertions.assertThat;

import io.cairngraph.CairnGraph;
import io.cairngraph.Settings;
import io.cairngraph.TestGraphs;
import io.cairngraph.engine.SpaceHome;
import io.cairngraph.maintenance.Backup;
import io.cairngraph.maintenance.Backups;
import io.cairngraph.store.Folders;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.OptionalInt;
import java.util.Random;
import java.util.UUID;
import org.apache.tinkerpop.gremlin.process.traversal.P;
import org.apache.tinkerpop.gremlin.structure.T;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledIfSystemProperty;

/** A backup of a cluster starts from the one before, and is whole all the same. */
@DisabledIfSystemProperty(named = "cairn.test.nodes", matches = ".+", disabledReason = "The commands are run there")
class ClusterBackupTest extends WithTwoServers {
    private final Random random = new Random(Long.getLong("cairn.seed", 1));

    @Test
    void aBackupAfterASmallChangeReadsAndWritesLittle() {
        Loads.load(first, folder, 0, 6000, id -> noise() + noise() + noise());
        long pages = pagesReadByBackUp();
        Backup whole = backups().list().get(0);

        for (int round = 0; round < 12; round++) {
            run(
                    first,
                    g -> g.V(random.nextInt(6000)).property("text", "changed").iterate());
            assertThat(pagesReadByBackUp()).isLessThan(pages / 20);
        }
        assertThat(backups().list().subList(1, 13))
                .allSatisfy(backup -> assertThat(backup.copiedBytes()).isLessThan(whole.copiedBytes() / 4));
        assertThat(restored(13)).isEqualTo(TestGraphs.contents(first));
    }

    @Test
    void eachBackupOfRandomChangesRestoresItsOwnState() {
        List<List<String>> states = new ArrayList<>();
        for (int round = 0; round < 14; round++) {
            CairnGraph server = random.nextBoolean() ? first : second;
            int from = random.nextInt(100 * round + 1);
            List<Integer> some =
                    random.ints(random.nextInt(1, 30), from, from + 40).boxed().toList();
            switch (round == 9 ? 4 : round % 4) {
                case 0 -> Loads.load(server, folder, 100 * round, 100 * round + 400, id -> noise());
                case 1 ->
                    run(
                            server,
                            g -> g.V().hasId(P.between(from, from + 90)).drop().iterate());
                case 2 ->
                    run(
                            server,
                            g -> g.V(some)
                                    .property("text", noise().repeat(from % 40))
                                    .iterate());
                case 3 ->
                    run(server, g -> g.V(some).as("a").addE("link").to("a").iterate());
                default -> server.jobs().startClearing().await();
            }
            server.maintenance().backUp(backups());
            states.add(TestGraphs.contents(server));
        }
        assertThat(backups().keepNewest(12)).isEqualTo(2);
        for (int number = 3; number <= states.size(); number++) {
            assertThat(restored(number)).as("backup %d", number).isEqualTo(states.get(number - 1));
        }
    }

    @Test
    void aDamagedBackupIsNotBuiltOn() throws IOException {
        Loads.load(first, folder, 0, 1000, id -> noise());
        first.maintenance().backUp(backups());
        Path largest = Folders.list(folder.resolve("backups/default/files")).stream()
                .max(Comparator.comparingLong(file -> file.toFile().length()))
                .orElseThrow();
        byte[] bytes = Files.readAllBytes(largest);
        bytes[bytes.length / 2]++;
        Files.write(largest, bytes);

        run(first, g -> g.V(1).drop().iterate());
        first.maintenance().backUp(backups());
        assertThat(restored(2)).isEqualTo(TestGraphs.contents(first));
    }

    @Test
    void aSpaceThatWentBackIsBackedUpInTheSameFolder() {
        run(first, g -> g.addV().property(T.id, "kept").iterate());
        first.maintenance().backUp(backups());
        for (int i = 0; i < 20; i++) {
            run(first, g -> g.addV().iterate());
        }
        first.maintenance().backUp(backups());

        String name = TestCluster.newSpaceName();
        try (SpaceHome home = SpaceHome.of(Settings.of(first.configuration()))) {
            backups().restore(OptionalInt.of(1), () -> home, name, false);
        }
        try (CairnGraph earlier = TestGraphs.open(folder, Settings.SPACE, name)) {
            earlier.maintenance().backUp(backups());
        }
        assertThat(restored(3)).hasSize(1).isEqualTo(restored(1));
    }

    private Backups backups() {
        return new Backups(folder.resolve("backups"), "default");
    }

    private String noise() {
        return new UUID(random.nextLong(), random.nextLong()).toString();
    }

    /** By a process that has nothing in its cache. */
    private long pagesReadByBackUp() {
        try (CairnGraph fresh = open()) {
            long before = statistic(fresh, "pagesRead");
            fresh.maintenance().backUp(backups());
            return statistic(fresh, "pagesRead") - before;
        }
    }

    private List<String> restored(int number) {
        Path data = folder.resolve("restored");
        backups().restore(OptionalInt.of(number), data, "default", true);
        try (CairnGraph graph = CairnGraph.open(data)) {
            TestGraphs.assertSound(graph);
            return TestGraphs.contents(graph);
        }
    }
}
