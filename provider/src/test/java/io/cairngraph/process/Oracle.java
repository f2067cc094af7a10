package io.cairngraph.process;

import io.cairngraph.process.strategy.InfixStrategy;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.concurrent.atomic.AtomicLong;
import org.apache.commons.lang3.reflect.FieldUtils;
import org.apache.tinkerpop.gremlin.process.traversal.Path;
import org.apache.tinkerpop.gremlin.process.traversal.Pop;
import org.apache.tinkerpop.gremlin.process.traversal.Step;
import org.apache.tinkerpop.gremlin.process.traversal.Traversal;
import org.apache.tinkerpop.gremlin.process.traversal.TraversalStrategy;
import org.apache.tinkerpop.gremlin.process.traversal.Traverser;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.GraphTraversalSource;
import org.apache.tinkerpop.gremlin.process.traversal.step.SideEffectCapable;
import org.apache.tinkerpop.gremlin.process.traversal.step.branch.LocalStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.branch.RepeatStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.filter.SampleGlobalStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.filter.WhereTraversalStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.FlatMapStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.GraphStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.MatchStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.PathStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.SelectOneStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.TreeStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.UnfoldStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.VertexStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.sideEffect.GroupSideEffectStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.sideEffect.InjectStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.sideEffect.LambdaSideEffectStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.util.AbstractStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.util.ImmutablePath;
import org.apache.tinkerpop.gremlin.process.traversal.strategy.AbstractTraversalStrategy;
import org.apache.tinkerpop.gremlin.process.traversal.strategy.decoration.ConnectiveStrategy;
import org.apache.tinkerpop.gremlin.process.traversal.strategy.optimization.GValueReductionStrategy;
import org.apache.tinkerpop.gremlin.process.traversal.strategy.verification.StandardVerificationStrategy;
import org.apache.tinkerpop.gremlin.process.traversal.traverser.B_LP_O_S_SE_SL_Traverser;
import org.apache.tinkerpop.gremlin.process.traversal.traverser.NL_SL_Traverser;
import org.apache.tinkerpop.gremlin.process.traversal.traverser.TraverserRequirement;
import org.apache.tinkerpop.gremlin.process.traversal.traverser.util.TraverserSet;
import org.apache.tinkerpop.gremlin.process.traversal.util.DefaultTraversalStrategies;
import org.apache.tinkerpop.gremlin.process.traversal.util.FastNoSuchElementException;
import org.apache.tinkerpop.gremlin.process.traversal.util.TraversalInterruptedException;
import org.apache.tinkerpop.gremlin.structure.Edge;
import org.apache.tinkerpop.gremlin.structure.Element;
import org.apache.tinkerpop.gremlin.structure.Graph;
import org.apache.tinkerpop.gremlin.structure.T;
import org.apache.tinkerpop.gremlin.structure.Vertex;
import org.apache.tinkerpop.gremlin.structure.VertexProperty;
import org.apache.tinkerpop.gremlin.structure.util.ElementHelper;
import org.apache.tinkerpop.gremlin.tinkergraph.structure.TinkerGraph;
import org.apache.tinkerpop.gremlin.util.iterator.IteratorUtils;
import org.jspecify.annotations.Nullable;

/**
 * What a traversal means: TinkerPop's steps as written, on a TinkerGraph with no index and no optimising strategy. Gremlin
 * leaves open in which order a graph gives vertices and edges, and {@code limit()} or {@code fold()} shows that order, so
 * TinkerGraph's elements are put in the order in which Cairn's structure gives them.
 */
final class Oracle {
    /** Unoptimised steps walk every path, so the few traversals with more than this many are given up. */
    private static final int BUDGET = 2000;

    private static final int DEEPEST = 100;
    private static final int PATIENCE_SECONDS = 10;

    private final TinkerGraph model;
    private final Graph cairn;

    Oracle(TinkerGraph model, Graph cairn) {
        this.model = model;
        this.cairn = cairn;
    }

    /** Not {@code StockStrategies}, which is under test. */
    static GraphTraversalSource asWritten(Graph graph, TraversalStrategy<?>... more) {
        return new GraphTraversalSource(
                graph,
                new DefaultTraversalStrategies()
                        .addStrategies(
                                ConnectiveStrategy.instance(),
                                GValueReductionStrategy.instance(),
                                StandardVerificationStrategy.instance())
                        .addStrategies(more));
    }

