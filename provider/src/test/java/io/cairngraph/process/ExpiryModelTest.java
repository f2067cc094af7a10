package io.cairngraph.process;

import static org.assertj.core.api.Assertions.assertThat;

import io.cairngraph.CairnGraph;
import io.cairngraph.GraphChange;
import io.cairngraph.SchemaLabel;
import io.cairngraph.Scratch;
import io.cairngraph.Settings;
import io.cairngraph.TestClock;
import io.cairngraph.TestGraphs;
import io.cairngraph.Ttl;
import io.cairngraph.structure.Internals;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.GraphTraversalSource;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.__;
import org.apache.tinkerpop.gremlin.structure.Edge;
import org.apache.tinkerpop.gremlin.structure.Element;
import org.apache.tinkerpop.gremlin.structure.Graph;
import org.apache.tinkerpop.gremlin.structure.T;
import org.apache.tinkerpop.gremlin.structure.Vertex;
import org.apache.tinkerpop.gremlin.tinkergraph.structure.TinkerGraph;
import org.apache.tinkerpop.gremlin.util.iterator.IteratorUtils;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * {@link DifferentialTest} with time passing and TTLs changing. The model is a TinkerGraph from which each element is
 * removed the moment that it expires, so whatever Cairn still stores must not show, whether or not it has been swept.
 * {@code -Dcairn.seeds=N} runs more seeds.
 */
class ExpiryModelTest {
    private static final int ROUNDS = 20;
    private static final int QUERIES_PER_ROUND = 25;

    @TempDir(factory = Scratch.class)
    Path folder;

    private final TestClock clock = new TestClock();
    private final TinkerGraph model = TinkerGraph.open();
    private final Map<String, Ttl> ttls = new HashMap<>();
    private final Map<Object, Instant> lastWrites = new HashMap<>();
    private CairnGraph graph;
    private RandomData data;
    private String position;
    private int expired;

    static IntStream seeds() {
        return IntStream.iterate(Integer.getInteger("cairn.firstSeed", 0), seed -> seed + 1)
                .limit(Integer.getInteger("cairn.seeds", 3));
    }

    @ParameterizedTest(name = "seed {0}")
    @MethodSource("seeds")
    void whatHasExpiredIsGoneFromEveryPath(int seed) {
        data = new RandomData(new SplittableRandom(seed), seed % 3 == 2 ? 200 : 50);
        RandomTraversals traversals = new RandomTraversals(data);
        open(seed, true);
        try {
            graph.feed().enable(Duration.ofDays(1000));
            long serial = 0;
            for (int round = 0; round < ROUNDS; round++) {
                String where = "seed " + seed + ", round " + round;
                for (int writes = round == 0 ? 300 : 40 + data.below(60); writes > 0; writes--) {
                    Consumer<Graph> write = data.write(serial++);
                    write.accept(graph);
                    write.accept(model);
                }
                compare(traversals, QUERIES_PER_ROUND / 5, where + ", uncommitted");
                graph.tx().commit();
                noteWrites();
                expire();
                disturb(seed, round);
                compare(traversals, QUERIES_PER_ROUND, where);
                compareWholeGraph(where);
                graph.tx().commit();
            }
            assertThat(expired).isPositive();
            TestGraphs.assertSound(graph);
            Internals.of(graph).engine().sweeper().sweepNow();
            assertThat(graph.verify().vertices()).isEqualTo(IteratorUtils.count(model.vertices()));
            assertThat(graph.verify().edges()).isEqualTo(IteratorUtils.count(model.edges()));
            TestGraphs.assertSound(graph);
        } finally {
            graph.close();
        }
    }

    private void open(int seed, boolean optimize) {
        graph = clock.drive(
                TestGraphs.open(folder, Settings.PARTITIONS, seed % 2 == 0 ? 1 : 7, Settings.OPTIMIZE, optimize));
    }

    private void disturb(int seed, int round) {
        graph.schema().createIndex(data.index());
        graph.schema().createIndex(data.index());
        if (round < 3 || data.oneIn(2)) {
            changeTtl();
            expire();
        }
        clock.advance(Duration.ofHours(7L * data.below(4)));
        expire();
        switch (data.below(8)) {
            case 0 -> Internals.of(graph).engine().store().upkeep().flush();
            case 1, 2 -> Internals.of(graph).engine().sweeper().sweepNow();
            case 3 -> {
                graph.close();
                // As a real one does. Within one run the engine's own clock keeps events apart.
                clock.advance(Duration.ofSeconds(1));
                expire();
                open(seed, !data.oneIn(3));
            }
            default -> {}
        }
    }

