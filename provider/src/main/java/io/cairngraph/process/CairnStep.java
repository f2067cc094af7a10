package io.cairngraph.process;

import io.cairngraph.process.bind.Binding;
import io.cairngraph.process.bind.Steps;
import io.cairngraph.process.build.Pipeline;
import io.cairngraph.process.row.Bulk;
import io.cairngraph.process.row.Tuning;
import io.cairngraph.structure.BaseGraph;
import io.cairngraph.structure.Internals;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import org.apache.tinkerpop.gremlin.process.traversal.Step;
import org.apache.tinkerpop.gremlin.process.traversal.Traversal;
import org.apache.tinkerpop.gremlin.process.traversal.Traverser;
import org.apache.tinkerpop.gremlin.process.traversal.step.Profiling;
import org.apache.tinkerpop.gremlin.process.traversal.step.TraversalParent;
import org.apache.tinkerpop.gremlin.process.traversal.step.util.AbstractStep;
import org.apache.tinkerpop.gremlin.process.traversal.traverser.TraverserRequirement;
import org.apache.tinkerpop.gremlin.process.traversal.traverser.util.EmptyTraverser;
import org.apache.tinkerpop.gremlin.process.traversal.util.DefaultTraversal;
import org.apache.tinkerpop.gremlin.process.traversal.util.DefaultTraversalMetrics;
import org.apache.tinkerpop.gremlin.process.traversal.util.FastNoSuchElementException;
import org.apache.tinkerpop.gremlin.process.traversal.util.MutableMetrics;
import org.apache.tinkerpop.gremlin.process.traversal.util.TraversalHelper;
import org.apache.tinkerpop.gremlin.process.traversal.util.TraversalInterruptedException;
import org.apache.tinkerpop.gremlin.process.traversal.util.TraversalMetrics;
import org.apache.tinkerpop.gremlin.structure.util.StringFactory;
import org.jspecify.annotations.Nullable;

/** Stands in a traversal for some of its steps, mostly all, and runs their plan. */
public final class CairnStep<S, E> extends AbstractStep<S, E> implements TraversalParent, Profiling {
    private static final long serialVersionUID = 1L;

    private static final Set<TraverserRequirement> OWN_REQUIREMENTS =
            EnumSet.of(TraverserRequirement.OBJECT, TraverserRequirement.BULK);

    private final transient BaseGraph graph;
    private final transient List<Step<?, ?>> steps;
    private final boolean isStart;

    /** The steps, if TinkerPop's own code runs some of them: those need a traversal around them. */
    private transient Traversal.@Nullable Admin<?, ?> written;

    /** Null in a clone until it has bound its own copy of such steps. */
    private transient @Nullable Binding binding;

    private transient @Nullable Pipeline pipeline;
    private transient Traverser.@Nullable Admin<S> head;

    /** The side effect that gets the operators' metrics, for a whole traversal. */
    private @Nullable String profileKey;

    /** TinkerPop's metrics of this one step, for a part of a traversal. */
    private transient @Nullable MutableMetrics metrics;

    private boolean started;
    private boolean running;

    private CairnStep(
            Traversal.Admin<?, ?> traversal,
            BaseGraph graph,
            List<Step<?, ?>> steps,
            Binding binding,
            boolean isStart) {
        super(traversal);
        this.graph = graph;
        this.steps = steps;
        this.binding = binding;
        this.isStart = isStart;
    }

    /** Replaces so many steps from a position on, which must be those that were bound. */
    static CairnStep<?, ?> replace(
            Traversal.Admin<?, ?> traversal, int position, int count, BaseGraph graph, Binding binding) {
        List<Step<?, ?>> covered = new ArrayList<>(Steps.of(traversal).subList(position, position + count));
        boolean isStart = position == 0 && traversal.isRoot() && Binding.startsByItself(covered.get(0));
        CairnStep<?, ?> step = new CairnStep<>(traversal, graph, covered, binding, isStart);
        for (int i = count - 1; i >= 0; i--) {
            traversal.removeStep(position + i);
        }
        traversal.addStep(position, step);
        if (!binding.opaqueSteps().isEmpty()) {
            Traversal.Admin<?, ?> own = new DefaultTraversal<>(traversal.getBytecode());
            own.setGraph(graph);
            own.setSideEffects(traversal.getSideEffects());
            own.setGValueManager(traversal.getGValueManager());
            own.setParent(step);
            covered.forEach(own::addStep);
            step.written = own;
        }
        return step;
    }

    void profileInto(String sideEffect) {
        profileKey = sideEffect;
    }

