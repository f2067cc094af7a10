package io.cairngraph.ignite;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;
import static org.junit.jupiter.api.Assumptions.assumeFalse;

import io.cairngraph.CairnGraph;
import io.cairngraph.Index;
import io.cairngraph.OutcomeUnknownException;
import io.cairngraph.Scratch;
import io.cairngraph.TestGraphs;
import io.cairngraph.Threads;
import io.cairngraph.UnavailableException;
import io.cairngraph.ignite.cell.Address;
import io.cairngraph.ignite.cell.Deadline;
import io.cairngraph.structure.Internals;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.BooleanSupplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.ignite.table.partition.PartitionManager;
import org.apache.tinkerpop.gremlin.structure.T;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/**
 * Stalls nodes under writes, and then kills two of the three for good. It runs only where {@code -Dcairn.test.victims} names
 * the folders of all three, which {@code cairn cluster} must be running.
 */
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
@Timeout(value = 15, unit = TimeUnit.MINUTES)
class NodeFailureTest {
    private static final String VICTIMS = System.getProperty("cairn.test.victims", "");
    private static final int WRITERS = 4;
    private static final int SPACES = 2;
    private static final int COMMITS_PER_PHASE = 100;

    @TempDir(factory = Scratch.class)
    Path folder;

    private final Set<String> acknowledged = ConcurrentHashMap.newKeySet();
    private final Set<String> refused = ConcurrentHashMap.newKeySet();

    private List<RunningNode> nodes;

    /** The writers leave the processors to a node that is starting. */
    private volatile boolean resting;

    /** A cell of one space's log, or one beside it. */
    private Address inLog;

    @BeforeEach
    void findNodes() {
        assumeFalse(VICTIMS.isEmpty());
        nodes = Stream.of(VICTIMS.split(",", -1))
                .map(Path::of)
                .map(RunningNode::new)
                .toList();
    }

    @Test
    @Order(1)
    void theLogsPrimaryStallsUnderWrites() {
        loseNothingThrough(() -> stall(primaryOfLog()));
    }

    @Test
    @Order(2)
    void theFoundersLeaderStallsUnderWrites() {
        loseNothingThrough(() -> stall(leader()));
    }

    @Test
    @Order(3)
    void theLogsPrimaryDiesUnderWritesAndThenTheQuorumIsLost() {
        List<RunningNode> left = new ArrayList<>(nodes);
        loseNothingThrough(() -> {
            RunningNode victim = primaryOfLog();
            victim.kill();
            left.remove(victim);
            patiently(() ->
                    left.stream().anyMatch(node -> node.hasLogged("The process of " + victim.name() + " has ended")));
        });
        try (CairnGraph graph = open(0)) {
            WithTwoServers.eventually(() -> Internals.of(graph).engine().store().upkeep().partitionHealth().stream()
                    .allMatch(partition -> partition.get("state").equals("degraded")));
        }
        try (CairnGraph graph = open(0, IgniteSettings.TIMEOUT, 10)) {
            left.get(0).kill();
            // A primary answers reads until its lease ends, and a commit that it takes meanwhile has no known outcome.
            WithTwoServers.eventually(() -> {
                Throwable failure = catchThrowable(
                        () -> WithTwoServers.run(graph, g -> g.addV("entry").iterate()));
                graph.tx().rollback();
                assertThat(failure).isInstanceOfAny(UnavailableException.class, OutcomeUnknownException.class);
                return failure instanceof UnavailableException
                        && failure.getMessage().contains("quorum");
            });
        }
    }

    /** It wakes once the others have given it up, with whatever it was about to write, and is then started again. */
    private void stall(RunningNode node) {
        String process = node.pid();
        try (Zone zone = Zone.connect(settingsWithout(node))) {
            node.signal("STOP");
            try {
                patiently(() -> !zone.nodes().contains(node.name()));
                awaitCommits();
            } finally {
                node.signal("CONT");
            }
            awaitCommits();
            resting = true;
            patiently(() -> !node.pid().equals(process));
            patiently(() -> zone.nodes().contains(node.name()) && zone.isSettled());
        } finally {
            resting = false;
        }
    }

