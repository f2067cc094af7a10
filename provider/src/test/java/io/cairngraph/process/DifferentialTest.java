package io.cairngraph.process;

import static org.assertj.core.api.Assertions.assertThat;

import io.cairngraph.CairnGraph;
import io.cairngraph.Scratch;
import io.cairngraph.Settings;
import io.cairngraph.TestGraphs;
import io.cairngraph.process.query.Steps;
import io.cairngraph.structure.Internals;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SplittableRandom;
import java.util.concurrent.CancellationException;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.tinkerpop.gremlin.process.traversal.Path;
import org.apache.tinkerpop.gremlin.process.traversal.Traversal;
import org.apache.tinkerpop.gremlin.process.traversal.TraversalStrategy;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.GraphTraversal;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.GraphTraversalSource;
import org.apache.tinkerpop.gremlin.process.traversal.step.filter.RangeGlobalStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.VertexStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.sideEffect.LambdaSideEffectStep;
import org.apache.tinkerpop.gremlin.process.traversal.strategy.AbstractTraversalStrategy;
import org.apache.tinkerpop.gremlin.process.traversal.strategy.optimization.GValueReductionStrategy;
import org.apache.tinkerpop.gremlin.structure.Element;
import org.apache.tinkerpop.gremlin.structure.Graph;
import org.apache.tinkerpop.gremlin.structure.Property;
import org.apache.tinkerpop.gremlin.structure.Vertex;
import org.apache.tinkerpop.gremlin.structure.VertexProperty;
import org.apache.tinkerpop.gremlin.tinkergraph.structure.TinkerGraph;
import org.apache.tinkerpop.gremlin.util.iterator.IteratorUtils;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Random writes and traversals must give what they give on TinkerGraph with no index and no optimisation. Each traversal
 * runs compiled as a whole, and compiled after TinkerPop's strategies; some rounds run with optimisation off.
 * {@code -Dcairn.seeds=N} runs more seeds.
 */
class DifferentialTest {
    private static final int ROUNDS = 24;
    private static final int QUERIES_PER_ROUND = 40;

    @TempDir(factory = Scratch.class)
    java.nio.file.Path folder;

    static IntStream seeds() {
        return IntStream.iterate(Integer.getInteger("cairn.firstSeed", 0), seed -> seed + 1)
                .limit(Integer.getInteger("cairn.seeds", 6));
    }