    /** The keys hold days since the epoch, from -1 to 7, so the durations put the cut somewhere among those. */
    private void changeTtl() {
        boolean onEdges = data.oneIn(2);
        String name = data.of(onEdges ? RandomData.EDGE_LABELS : RandomData.VERTEX_LABELS);
        SchemaLabel label =
                onEdges ? graph.schema().edgeLabel(name) : graph.schema().vertexLabel(name);
        if (ttls.containsKey(name) && data.oneIn(2)) {
            label.removeTtl();
            ttls.remove(name);
            return;
        }
        Duration sinceEpoch = Duration.between(Instant.EPOCH, clock.instant());
        Ttl ttl = data.oneIn(3)
                ? Ttl.afterLastWrite(Duration.ofHours(10 + 20L * data.below(4)).plusMinutes(30))
                : Ttl.after(data.of(List.of("i", "n", "many")), sinceEpoch.plusDays(2L - data.below(5)))
                        .countedIn(TimeUnit.DAYS);
        label.setTtl(ttl);
        ttls.put(name, ttl);
    }

    /** Whether a random write touched its element is the one thing that the model learns from Cairn. */
    private void noteWrites() {
        for (GraphChange change : graph.feed().read(position, 100_000)) {
            if (change.after() != null) {
                lastWrites.put(change.id(), clock.instant());
            }
            position = change.position();
        }
    }

    private void expire() {
        List<Element> elements = new ArrayList<>(IteratorUtils.list(model.edges()));
        model.vertices().forEachRemaining(elements::add);
        for (Element element : elements) {
            Ttl ttl = ttls.get(element.label());
            if (ttl != null
                    && startOfLife(element, ttl)
                            .filter(start -> !start.plus(ttl.duration()).isAfter(clock.instant()))
                            .isPresent()) {
                element.remove();
                expired++;
            }
        }
    }

    private Optional<Instant> startOfLife(Element element, Ttl ttl) {
        return ttl.key() == null
                ? Optional.of(lastWrites.get(element.id()))
                : IteratorUtils.stream(element.<Number>values(ttl.key()))
                        .map(days -> Instant.ofEpochSecond((long) (days.doubleValue() * 86_400)))
                        .max(Instant::compareTo);
    }

    private void compare(RandomTraversals traversals, int count, String where) {
        Judge judge = new Judge(graph, model);
        for (int query = 0; query < count; query++) {
            Judge.Finding finding = judge.judge(traversals.reading());
            assertThat(finding.verdict().isFault())
                    .withFailMessage(() -> where + ": " + DifferentialTest.shrunk(judge, finding))
                    .isFalse();
        }
    }

    private void compareWholeGraph(String where) {
        GraphTraversalSource g = graph.traversal();
        GraphTraversalSource m = model.traversal();
        assertThat(g.V().count().next()).as(where).isEqualTo(m.V().count().next());
        assertThat(g.E().count().next()).as(where).isEqualTo(m.E().count().next());
        assertThat(degrees(g)).as(where).isEqualTo(degrees(m));
        assertThat(g.withComputer().V().out().in().count().next())
                .as(where)
                .isEqualTo(m.V().out().in().count().next());
        assertThat(components(g)).as(where).isEqualTo(modelComponents());
        Map<Object, Object> described = new HashMap<>();
        graph.schema().describe().forEach(label -> described.put(label.get("label"), label.get("count")));
        described.values().removeIf(count -> count.equals(0L));
        Map<Object, Long> counted = m.V().groupCount().by(T.label).next();
        counted.putAll(m.E().groupCount().by(T.label).next());
        assertThat(described).as(where).isEqualTo(counted);
        for (Edge edge : IteratorUtils.list(model.edges())) {
            assertThat(graph.edges(edge.id())).as(where).hasNext();
        }
    }

    private static Map<Object, Object> degrees(GraphTraversalSource g) {
        return g.V().group().by(T.id).by(__.bothE().count()).next();
    }

    private static Set<Set<Object>> components(GraphTraversalSource g) {
        return Set.copyOf(g.<Map<String, Object>>call("cairn.algo.wcc").toList().stream()
                .collect(Collectors.groupingBy(
                        row -> row.get("value"),
                        Collectors.mapping(row -> ((Vertex) row.get("vertex")).id(), Collectors.toSet())))
                .values());
    }

    private Set<Set<Object>> modelComponents() {
        GraphTraversalSource m = model.traversal();
        Map<Object, Set<Object>> byMember = new HashMap<>();
        for (Object id : m.V().id().toList()) {
            if (!byMember.containsKey(id)) {
                Set<Object> members =
                        m.V(id).emit().repeat(__.both().dedup()).id().toSet();
                members.forEach(member -> byMember.put(member, members));
            }
        }
        return Set.copyOf(byMember.values());
    }
}
