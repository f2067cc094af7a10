package io.cairngraph.process;

import io.cairngraph.process.query.Pipeline;
import io.cairngraph.process.query.Pipeline.Input;
import io.cairngraph.process.query.Steps;
import io.cairngraph.structure.BaseGraph;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.apache.tinkerpop.gremlin.process.traversal.Step;
import org.apache.tinkerpop.gremlin.process.traversal.Traversal;
import org.apache.tinkerpop.gremlin.process.traversal.Traverser;
import org.apache.tinkerpop.gremlin.process.traversal.step.Profiling;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.TraversalFlatMapStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.util.AbstractStep;
import org.apache.tinkerpop.gremlin.process.traversal.traverser.TraverserRequirement;
import org.apache.tinkerpop.gremlin.process.traversal.traverser.util.EmptyTraverser;
import org.apache.tinkerpop.gremlin.process.traversal.util.DefaultTraversal;
import org.apache.tinkerpop.gremlin.process.traversal.util.FastNoSuchElementException;
import org.apache.tinkerpop.gremlin.process.traversal.util.MutableMetrics;
import org.apache.tinkerpop.gremlin.process.traversal.util.TraversalHelper;
import org.apache.tinkerpop.gremlin.process.traversal.util.TraversalInterruptedException;
import org.apache.tinkerpop.gremlin.structure.util.StringFactory;
import org.jspecify.annotations.Nullable;

/** Stands in a traversal for a run of steps, and runs their {@link Pipeline}. */
public final class CairnStep<S, E> extends AbstractStep<S, E> implements Profiling {
    private static final long serialVersionUID = 1L;

    private final transient BaseGraph graph;
    private final transient List<Step<?, ?>> steps;
    private final Input input;
    private transient @Nullable Pipeline pipeline;
    private transient Traverser.@Nullable Admin<S> head;
    /** The steps themselves, for an input that the pipeline cannot take. */
    private transient Traversal.@Nullable Admin<S, E> plain;

    private transient @Nullable MutableMetrics metrics;
    private boolean counted;
    private boolean started;
    private boolean running;

    private CairnStep(
            Traversal.Admin<?, ?> traversal, BaseGraph graph, List<Step<?, ?>> steps, Input input, Pipeline pipeline) {
        super(traversal);
        this.graph = graph;
        this.steps = steps;
        this.input = input;
        this.pipeline = pipeline;
    }

    /** Replaces the steps that a pipeline covers, from a position on. */
    static CairnStep<?, ?> replace(
            Traversal.Admin<?, ?> traversal, int position, BaseGraph graph, Input input, Pipeline pipeline) {
        List<Step<?, ?>> covered = new ArrayList<>(Steps.of(traversal).subList(position, position + pipeline.length()));
        CairnStep<?, ?> step = new CairnStep<>(traversal, graph, covered, input, pipeline);
        covered.get(covered.size() - 1).getLabels().forEach(step::addLabel);
        for (int i = covered.size() - 1; i >= 0; i--) {
            traversal.removeStep(position + i);
        }
        traversal.addStep(position, step);
        return step;
    }

    /** Where the next step only counts, each start stands for all of its results, by its bulk. */
    void setCounted(boolean onlyCounted) {
        counted = onlyCounted;
    }

    /** Does without the exception that marks the end, which costs as much as a small query. */
    @Override
    public boolean hasNext() {
        if (nextEnd == EmptyTraverser.instance()) {
            if (Thread.interrupted()) {
                throw new TraversalInterruptedException();
            }
            Traverser.Admin<E> found = pull();
            nextEnd = found == null ? nextEnd : found;
            return found != null;
        }
        return true;
    }

    @Override
    protected Traverser.Admin<E> processNextStart() {
        Traverser.Admin<E> found = pull();
        if (found == null) {
            throw FastNoSuchElementException.instance();
        }
        return found;
    }

    private Traverser.@Nullable Admin<E> pull() {
        Pipeline rows = pipeline();
        while (true) {
            Object result = running ? rows.next() : null;
            if (metrics != null && running) {
                annotate(metrics, rows);
            }
            if (result != null) {
                return traverser(rows, result);
            }
            running = false;
            if (plain != null && plain.hasNext()) {
                return plain.nextTraverser();
            }
            if (input == Input.NONE ? started : !starts.hasNext()) {
                return null;
            }
            started = true;
            head = input == Input.NONE ? null : starts.next();
            running = rows.start(head == null ? null : head.get());
            if (!running) {
                plain = plainSteps();
                plain.addStart(head);
            } else if (counted && head != null) {
                long count = rows.count();
                if (count > 0) {
                    return withBulk(head.split(), head.bulk() * count);
                }
            }
        }
    }

    @SuppressWarnings("unchecked")
    private Traverser.Admin<E> traverser(Pipeline rows, Object result) {
        if (head == null || rows.reduces()) {
            return getTraversal().getTraverserGenerator().generate((E) result, (Step<E, ?>) this, rows.bulk());
        }
        return withBulk(head.split((E) result, (Step<S, E>) this), head.bulk() * rows.bulk());
    }

    @SuppressWarnings("unchecked")
    private Traverser.Admin<E> withBulk(Traverser.Admin<?> traverser, long bulk) {
        traverser.setBulk(bulk);
        return (Traverser.Admin<E>) traverser;
    }

    private Pipeline pipeline() {
        if (pipeline == null) {
            pipeline = Pipeline.compile(graph, () -> getTraversal().getSideEffects(), steps, input);
        }
        return pipeline;
    }

    private Traversal.Admin<S, E> plainSteps() {
        Traversal.Admin<S, E> copy = new DefaultTraversal<>(graph);
        steps.forEach(step -> copy.addStep(step.clone()));
        copy.getEndStep().clearLabels();
        copy.setParent(new TraversalFlatMapStep<>(getTraversal(), copy));
        TraversalHelper.applyTraversalRecursively(Traversal.Admin::lock, copy);
        return copy;
    }

    private static void annotate(MutableMetrics metrics, Pipeline rows) {
        String plan = rows.lastPlan();
        if (!plan.isEmpty()) {
            metrics.setAnnotation("plan", plan);
            metrics.setAnnotation("keysRead", rows.keysRead());
        }
    }

    @Override
    public void setMetrics(MutableMetrics newMetrics) {
        metrics = newMetrics;
    }

    @Override
    public Set<TraverserRequirement> getRequirements() {
        return Set.of(TraverserRequirement.OBJECT, TraverserRequirement.BULK);
    }

    @Override
    public void reset() {
        super.reset();
        head = null;
        plain = null;
        started = false;
        running = false;
    }

    @Override
    public CairnStep<S, E> clone() {
        CairnStep<S, E> clone = (CairnStep<S, E>) super.clone();
        clone.pipeline = null;
        return clone;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof CairnStep<?, ?> step && steps.equals(step.steps) && labels.equals(step.labels);
    }

    @Override
    public int hashCode() {
        return super.hashCode() ^ steps.hashCode();
    }

    @Override
    public String toString() {
        String plan = pipeline().plan();
        return plan.isEmpty() ? StringFactory.stepString(this, steps) : StringFactory.stepString(this, plan, steps);
    }
}
