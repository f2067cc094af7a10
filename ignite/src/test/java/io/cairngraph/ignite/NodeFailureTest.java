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
import io.cairngraph.structure.Internals;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.tinkerpop.gremlin.structure.T;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Kills two nodes of three for good, one after the other. It runs only where {@code -Dcairn.test.victims} names their
 * folders.
 */
class NodeFailureTest {
    private static final String VICTIMS = System.getProperty("cairn.test.victims", "");
    private static final int WRITERS = 4;
    private static final int SPACES = 2;
    private static final int COMMITS_PER_PHASE = 400;

    @TempDir(factory = Scratch.class)
    Path folder;

    private final Set<String> acknowledged = ConcurrentHashMap.newKeySet();
    private final Set<String> refused = ConcurrentHashMap.newKeySet();

    @Test
    void aNodeDiesUnderWritesAndThenTheQuorumIsLost() {
        assumeFalse(VICTIMS.isEmpty());
        List<Path> victims = Stream.of(VICTIMS.split(",", -1)).map(Path::of).toList();
        List<CairnGraph> servers = IntStream.range(0, WRITERS)
                .mapToObj(writer -> open(writer % SPACES))
                .toList();
        servers.subList(0, SPACES).forEach(graph -> {
            graph.schema().createIndex(Index.onVertices("entry", "name").asUnique());
            WithTwoServers.run(graph, g -> g.addV("hub").property(T.id, "hub").iterate());
        });
        AtomicInteger goal = new AtomicInteger(Integer.MAX_VALUE);
        Threads.race(WRITERS + 1, thread -> {
            if (thread < WRITERS) {
                for (int serial = 0; acknowledged.size() < goal.get(); serial++) {
                    write(servers.get(thread), thread + "-" + serial);
                }
                return;
            }
            try {
                WithTwoServers.eventually(() -> acknowledged.size() >= COMMITS_PER_PHASE);
                kill(victims.get(0));
            } finally {
                goal.set(acknowledged.size() + COMMITS_PER_PHASE);
            }
        });
        servers.forEach(CairnGraph::close);

        List<Object> stored = new ArrayList<>();
        for (int space = 0; space < SPACES; space++) {
            try (CairnGraph graph = open(space)) {
                stored.addAll(WithTwoServers.ask(graph, g -> g.V("hub").in("to").values("name")));
                TestGraphs.assertSound(graph);
                WithTwoServers.eventually(() -> Internals.of(graph).engine().store().upkeep().partitionHealth().stream()
                        .allMatch(partition -> partition.get("state").equals("degraded")));
            }
        }
        assertThat(stored).doesNotHaveDuplicates().containsAll(acknowledged).noneMatch(refused::contains);

        try (CairnGraph graph = open(0, IgniteSettings.TIMEOUT, 10)) {
            kill(victims.get(1));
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

    /** Reads the process id only now, since a node may have been started again. */
    private static void kill(Path nodeFolder) {
        try {
            long id = Long.parseLong(Files.readString(nodeFolder.resolve("pid")).strip());
            ProcessHandle node = ProcessHandle.of(id).orElseThrow();
            node.destroyForcibly();
            WithTwoServers.eventually(() -> !node.isAlive());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
