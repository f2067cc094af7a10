package io.cairngraph.ignite;

import static io.cairngraph.ignite.WithTwoServers.ask;
import static io.cairngraph.ignite.WithTwoServers.run;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.cairngraph.CairnGraph;
import io.cairngraph.Scratch;
import io.cairngraph.Settings;
import io.cairngraph.TestGraphs;
import io.cairngraph.Threads;
import io.cairngraph.ignite.cell.Address;
import io.cairngraph.ignite.cell.Cells;
import io.cairngraph.ignite.cell.PlainCell;
import io.cairngraph.ignite.store.CellCluster;
import io.cairngraph.store.Cluster;
import java.io.DataInputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.zip.GZIPInputStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * The cells of a cluster that the first release wrote, with the tests' tuning. The space {@code default} has a chain of 150 people
 * from as many commits, so that its ring has been lapped, and ends with a long commit that is in no checkpoint. The space
 * {@code small} has not filled its ring, and {@code gone} was dropped.
 */
class FormatOneTest {
    private static final int PEOPLE = 150;

    @TempDir(factory = Scratch.class)
    Path folder;

    private String nodes;
    private Cells cells;

    @BeforeEach
    void load() throws IOException {
        assumeTrue(TestCluster.NODES.isEmpty());
        nodes = TestCluster.newSpaceName() + ":1";
        cells = TestCluster.heap(IgniteSettings.of(Map.of(IgniteSettings.NODES, nodes)));
        try (DataInputStream in =
                new DataInputStream(new GZIPInputStream(getClass().getResourceAsStream("format-1.cells.gz")))) {
            for (int left = in.readInt(); left > 0; left--) {
                Address address = new Address(in.readLong(), in.readInt(), in.readLong(), in.readLong());
                cells.putAll(Map.of(address, in.readNBytes(in.readInt())));
            }
        }
    }

    @Test
    void itOpensWholeOnSeveralServersAtOnceAndTakesWrites() {
        Threads.race(3, server -> {
            try (CairnGraph graph = open("default")) {
                run(graph, g -> g.addV("new").iterate());
            }
        });
        assertWhole();
        try (CairnGraph graph = open("default")) {
            assertThat(ask(graph, g -> g.V().hasLabel("new"))).hasSize(3);
        }
        // The first release refuses any other format.
        assertThat(new PlainCell(cells, Address.mutable(0, 0)).read()).startsWith(2);
    }

    @Test
    void anUpgradeThatIsCutShortAfterAnyWriteGoesOn() throws IOException {
        for (int writes = 1; ; writes++) {
            int[] left = {writes};
            Link link = new Link(cells, () -> {});
            link.fates = () -> {
                if (--left[0] == 0) {
                    link.close();
                }
                return Link.Fate.ANSWERED;
            };
            try (Cluster cluster = connect(link)) {
                if (catchThrowable(cluster::spaceNames) == null) {
                    assertThat(writes).isGreaterThan(4);
                    return;
                }
            }
            assertWhole();
            load();
        }
    }

    private void assertWhole() {
        try (CairnGraph graph = open("default")) {
            assertThat(ask(graph, g -> g.V().hasLabel("person").values("number").order()))
                    .isEqualTo(IntStream.range(0, PEOPLE).boxed().toList());
            assertThat(ask(
                            graph,
                            g -> g.V().has("person", "number", PEOPLE - 1)
                                    .out("follows")
                                    .values("number")))
                    .containsExactly(PEOPLE - 2);
            assertThat(ask(graph, g -> g.V("last").values("text"))).containsExactly("long ".repeat(1000));
            TestGraphs.assertSound(graph);
        }
        try (CairnGraph graph = open("small")) {
            assertThat(ask(graph, g -> g.V().label())).containsExactly("only");
        }
        try (Cluster cluster = connect(cells)) {
            assertThat(cluster.spaceNames()).containsExactly("default", "small");
            assertThat(cluster.document("users")).containsExactly(1, 2, 3);
        }
    }

    private Cluster connect(Cells through) {
        return new CellCluster(through, folder, 1 << 20, Duration.ZERO, TestCluster.TUNING);
    }

    private CairnGraph open(String space) {
        return TestGraphs.open(
                folder.resolve(TestCluster.newSpaceName()), IgniteSettings.NODES, nodes, Settings.SPACE, space);
    }
}