    @ParameterizedTest(name = "seed {0}")
    @MethodSource("seeds")
    void answersAsPlainTinkerGraphDoes(int seed) {
        RandomData data = new RandomData(new SplittableRandom(seed), seed % 3 == 2 ? 200 : 40);
        RandomTraversals traversals = new RandomTraversals(data);
        int partitions = seed % 2 == 0 ? 1 : 7;
        List<Consumer<Graph>> committed = new ArrayList<>();
        List<Consumer<Graph>> pending = new ArrayList<>();
        TinkerGraph model = TinkerGraph.open();
        CairnGraph graph = TestGraphs.open(folder, Settings.PARTITIONS, partitions, Settings.SYNC, false);
        CairnGraph peer = TestGraphs.peerOf(graph);
        long serial = 0;
        try {
            for (int round = 0; round < ROUNDS; round++) {
                for (int writes = round == 0 ? 250 : data.below(30); writes > 0; writes--) {
                    Consumer<Graph> write = data.write(serial++);
                    write.accept(graph);
                    write.accept(model);
                    pending.add(write);
                }
                int fate = round == 0 ? 0 : data.below(5);
                if (fate < 3) {
                    graph.tx().commit();
                    committed.addAll(pending);
                    pending.clear();
                    graph = maintain(graph, data, partitions);
                } else if (fate == 3) {
                    graph.tx().rollback();
                    pending.clear();
                    model = TinkerGraph.open();
                    for (Consumer<Graph> write : committed) {
                        write.accept(model);
                    }
                }
                if (pending.isEmpty() && Internals.of(graph).engine().store().isShared()) {
                    // The other instance reads what this one wrote, through caches that it filled a round ago.
                    CairnGraph writer = graph;
                    graph = peer;
                    peer = writer;
                }
                graph.vertices().forEachRemaining(DifferentialTest::readsOneKeyAsItReadsAll);
                graph.edges().forEachRemaining(DifferentialTest::readsOneKeyAsItReadsAll);
                for (int query = 0; query < QUERIES_PER_ROUND; ) {
                    query += compare(traversals.next(), graph, model, "seed " + seed + ", round " + round) ? 1 : 0;
                }
            }
            graph.tx().commit();
            TestGraphs.assertSound(graph);
        } finally {
            graph.close();
            peer.close();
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

    private CairnGraph maintain(CairnGraph graph, RandomData data, int partitions) {
        for (int count = 0; count < 3; count++) {
            graph.schema().createIndex(data.index());
        }
        switch (data.below(8)) {
            case 0 -> Internals.of(graph).engine().store().upkeep().flush();
            case 1 ->
                graph.schema()
                        .dropIndex(Objects.requireNonNull(
                                data.of(graph.schema().indexes()).name()));
            case 2, 3 -> {
                graph.close();
                return TestGraphs.open(
                        folder,
                        Settings.PARTITIONS,
                        partitions,
                        Settings.SYNC,
                        false,
                        Settings.OPTIMIZE,
                        !data.oneIn(5));
            }
            default -> {}
        }
        return graph;
    }

    @SuppressWarnings("unchecked")
    static boolean compare(
            Function<GraphTraversalSource, GraphTraversal<Object, Object>> query,
            CairnGraph graph,
            TinkerGraph model,
            String where) {
        Class<? extends TraversalStrategy<?>>[] optimisations = model.traversal().getStrategies().toList().stream()
                .filter(strategy -> strategy instanceof TraversalStrategy.ProviderOptimizationStrategy
                        || (strategy instanceof TraversalStrategy.OptimizationStrategy
                                && !(strategy instanceof GValueReductionStrategy)))
                .map(Object::getClass)
                .toArray(Class[]::new);
        GraphTraversal<Object, Object> plain =
                query.apply(model.traversal().withoutStrategies(optimisations).withStrategies(new HopBudget()));
        String text = where + ": " + plain.asAdmin().getBytecode().getStepInstructions();
        boolean ordered = plain.asAdmin().getEndStep() instanceof RangeGlobalStep;
        List<String> expected;
        try {
            expected = answer(plain, ordered);
        } catch (CancellationException tooManyPaths) {
            return false;
        }
        GraphTraversalSource whole = graph.traversal();
        for (GraphTraversalSource g : List.of(whole, whole.withoutStrategies(WholeTraversalStrategy.class))) {
            GraphTraversal<Object, Object> compiled = query.apply(g);
            List<String> actual = answer(compiled, ordered);
            if (!actual.equals(expected)) {
                assertThat(actual).as("%s%nran as %s", text, compiled).isEqualTo(expected);
            }
        }
        return true;
    }

    /** Without its optimisations TinkerGraph walks every path, so it gives up on the few traversals with too many. */
    private static final class HopBudget extends AbstractTraversalStrategy<TraversalStrategy.FinalizationStrategy>
            implements TraversalStrategy.FinalizationStrategy {
        private static final long serialVersionUID = 1L;
        private int left = 8000;

        @Override
        public void apply(Traversal.Admin<?, ?> traversal) {
            for (int i = traversal.getSteps().size() - 1; i >= 0; i--) {
                if (Steps.of(traversal).get(i) instanceof VertexStep) {
                    traversal.addStep(i + 1, new LambdaSideEffectStep<>(traversal, traverser -> {
                        if (--left < 0) {
                            throw new CancellationException();
                        }
                    }));
                }
            }
        }
    }

    private static List<String> answer(GraphTraversal<Object, Object> traversal, boolean ordered) {
        Stream<String> results = traversal.toList().stream().map(DifferentialTest::show);
        return (ordered ? results : results.sorted()).toList();
    }

    private static String show(Object value) {
        if (value instanceof Path path) {
            return path.objects().stream().map(DifferentialTest::show).toList() + "" + path.labels();
        }
        if (value instanceof Map<?, ?> map) {
            return map.entrySet().stream()
                    .map(entry -> show(entry.getKey()) + "=" + show(entry.getValue()))
                    .sorted()
                    .toList()
                    .toString();
        }
        if (value instanceof Collection<?> items) {
            return items.stream().map(DifferentialTest::show).sorted().toList().toString();
        }
        if (value instanceof Property<?> property) {
            return property.element() + "." + property.key() + "=" + show(property.value());
        }
        return value instanceof Element
                ? value.toString()
                : value + ":" + value.getClass().getSimpleName();
    }
}
