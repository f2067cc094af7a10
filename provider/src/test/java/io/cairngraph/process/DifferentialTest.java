package io.cairngraph.process;

import static org.assertj.core.api.Assertions.assertThat;

import io.cairngraph.CairnGraph;
import io.cairngraph.Scratch;
import io.cairngraph.Settings;
import io.cairngraph.TestGraphs;
import io.cairngraph.process.Judge.Finding;
import io.cairngraph.process.Judge.Verdict;
import io.cairngraph.structure.Internals;
import java.lang.reflect.Method;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.TreeSet;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.GraphTraversal;
import org.apache.tinkerpop.gremlin.structure.Element;
import org.apache.tinkerpop.gremlin.structure.Graph;
import org.apache.tinkerpop.gremlin.structure.Property;
import org.apache.tinkerpop.gremlin.structure.Vertex;
import org.apache.tinkerpop.gremlin.structure.VertexProperty;
import org.apache.tinkerpop.gremlin.tinkergraph.structure.TinkerGraph;
import org.apache.tinkerpop.gremlin.util.iterator.IteratorUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/**
 * Random traversals on random graphs must give the {@link Oracle}'s answer, and so must their {@link Variants}. Between
 * them come writes, commits, rollbacks, new indexes and reopenings, some with {@code cairn.optimize=false}.
 *
 * <p>{@code -Dcairn.traversals=N} runs so many, from {@code -Dcairn.firstSeed}. {@code -Dcairn.failures=N} goes on until
 * it has found so many distinct failures.
 */
class DifferentialTest {
    private static final int USUAL = 5000;
    private static final int TRAVERSALS =
            Integer.getInteger("cairn.traversals", Boolean.getBoolean("cairn.long") ? 1_000_000 : USUAL);
    private static final int MOST_FAILURES = Integer.getInteger("cairn.failures", 1);
    private static final int ROUNDS = 10;
    private static final int TRAVERSALS_PER_ROUND = 100;

    /** Few vertices give dense multigraphs with loops, and many give lists that come in several pieces. */
    private static final List<Integer> VERTICES = List.of(8, 14, 5, 24, 10, 6, 12, 200);

    /** Steps for a computer, files and services, which have tests of their own, and methods that are no steps. */
    private static final Set<String> NOT_GENERATED = Set.of(
            "pageRank",
            "peerPressure",
            "connectedComponent",
            "shortestPath",
            "program",
            "read",
            "write",
            "call",
            "profile",
            "asAdmin",
            "iterate");

    @TempDir(factory = Scratch.class)
    Path folder;

    private final Map<Verdict, Integer> verdicts = new EnumMap<>(Verdict.class);
    private final Map<String, String> failures = new LinkedHashMap<>();
    private final Set<String> reachedInChildren = new HashSet<>();
    private int judged;

    @Test
    @Timeout(value = 6, unit = TimeUnit.HOURS) // For long runs. The judge watches each traversal itself.
    void answersAsTinkerPopsStepsDoAsWritten() {
        for (int seed = Integer.getInteger("cairn.firstSeed", 0); !isDone(); seed++) {
            Path home = folder.resolve("seed" + seed);
            try (Trial trial = new Trial(seed, home)) {
                for (int round = 0; round < ROUNDS && !isDone(); round++) {
                    trial.round(round);
                }
            }
            TestGraphs.delete(home);
            if (seed % 10 == 9) {
                System.out.println("up to seed " + seed + ": " + verdicts);
            }
        }
        System.out.println(judged + " traversals: " + verdicts);

        assertThat(failures.values()).isEmpty();
        // The test would pass as well if its traversals gave nothing.
        assertThat(verdicts.get(Verdict.SAME_ROWS)).isGreaterThan(judged * 2 / 5);
        if (judged >= USUAL) {
            assertThat(everyStep()).as("steps that no child has reached").isSubsetOf(reachedInChildren);
        }
    }

    private boolean isDone() {
        return judged >= TRAVERSALS || failures.size() >= MOST_FAILURES;
    }

    private static Set<String> everyStep() {
        return Arrays.stream(GraphTraversal.class.getDeclaredMethods())
                .filter(method -> method.isDefault() && !method.isSynthetic())
                .map(Method::getName)
                .filter(name -> !NOT_GENERATED.contains(name))
                .collect(Collectors.toSet());
    }

    /** The smallest traversal that still shows a fault. */
    static Finding shrunk(Judge judge, Finding finding) {
        if (finding.verdict() == Verdict.HANGS) {
            return finding;
        }
        Finding[] smallest = {finding};
        Shrinker.shrink(finding.gremlin(), smaller -> {
            Finding next = judge.judge(smaller);
            // A traversal that has lost the step that showed an order is the better find.
            boolean same = next.verdict() == smallest[0].verdict()
                    || (next.verdict() == Verdict.WRONG && smallest[0].verdict() == Verdict.ORDER);
            smallest[0] = same ? next : smallest[0];
            return same;
        });
        return smallest[0];
    }

    /** One graph, from its first write. */
    private final class Trial implements AutoCloseable {
        private final int seed;
        private final Path home;
        private final RandomData data;
        private final int vertices;
        private final List<Consumer<Graph>> committed = new ArrayList<>();
        private final List<Consumer<Graph>> pending = new ArrayList<>();
        private TinkerGraph model = TinkerGraph.open();
        private CairnGraph graph;
        private CairnGraph peer;
        private long serial;