    /** @throws CancellationException if the traversal is too much work */
    Answer onTinkerGraph(Gremlin gremlin, boolean writes) {
        return answer(gremlin, asWritten(writes ? copyOfModel() : model, new Metered(cairn)), writes);
    }

    /** The same steps on Cairn's structure. TinkerPop's own merges would search by a compiled traversal, in any order. */
    Answer onCairn(Gremlin gremlin, boolean writes) {
        return answer(gremlin, asWritten(cairn, GuardedMergeStrategy.instance(), new Metered(null)), writes);
    }

    /**
     * Without the faults of TinkerPop's steps that a plan does not copy:
     *
     * <ul>
     *   <li>Asked twice, a {@code local()} that got no start runs its child without one, so that
     *       {@code V(none).local(count()).count()} gives two rows. And {@code unfold()} goes on in a list that it has
     *       finished, and fails if that has grown.
     *   <li>A traverser keeps the tags of the clauses that it has passed after {@code match()}, so that a second visit
     *       matches nothing anew. Its path shows which clauses it has passed, and in which order, so that equal rows do
     *       not merge.
     *   <li>One whose empty set of tags has been asked for is not equal to one that has no set yet, nor is one that has
     *       left a loop, and keeps its name, equal to one that has not been in it.
     *   <li>A null in a path equals any object with the same hash code, so that different traversers merge.
     *   <li>{@code select(mixed, label)} ends the stream where the first of several objects is null.
     *   <li>An infix {@code and()} or {@code or()} loses one of two steps that have the same hash code.
     *   <li>{@code group('x')} may keep the very traversers that it passes on, whose bulks later steps use up.
     *   <li>A {@code where()} that starts with {@code not()}, {@code and()} or {@code or()} never looks up its end's label.
     * </ul>
     */
    Answer mended(Gremlin gremlin, boolean writes) {
        return answer(
                gremlin,
                asWritten(
                        cairn,
                        GuardedMergeStrategy.instance(),
                        new Metered(null),
                        new Mending(),
                        InfixStrategy.instance()),
                writes);
    }

    /** Whether a sort meets keys that {@linkplain SortWatcher have no order}. */
    boolean sortsWithoutAnOrder(Gremlin gremlin, boolean writes) {
        SortWatcher watcher = new SortWatcher();
        Answer unused =
                answer(gremlin, asWritten(cairn, GuardedMergeStrategy.instance(), new Metered(null), watcher), writes);
        return watcher.sawKeysWithoutAnOrder();
    }

    /** The budget misses steps that ask each other for rows without end, and make none. */
    private static Answer answer(Gremlin gremlin, GraphTraversalSource g, boolean writes) {
        Answer answer = Watchdog.within(PATIENCE_SECONDS, () -> Answer.of(gremlin, g, writes));
        if (answer.failure() instanceof TraversalInterruptedException) {
            System.out.println("TinkerPop's steps do not end: " + gremlin.text());
            throw new CancellationException();
        }
        return answer;
    }