    private RunningNode leader() {
        RunningNode leader = nodes.stream()
                .max(Comparator.comparing(RunningNode::lastTermAsLeader))
                .orElseThrow();
        assertThat(leader.lastTermAsLeader()).isPositive();
        return leader;
    }

    private RunningNode primaryOfLog() {
        try (Connection connection = new Connection(settingsWithout(null))) {
            PartitionManager partitions = connection
                    .retrying(() -> connection.client.tables().tableAsync(Zone.TABLE))
                    .partitionManager();
            String name = connection
                    .retrying(() -> partitions
                            .partitionAsync(IgniteCells.key(inLog))
                            .thenCompose(partitions::primaryReplicaAsync))
                    .name();
            return nodes.stream()
                    .filter(node -> node.name().equals(name))
                    .findAny()
                    .orElseThrow();
        }
    }

    private static IgniteSettings settingsWithout(RunningNode absent) {
        List<NodeAddress> others = Stream.of(TestCluster.NODES.split(",", -1))
                .map(NodeAddress::parse)
                .filter(address -> absent == null || !address.name().equals(absent.name()))
                .toList();
        return IgniteSettings.of(Map.of(IgniteSettings.NODES, NodeAddress.join(others), IgniteSettings.TIMEOUT, "180"));
    }

    private void awaitCommits() {
        int goal = acknowledged.size() + COMMITS_PER_PHASE;
        patiently(() -> acknowledged.size() >= goal);
    }

    /** On a slow machine, Ignite may need all founders started again before it goes on. */
    private static void patiently(BooleanSupplier condition) {
        Deadline deadline = new Deadline(Duration.ofMinutes(8));
        while (true) {
            try {
                if (condition.getAsBoolean()) {
                    return;
                }
            } catch (UnavailableException forNow) {
                // A query fails if a node goes while it is read.
            }
            assertThat(deadline.pause()).as("it happens in time").isTrue();
        }
    }

    private void loseNothingThrough(Runnable fault) {
        List<CairnGraph> servers = IntStream.range(0, WRITERS)
                .mapToObj(writer -> open(writer % SPACES))
                .toList();
        servers.subList(0, SPACES).forEach(graph -> {
            graph.schema().createIndex(Index.onVertices("entry", "name").asUnique());
            WithTwoServers.run(graph, g -> g.addV("hub").property(T.id, "hub").iterate());
        });
        CairnGraph last = servers.get(WRITERS - 1);
        WithTwoServers.run(last, g -> g.addV("other").iterate());
        inLog = TestCluster.lastLink().lastWritten;
        AtomicBoolean done = new AtomicBoolean();
        Threads.race(WRITERS + 1, thread -> {
            if (thread < WRITERS) {
                for (int serial = 0; !done.get(); serial++) {
                    write(servers.get(thread), thread + "-" + serial);
                    patiently(() -> !resting);
                }
                return;
            }
            try {
                awaitCommits();
                fault.run();
                awaitCommits();
            } finally {
                done.set(true);
            }
        });
        servers.forEach(CairnGraph::close);

        List<Object> stored = new ArrayList<>();
        for (int space = 0; space < SPACES; space++) {
            try (CairnGraph graph = open(space)) {
                stored.addAll(WithTwoServers.ask(graph, g -> g.V("hub").in("to").values("name")));
                TestGraphs.assertSound(graph);
            }
        }
        assertThat(stored).doesNotHaveDuplicates().containsAll(acknowledged).noneMatch(refused::contains);
    }

    private CairnGraph open(int space, Object... settings) {
        return TestGraphs.open(folder.resolve("space" + space), settings);
    }

    private void write(CairnGraph graph, String name) {
        try {
            WithTwoServers.run(
                    graph,
                    g -> g.V("hub")
                            .as("hub")
                            .addV("entry")
                            .property("name", name)
                            .addE("to")
                            .to("hub")
                            .iterate());
            acknowledged.add(name);
        } catch (UnavailableException e) {
            graph.tx().rollback();
            refused.add(name);
        }
    }
}