        Trial(int seed, Path home) {
            this.seed = seed;
            this.home = home;
            this.vertices = VERTICES.get(seed % VERTICES.size());
            this.data = new RandomData(new SplittableRandom(seed), vertices);
            this.graph = open(true);
            this.peer = TestGraphs.peerOf(graph);
        }

        private CairnGraph open(boolean optimize) {
            return TestGraphs.open(home, Settings.PARTITIONS, seed % 2 == 0 ? 1 : 7, Settings.OPTIMIZE, optimize);
        }

        void round(int round) {
            write(round == 0 ? Math.min(6 * vertices + 10, 600) : data.below(8), round == 0 ? 0 : data.below(5));
            graph.vertices().forEachRemaining(DifferentialTest::readsOneKeyAsItReadsAll);
            graph.edges().forEachRemaining(DifferentialTest::readsOneKeyAsItReadsAll);
            // A generator of its own, so that a round's traversals do not depend on how earlier ones were judged.
            RandomData chance = new RandomData(new SplittableRandom(1000L * seed + round), vertices);
            RandomTraversals traversals = new RandomTraversals(chance);
            Judge judge = new Judge(graph, model);
            List<Gremlin> ended = new ArrayList<>();
            for (int i = 0; i < TRAVERSALS_PER_ROUND && !isDone(); i++) {
                Gremlin gremlin =
                        pending.isEmpty() && vertices < 100 && i % 8 == 0 ? traversals.writing() : traversals.reading();
                Variants variants = new Variants(new RandomData(new SplittableRandom(chance.below(1 << 30)), vertices));
                Finding finding = judge.judge(gremlin, variants);
                note(judge, finding, round);
                if (finding.verdict() == Verdict.SAME_ROWS || finding.verdict() == Verdict.BOTH_EMPTY) {
                    gremlin.nestedSteps().forEach(step -> reachedInChildren.add(step.name()));
                }
                if (finding.verdict() == Verdict.SAME_ROWS) {
                    ended.add(gremlin);
                    if (i % 5 == 0) {
                        note(judge, judge.judge(variants.withOtherValues(gremlin)), round);
                    }
                }
            }
            if (pending.isEmpty() && data.oneIn(4)) {
                graph.close();
                graph = open(!data.oneIn(5));
                Judge cold = new Judge(graph, model);
                ended.stream().limit(5).forEach(gremlin -> note(cold, cold.judgeCold(gremlin), round));
            }
        }

        private void write(int count, int fate) {
            for (int i = 0; i < count; i++) {
                Consumer<Graph> write = data.write(serial++);
                write.accept(graph);
                write.accept(model);
                pending.add(write);
            }
            if (fate < 3) {
                graph.tx().commit();
                committed.addAll(pending);
                pending.clear();
                maintain();
            } else if (fate == 3) {
                graph.tx().rollback();
                pending.clear();
                model = TinkerGraph.open();
                committed.forEach(write -> write.accept(model));
            }
            if (pending.isEmpty() && Internals.of(graph).engine().store().isShared()) {
                // The other instance reads what this one wrote, through caches that it filled a round ago.
                CairnGraph writer = graph;
                writer.tx().rollback();
                graph = peer;
                peer = writer;
            }
        }

        private void maintain() {
            for (int count = 0; count < 4; count++) {
                graph.schema().createIndex(data.index());
            }
            switch (data.below(8)) {
                case 0 -> Internals.of(graph).engine().store().upkeep().flush();
                case 1 ->
                    graph.schema()
                            .dropIndex(Objects.requireNonNull(
                                    data.of(graph.schema().indexes()).name()));
                default -> {}
            }
        }

        private void note(Judge judge, Finding finding, int round) {
            judged++;
            verdicts.merge(finding.verdict(), 1, Integer::sum);
            if (finding.verdict().isFault()) {
                Finding small = shrunk(judge, finding);
                // Failures are alike if they throw from the same place, or have the same steps after the first.
                Gremlin gremlin = small.gremlin();
                Throwable thrown = small.actual().failure();
                String kind = small.verdict() + " "
                        + (thrown != null
                                ? Arrays.stream(thrown.getStackTrace()).limit(2).toList()
                                : new TreeSet<>(gremlin.replace(0, 1, List.of()).stepNames()));
                String report = "%s%n    shrunk from %s%n    seed %d, round %d%s"
                        .formatted(
                                small,
                                finding.gremlin().text(),
                                seed,
                                round,
                                Internals.of(graph).optimizes() ? "" : ", cairn.optimize=false");
                if (failures.putIfAbsent(kind, report) == null) {
                    System.out.println(report);
                }
            }
        }

        @Override
        public void close() {
            try (CairnGraph other = peer;
                    CairnGraph last = graph) {
                last.tx().commit();
                TestGraphs.assertSound(last);
            }
        }
    }

    private static void readsOneKeyAsItReadsAll(Element element) {
        List<? extends Property<Object>> all = IteratorUtils.list(element.properties());
        for (String key : RandomData.KEYS) {
            List<? extends Property<Object>> found =
                    all.stream().filter(each -> each.key().equals(key)).toList();
            if (found.size() < 2) {
                assertThat(element.property(key)).isEqualTo(found.isEmpty() ? empty(element) : found.get(0));
            }
        }
    }

    private static Property<?> empty(Element element) {
        return element instanceof Vertex ? VertexProperty.empty() : Property.empty();
    }
}