    /** Does without the exception that marks the end, which costs as much as a small query. */
    @Override
    public boolean hasNext() {
        if (nextEnd == EmptyTraverser.instance()) {

            Traverser.Admin<E> found = pull();
            nextEnd = found == null ? nextEnd : found;
            return found != null;
        }
        return true;
    }

    /** Small enough to be inlined, so that the exception at the end is a jump and unwinds no frame. */
    @Override
    public Traverser.Admin<E> next() {
        if (nextEnd != EmptyTraverser.instance()) {
            return super.next();
        }
        Traverser.Admin<E> found = pull();
        if (found == null) {
            throw FastNoSuchElementException.instance();
        }
        return prepareTraversalForNextStep(found);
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
        if (Thread.interrupted()) {
            throw new TraversalInterruptedException();
        }
        if (pipeline == null) {
            pipeline = build(profileKey != null || metrics != null);
        }
        Pipeline rows = pipeline;
        while (true) {
            boolean wasRunning = running;
            running = wasRunning && rows.next();
            if (wasRunning && metrics != null) {
                rows.metrics().get(0).getAnnotations().forEach(metrics::setAnnotation);
            }
            if (running) {
                return traverser(rows);
            }
            if (wasRunning && profileKey != null) {
                getTraversal().getSideEffects().set(profileKey, totalOf(rows.metrics()));
            }
            if (isStart ? started : !starts.hasNext()) {
                return null;
            }
            head = isStart ? null : starts.next();
            if (started || head != null) {
                rows.start(head == null ? null : head.get());
            }
            started = true;
            running = true;
        }
    }

    @SuppressWarnings("unchecked")
    private Traverser.Admin<E> traverser(Pipeline rows) {
        E object = (E) rows.object();
        if (head == null) {
            return getTraversal().getTraverserGenerator().generate(object, (Step<E, ?>) this, rows.bulk());
        }
        Traverser.Admin<E> moved = head.split(object, this);
        moved.setBulk(Bulk.multiply(head.bulk(), rows.bulk()));
        return moved;
    }

    private static DefaultTraversalMetrics totalOf(List<MutableMetrics> operators) {
        long nanos = operators.stream()
                .mapToLong(each -> each.getDuration(TimeUnit.NANOSECONDS))
                .sum();
        operators.forEach(each -> each.setAnnotation(
                TraversalMetrics.PERCENT_DURATION_KEY,
                each.getDuration(TimeUnit.NANOSECONDS) * 100.0 / Math.max(1, nanos)));
        return new DefaultTraversalMetrics(nanos, operators);
    }

    private Pipeline build(boolean watched) {
        Traversal.Admin<?, ?> root = TraversalHelper.getRootTraversal(getTraversal());
        if (binding == null) {
            binding = Binding.ofRoot(graph, root, Steps.of(Objects.requireNonNull(written)));
        }
        Tuning tuning = CairnStrategies.tuningOf(root.getStrategies());
        return new Pipeline(
                graph, () -> getTraversal().getSideEffects(), binding.query(), binding.parameters(), tuning, watched);
    }

    @Override
    @SuppressWarnings("unchecked")
    public <A, B> List<Traversal.Admin<A, B>> getGlobalChildren() {
        return written == null ? List.of() : List.of((Traversal.Admin<A, B>) written);
    }

    @Override
    public void setMetrics(MutableMetrics newMetrics) {
        metrics = newMetrics;
    }

    @Override
    public Set<TraverserRequirement> getRequirements() {
        return written == null
                ? OWN_REQUIREMENTS
                : getSelfAndChildRequirements(TraverserRequirement.OBJECT, TraverserRequirement.BULK);
    }

    @Override
    public void setTraversal(Traversal.Admin<?, ?> parentTraversal) {
        super.setTraversal(parentTraversal);
        if (written != null) {
            integrateChild(written);
        }
    }

    @Override
    public void reset() {
        super.reset();
        if (pipeline != null && isStart) {
            pipeline.start(null);
        }
        head = null;
        started = false;
        running = false;
    }

    @Override
    public CairnStep<S, E> clone() {
        Pipeline own = pipeline;
        pipeline = null;
        CairnStep<S, E> clone = (CairnStep<S, E>) super.clone();
        pipeline = own;
        if (written != null) {
            clone.written = written.clone();
            clone.binding = null;
        }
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

    /** Its plan, unless it is running: building that again would take TinkerPop's steps away from it. */
    @Override
    public String toString() {
        boolean explains = (pipeline == null || written == null)
                && metrics == null
                && !Internals.of(graph).engine().isClosed();
        return explains && isStart ? "CairnStep(" + build(true).explain() + ")" : StringFactory.stepString(this, steps);
    }
}