    @SuppressWarnings("serial") // Never serialised.
    private static final class Mending extends AbstractTraversalStrategy<TraversalStrategy.FinalizationStrategy>
            implements TraversalStrategy.FinalizationStrategy {
        @Override
        public void apply(Traversal.Admin<?, ?> traversal) {
            if (traversal.getEndStep() instanceof WhereTraversalStep.WhereEndStep
                    && !(traversal.getStartStep() instanceof WhereTraversalStep.WhereStartStep)) {
                traversal.addStep(0, new WhereTraversalStep.WhereStartStep<>(traversal, null));
            }
            for (int i = traversal.getSteps().size() - 1; i >= 0; i--) {
                Step<?, ?> step = traversal.getSteps().get(i);
                if (step instanceof LocalStep || step instanceof UnfoldStep) {
                    traversal.addStep(i + 1, new AbstractStep<Object, Object>(traversal) {
                        @Override
                        protected Traverser.Admin<Object> processNextStart() {
                            if (starts.hasNext()) {
                                return starts.next();
                            }
                            step.reset();
                            throw FastNoSuchElementException.instance();
                        }
                    });
                } else if (step instanceof GraphStep || step instanceof InjectStep) {
                    traversal.addStep(i + 1, new LambdaSideEffectStep<>(traversal, Mending::tag));
                } else if (step instanceof MatchStep && !(traversal.getParent() instanceof MatchStep)) {
                    traversal.addStep(i + 1, new LambdaSideEffectStep<>(traversal, Mending::forgetClauses));
                } else if (step instanceof GroupSideEffectStep) {
                    traversal.addStep(i + 1, new AbstractStep<Object, Object>(traversal) {
                        @Override
                        protected Traverser.Admin<Object> processNextStart() {
                            return starts.next().split();
                        }
                    });
                } else if (step instanceof RepeatStep<?> loop) {
                    traversal.addStep(
                            i + 1, new LambdaSideEffectStep<>(traversal, traverser -> forget(loop, traverser)));
                } else if (step instanceof SelectOneStep<?, ?> select && select.getPop() == Pop.mixed) {
                    traversal.addStep(
                            i, new LambdaSideEffectStep<>(traversal, traverser -> choosePop(select, traverser.path())));
                }
            }
        }

        /** Each gets a set of tags, which tells a path that starts with null from any other. */
        private static void tag(Traverser<?> traverser) {
            Set<String> tags = traverser.asAdmin().getTags();
            if (traverser.get() == null && !traverser.path().isEmpty()) {
                tags.add("null");
            }
        }

        private static void forgetClauses(Traverser<?> traverser) {
            traverser.asAdmin().getTags().clear();
            if (traverser instanceof B_LP_O_S_SE_SL_Traverser) {
                Path sorted = ImmutablePath.make();
                Path path = traverser.path();
                for (String label : path.labels().stream()
                        .flatMap(Set::stream)
                        .distinct()
                        .sorted()
                        .toList()) {
                    List<?> objects = path.get(Pop.all, label);
                    boolean isMatched = traverser.get() instanceof Map<?, ?> row && row.containsKey(label);
                    for (Object object : objects.subList(isMatched ? objects.size() - 1 : 0, objects.size())) {
                        sorted = sorted.extend(object, Set.of(label));
                    }
                }
                write(traverser, "path", sorted);
            }
        }

        private static void forget(RepeatStep<?> loop, Traverser<?> traverser) {
            NL_SL_Traverser<?> left = (NL_SL_Traverser<?>) traverser;
            if (left.getLoopRequirement() == TraverserRequirement.NESTED_LOOP) {
                left.getNestedLoopNames().remove(loop.getId());
                left.getNestedLoopNames().remove(loop.getLoopName());
            } else {
                left.setSingleLoopStepLabel(null);
                left.setSingleLoopName(null);
            }
        }

        private static void choosePop(SelectOneStep<?, ?> select, Path path) {
            List<?> all = path.get(Pop.all, select.getScopeKeys().iterator().next());
            write(select, "pop", all.size() > 1 && all.get(0) == null ? Pop.all : Pop.mixed);
        }
    }

    private static void write(Object owner, String field, Object value) {
        try {
            FieldUtils.writeField(owner, field, value, true);
        } catch (IllegalAccessException e) {
            throw new IllegalStateException(e);
        }
    }

    private TinkerGraph copyOfModel() {
        TinkerGraph copy = TinkerGraph.open();
        model.vertices().forEachRemaining(vertex -> {
            Vertex twin = copy.addVertex(T.id, vertex.id(), T.label, vertex.label());
            vertex.properties()
                    .forEachRemaining(property -> ElementHelper.propertyValueMap(property)
                            .forEach(
                                    twin.property(VertexProperty.Cardinality.list, property.key(), property.value())
                                            ::property));
        });
        model.edges().forEachRemaining(edge -> {
            Edge twin = copy.vertices(edge.outVertex().id())
                    .next()
                    .addEdge(edge.label(), copy.vertices(edge.inVertex().id()).next(), T.id, edge.id());
            ElementHelper.propertyValueMap(edge).forEach(twin::property);
        });
        // TinkerGraph numbers new elements from 0, and they must not look like those with supplied ids.
        try {
            ((AtomicLong) FieldUtils.readField(copy, "currentId", true)).set(1L << 40);
        } catch (IllegalAccessException e) {
            throw new IllegalStateException(e);
        }
        return copy;
    }

