package io.cairngraph.process.strategy;

import static org.assertj.core.api.Assertions.assertThat;

import io.cairngraph.CairnGraph;
import io.cairngraph.WithGraph;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;
import org.apache.tinkerpop.gremlin.process.traversal.P;
import org.apache.tinkerpop.gremlin.process.traversal.TextP;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.GraphTraversalSource;
import org.apache.tinkerpop.gremlin.process.traversal.util.TraversalInterruptedException;
import org.apache.tinkerpop.gremlin.structure.Vertex;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** One match of the pattern on the name would take years. */
public class InterruptibleRegexTest extends WithGraph {
    public static final String NAME = "a".repeat(60);
    public static final String ENDLESS = "regex('(.*a){25}x')";

    /** Interrupts the query once some thread is matching, and expects all threads to have stopped when it returns. */
    public static void assertStops(CairnGraph graph, Runnable query) throws InterruptedException {
        AtomicReference<Throwable> thrown = new AtomicReference<>();
        Thread thread = new Thread(() -> {
            try {
                query.run();
            } catch (RuntimeException e) {
                thrown.set(e);
            } finally {
                graph.tx().rollback();
            }
        });
        thread.setDaemon(true);
        thread.start();
        while (thread.isAlive() && !anyThreadIsMatching()) {
            thread.join(5);
        }
        thread.interrupt();
        long deadline = System.nanoTime() + TimeUnit.MINUTES.toNanos(1);
        while ((thread.isAlive() || anyThreadIsMatching()) && System.nanoTime() < deadline) {
            Thread.sleep(5);
        }

        assertThat(anyThreadIsMatching()).isFalse();
        assertThat(thrown.get()).isInstanceOf(TraversalInterruptedException.class);
    }

    /** Only this pattern nests the matcher so deeply. */
    private static boolean anyThreadIsMatching() {
        return Thread.getAllStackTraces().values().stream()
                .anyMatch(stack -> Arrays.stream(stack)
                                .filter(frame -> frame.getClassName().startsWith("java.util.regex"))
                                .count()
                        > 50);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "g.V().has('name', %s)",
                "g.V().has('name', eq('b').or(%s))",
                "g.V().has('name', P.not(%s))",
                "g.V().where(values('name').is(%s))",
                "g.V().values('name').fold().all(%s)",
                "g.V().values('name').fold().any(%s)",
                "g.V().values('name').fold().none(%s)",
                "g.V().choose(values('name')).option(%s, label())",
                "g.withStrategies(new SubgraphStrategy(vertices: __.has('name', %s))).V()"
            })
    void anInterruptStopsAMatchInAnyStep(String script) throws InterruptedException {
        graph.addVertex("name", NAME);
        graph.tx().commit();

        assertStops(graph, () -> Scripts.run(Scripts.plain(graph), script.formatted(ENDLESS)));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "g.call('cairn.algo.wcc', [edgeFilter: __.has('name', %s)])",
                "g.call('cairn.algo.wcc', [edgeFilter: __.where(values('name').is(%s))])",
                "g.V().has('name', %s).count()"
            })
    void andOnTheThreadsOfAlgorithmsAndComputers(String script) throws InterruptedException {
        for (int i = 0; i < 4000; i++) {
            Vertex vertex = graph.addVertex("name", NAME);
            vertex.addEdge("link", vertex, "name", NAME);
        }
        graph.tx().commit();
        GraphTraversalSource source = Scripts.plain(graph);

        assertStops(
                graph,
                () -> Scripts.run(
                        script.startsWith("g.V") ? source.withComputer() : source, script.formatted(ENDLESS)));
    }

    @Test
    void answersAsTinkerPopsOwnDoes() {
        for (P<String> stock : List.of(
                TextP.regex("^a+$"),
                TextP.notRegex("b"),
                P.not(TextP.regex("a")),
                TextP.regex("a").and(TextP.notRegex("b")))) {
            for (String text : List.of("", "a", "ab", "b")) {
                assertThat(InterruptibleRegex.in(stock).test(text)).isEqualTo(stock.test(text));
            }
        }
    }
}
