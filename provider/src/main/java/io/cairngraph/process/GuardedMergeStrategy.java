package io.cairngraph.process;

import io.cairngraph.process.upsert.Claims;
import io.cairngraph.process.upsert.EdgeMatches;
import io.cairngraph.process.upsert.UpsertStep;
import io.cairngraph.structure.BaseGraph;
import java.util.EnumMap;
import java.util.Iterator;
import java.util.Map;
import java.util.Objects;
import org.apache.tinkerpop.gremlin.process.traversal.Merge;
import org.apache.tinkerpop.gremlin.process.traversal.Step;
import org.apache.tinkerpop.gremlin.process.traversal.Traversal;
import org.apache.tinkerpop.gremlin.process.traversal.TraversalStrategy;
import org.apache.tinkerpop.gremlin.process.traversal.Traverser;
import org.apache.tinkerpop.gremlin.process.traversal.step.GValueHolder;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.CoalesceStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.MergeEdgeStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.MergeElementStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.MergeStepContract;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.MergeVertexStep;
import org.apache.tinkerpop.gremlin.process.traversal.strategy.AbstractTraversalStrategy;
import org.apache.tinkerpop.gremlin.process.traversal.util.TraversalHelper;
import org.apache.tinkerpop.gremlin.structure.Edge;
import org.apache.tinkerpop.gremlin.structure.Graph;
import org.apache.tinkerpop.gremlin.structure.Vertex;
import org.apache.tinkerpop.gremlin.structure.util.CloseableIterator;
import org.jspecify.annotations.Nullable;

/** Makes {@code mergeV()}, {@code mergeE()} and upserts by {@code coalesce()} safe under concurrency, through {@link Claims}. */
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
        for (int i = 0; i < traversal.getSteps().size(); i++) {
            Step<?, ?> step = traversal.getSteps().get(i);
            if (step instanceof GValueHolder<?, ?> placeholder && step instanceof MergeStepContract) {
                step = placeholder.asConcreteStep();
            }
            Step<?, ?> guarded = null;
            if (step.getClass() == MergeVertexStep.class || step.getClass() == MergeEdgeStep.class) {
                guarded = guarded(traversal, (MergeElementStep<?, ?, ?>) step);
            } else if (step instanceof CoalesceStep<?, ?> coalesce
                    && TraversalHelper.getRootTraversal(traversal).getGraph().orElse(null) instanceof BaseGraph) {
                guarded = UpsertStep.of(coalesce);
            }
            if (guarded != null) {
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
            Claims.claim(own, step, search);
        }
        return matches;
    }

    @SuppressWarnings("rawtypes")
    private static final class Vertices<S> extends MergeVertexStep<S> {
        private static final long serialVersionUID = 1L;

        Vertices(Traversal.Admin<?, ?> traversal, boolean isStart, Traversal.Admin<S, Map<Object, Object>> search) {
            super(traversal, isStart, search);
        }

        @Override
        protected Iterator<Vertex> flatMap(Traverser.Admin<S> traverser) {
            return Claims.inTurn(getGraph(), () -> super.flatMap(traverser));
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
        protected Iterator<Edge> flatMap(Traverser.Admin<S> traverser) {
            return Claims.inTurn(getGraph(), () -> super.flatMap(traverser));
        }

        @Override
        protected CloseableIterator<Edge> searchEdges(Map search) {
            Iterator<Edge> direct = getGraph() instanceof BaseGraph own ? EdgeMatches.of(own, search) : null;
            return claimUnlessFound(
                    direct != null ? CloseableIterator.of(direct) : super.searchEdges(search),
                    getGraph(),
                    "mergeE",
                    search);
        }
    }
}