    /** Counts the work of one run, and puts scans and hops in another graph's order. */
    @SuppressWarnings("serial") // Never serialised.
    private static final class Metered extends AbstractTraversalStrategy<TraversalStrategy.FinalizationStrategy>
            implements TraversalStrategy.FinalizationStrategy {
        private final @Nullable Graph order;
        private long left = BUDGET;
        private long room = 200L * BUDGET;

        Metered(@Nullable Graph order) {
            this.order = order;
        }

        @Override
        public void apply(Traversal.Admin<?, ?> traversal) {
            for (int i = traversal.getSteps().size() - 1; i >= 0; i--) {
                Step<?, ?> step = traversal.getSteps().get(i);
                if (order != null && step instanceof GraphStep<?, ?> scan && scan.getIds().length == 0) {
                    reorder(scan, order);
                } else if (order != null && step instanceof VertexStep<?> hop) {
                    Step<?, ?> ordered = reordered(hop, order);
                    hop.getLabels().forEach(ordered::addLabel);
                    traversal.removeStep(i);
                    traversal.addStep(i, ordered);
                }
                if (step instanceof SampleGlobalStep) {
                    // It draws forever if rows have become equal while it held them, and no interrupt reaches it.
                    write(step, "traverserSet", new TraverserSet<Object>() {
                        @Override
                        public Iterator<Traverser.Admin<Object>> iterator() {
                            weigh(null, 0);
                            return super.iterator();
                        }
                    });
                }
                if (step instanceof TreeStep || step instanceof PathStep || step instanceof SideEffectCapable) {
                    // Trees of paths of trees double with each round, and hashing one cannot be interrupted.
                    traversal.addStep(i, new LambdaSideEffectStep<>(traversal, traverser -> {
                        weigh(Arrays.asList(traverser.get(), traverser.path()), 0);
                    }));
                    continue;
                }
                boolean endsLoop = step instanceof RepeatStep.RepeatEndStep;
                if (endsLoop || step instanceof GraphStep || step instanceof FlatMapStep) {
                    traversal.addStep(endsLoop ? i : i + 1, new LambdaSideEffectStep<>(traversal, this::charge));
                }
            }
        }

        private void charge(Traverser<?> traverser) {
            left -= traverser.bulk() + traverser.path().size() / 16;
            weigh(traverser.get(), 0);
            if (left < 0 || (traverser.get() instanceof String text && text.length() > BUDGET)) {
                throw new CancellationException();
            }
        }

        private void weigh(@Nullable Object object, int depth) {
            if (--room < 0 || depth > DEEPEST) {
                throw new CancellationException();
            }
            if (object instanceof Map<?, ?> map) {
                weigh(map.entrySet(), depth + 1);
            } else if (object instanceof Map.Entry<?, ?> entry) {
                weigh(Arrays.asList(entry.getKey(), entry.getValue()), depth + 1);
            } else if (object instanceof Iterable<?> items) {
                items.forEach(item -> weigh(item, depth + 1));
            }
        }

        private static <E extends Element> void reorder(GraphStep<?, E> scan, Graph order) {
            scan.setIteratorSupplier(() -> {
                Graph graph = scan.getTraversal().getGraph().orElseThrow();
                return scan.returnsVertex()
                        ? inOrder(graph.vertices(), order.vertices(), scan.getReturnClass())
                        : inOrder(graph.edges(), order.edges(), scan.getReturnClass());
            });
        }

        private static <E extends Element> Step<?, ?> reordered(VertexStep<E> hop, Graph order) {
            return new VertexStep<E>(
                    hop.getTraversal(), hop.getReturnClass(), hop.getDirection(), hop.getEdgeLabels()) {
                @Override
                protected Iterator<E> flatMap(Traverser.Admin<Vertex> traverser) {
                    Iterator<E> own = super.flatMap(traverser);
                    Iterator<? extends Element> wanted = IteratorUtils.<Vertex, Element>flatMap(
                            order.vertices(traverser.get().id()),
                            twin -> returnsVertex()
                                    ? IteratorUtils.cast(twin.vertices(getDirection(), getEdgeLabels()))
                                    : IteratorUtils.cast(twin.edges(getDirection(), getEdgeLabels())));
                    return inOrder(own, wanted, getReturnClass());
                }
            };
        }

        /** Exactly the given elements, whatever the other graph has. Those that it lacks come last. */
        private static <E extends Element> Iterator<E> inOrder(
                Iterator<? extends Element> given, Iterator<? extends Element> wanted, Class<E> type) {
            Map<Object, Deque<E>> byId = new LinkedHashMap<>();
            given.forEachRemaining(element -> byId.computeIfAbsent(element.id(), id -> new ArrayDeque<>(2))
                    .add(type.cast(element)));
            List<E> ordered = new ArrayList<>();
            wanted.forEachRemaining(element -> {
                Deque<E> same = byId.get(element.id());
                if (same != null && !same.isEmpty()) {
                    ordered.add(same.remove());
                }
            });
            byId.values().forEach(ordered::addAll);
            return ordered.iterator();
        }
    }
}
