package io.cairngraph.process;

import io.cairngraph.codec.Sortable;
import io.cairngraph.codec.ValueType;
import io.cairngraph.process.query.Steps;
import io.cairngraph.structure.BaseGraph;
import io.cairngraph.structure.Internals;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.tinkerpop.gremlin.process.traversal.Merge;
import org.apache.tinkerpop.gremlin.process.traversal.Step;
import org.apache.tinkerpop.gremlin.process.traversal.Traversal;
import org.apache.tinkerpop.gremlin.process.traversal.TraversalStrategy;
import org.apache.tinkerpop.gremlin.process.traversal.step.GValueHolder;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.MergeEdgeStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.MergeElementStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.MergeStepContract;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.MergeVertexStep;
import org.apache.tinkerpop.gremlin.process.traversal.strategy.AbstractTraversalStrategy;
import org.apache.tinkerpop.gremlin.structure.Direction;
import org.apache.tinkerpop.gremlin.structure.Edge;
import org.apache.tinkerpop.gremlin.structure.Element;
import org.apache.tinkerpop.gremlin.structure.Graph;
import org.apache.tinkerpop.gremlin.structure.Vertex;
import org.apache.tinkerpop.gremlin.structure.util.CloseableIterator;
import org.jspecify.annotations.Nullable;

/**
 * Makes {@code mergeV()} and {@code mergeE()} safe under concurrency. Under snapshot isolation two transactions could each
 * find no match and each create one; here each also claims what it searched for, so only one of them can commit.
 */
public final class GuardedMergeStrategy
        extends AbstractTraversalStrategy<TraversalStrategy.ProviderOptimizationStrategy>
        implements TraversalStrategy.ProviderOptimizationStrategy {
    private static final long serialVersionUID = 1L;
    private static final GuardedMergeStrategy INSTANCE = new GuardedMergeStrategy();

    private GuardedMergeStrategy() {}

    public static GuardedMergeStrategy instance() {
        return INSTANCE;
    }

    @Override
    public void apply(Traversal.Admin<?, ?> traversal) {
        List<Step<?, ?>> steps = Steps.of(traversal);
        for (int i = 0; i < steps.size(); i++) {
            Step<?, ?> step =
                    steps.get(i) instanceof GValueHolder<?, ?> placeholder && placeholder instanceof MergeStepContract
                            ? placeholder.asConcreteStep()
                            : steps.get(i);
            if (step.getClass() == MergeVertexStep.class || step.getClass() == MergeEdgeStep.class) {
                Step<?, ?> guarded = guarded(traversal, (MergeElementStep<?, ?, ?>) step);
                traversal.removeStep(i);
                traversal.addStep(i, guarded);
            }
        }
    }

    @SuppressWarnings({"unchecked", "rawtypes"}) // The merge steps' own signatures are raw.
    private static Step<?, ?> guarded(Traversal.Admin<?, ?> traversal, MergeElementStep step) {
        MergeElementStep copy = step instanceof MergeEdgeStep
                ? new Edges<>(traversal, step.isStart(), step.getMergeTraversal())
                : new Vertices<>(traversal, step.isStart(), step.getMergeTraversal());
        Map<Merge, Traversal.@Nullable Admin<?, ?>> options = new EnumMap<>(Merge.class);
        options.put(Merge.onCreate, step.getOnCreateTraversal());
        options.put(Merge.onMatch, step.getOnMatchTraversal());
        if (step instanceof MergeEdgeStep<?> edges) {
            options.put(Merge.outV, edges.getOutVTraversal());
            options.put(Merge.inV, edges.getInVTraversal());
        }
        options.values().removeIf(Objects::isNull);
        options.forEach((token, child) -> copy.addChildOption(token, (Traversal.Admin) child));
        MergeElementStep<?, ?, ?> typed = step;
        typed.getProperties().forEach((key, values) -> copy.addProperty(key, values.get(0)));
        typed.getLabels().forEach(copy::addLabel);
        if (typed.getCallbackRegistry() != null) {
            typed.getCallbackRegistry().getCallbacks().forEach(copy.getMutatingCallbackRegistry()::addCallback);
        }
        return copy;
    }

    private static <E> CloseableIterator<E> claimUnlessFound(
            CloseableIterator<E> matches, Graph graph, String step, Map<?, ?> search) {
        if (graph instanceof BaseGraph own && !matches.hasNext()) {
            Map<Object, @Nullable Object> canonical = new HashMap<>();
            search.forEach(
                    (key, value) -> canonical.put(key, key instanceof Direction ? endOf(own, value) : storable(value)));
            Internals.of(own).current().edit(editor -> {
                editor.claim(
                        Sortable.encode(List.of(step, canonical)), () -> "the match of " + step + "(" + search + ")");
                return true;
            });
        }
        return matches;
    }

    /** One vertex may be named by several spellings of its id. */
    private static Object endOf(BaseGraph graph, @Nullable Object id) {
        return Internals.of(graph).current().findVertex(id instanceof Element element ? element.id() : id);
    }

    /** A value that cannot be stored fails when the element is created, with the proper error. */
    private static @Nullable Object storable(@Nullable Object value) {
        return value == null || ValueType.ofClass(value.getClass()) != null ? value : value.toString();
    }

    @SuppressWarnings("rawtypes")
    private static final class Vertices<S> extends MergeVertexStep<S> {
        private static final long serialVersionUID = 1L;

        Vertices(Traversal.Admin<?, ?> traversal, boolean isStart, Traversal.Admin<S, Map<Object, Object>> search) {
            super(traversal, isStart, search);
        }

        @Override
        protected CloseableIterator<Vertex> searchVertices(Map search) {
            CloseableIterator<Vertex> direct = VertexMatches.of(getTraversal(), search);
            return claimUnlessFound(
                    direct != null ? direct : super.searchVertices(search), getGraph(), "mergeV", search);
        }
    }

    @SuppressWarnings("rawtypes")
    private static final class Edges<S> extends MergeEdgeStep<S> {
        private static final long serialVersionUID = 1L;

        Edges(Traversal.Admin<?, ?> traversal, boolean isStart, Traversal.Admin<S, Map<Object, Object>> search) {
            super(traversal, isStart, search);
        }

        @Override
        protected CloseableIterator<Edge> searchEdges(Map search) {
            return claimUnlessFound(super.searchEdges(search), getGraph(), "mergeE", search);
        }
    }
}
