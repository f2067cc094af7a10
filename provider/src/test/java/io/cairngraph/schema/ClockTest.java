package io.cairngraph.schema;

import static org.assertj.core.api.Assertions.assertThat;

import io.cairngraph.CairnGraph;
import io.cairngraph.Scratch;
import io.cairngraph.TestGraphs;
import io.cairngraph.Ttl;
import io.cairngraph.codec.Counters;
import io.cairngraph.codec.Keys;
import io.cairngraph.store.Snapshot;
import io.cairngraph.structure.Internals;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import org.apache.tinkerpop.gremlin.structure.T;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A graph runs with a clock that is ahead, and is then opened with the machine's own. */
@Timeout(120)
class ClockTest {
    private static final Duration LIFE = Duration.ofHours(1);

    @TempDir(factory = Scratch.class)
    Path root;

    @ParameterizedTest
    @ValueSource(longs = {50, 100_000_000})
    void aClockThatIsSetBackAcrossARestartRevivesNothingAndKillsNothingNew(long seconds) {
        openAhead(Duration.ofSeconds(seconds)).close();

        try (CairnGraph graph = TestGraphs.open(root.resolve("graph"))) {
            graph.addVertex(T.label, "visit", T.id, "new", "at", Instant.now());
            graph.tx().commit();

            assertThat(graph.traversal().V().id().toList()).containsExactly("new");
            TestGraphs.assertSound(graph);
        }
    }

    @Test
    void theTimeIsStoredWhileTheGraphIsOpenSoThatItSurvivesAKill() throws InterruptedException {
        try (CairnGraph graph = openAhead(Duration.ofSeconds(50))) {
            long stored = 0;
            while (stored < Internals.of(graph).engine().clock().now()) {
                Thread.sleep(50);
                graph.variables().set("publishes", true);
                try (Snapshot snapshot = Internals.of(graph).engine().snapshot()) {
                    stored = Counters.decode(snapshot.get(Keys.system(Keys.CLOCK, 0)));
                }
            }
        }
    }

    /** With one visit that has just expired by that clock. */
    private CairnGraph openAhead(Duration ahead) {
        CairnGraph graph = TestGraphs.open(root.resolve("graph"));
        graph.schema().vertexLabel("visit").setTtl(Ttl.after("at", LIFE));
        Instant then = Instant.now().plus(ahead);
        graph.addVertex(T.label, "visit", "at", then.minus(LIFE).minusSeconds(1));
        graph.tx().commit();
        Internals.of(graph).engine().clock().follow(InstantSource.fixed(then));
        assertThat(graph.vertices()).isExhausted();
        return graph;
    }
}
