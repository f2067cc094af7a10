package io.cairngraph.process.upsert;

import io.cairngraph.structure.BaseGraph;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import org.apache.tinkerpop.gremlin.process.traversal.Step;
import org.apache.tinkerpop.gremlin.process.traversal.Traversal;
import org.apache.tinkerpop.gremlin.process.traversal.Traverser;
import org.apache.tinkerpop.gremlin.process.traversal.step.Mutating;
import org.apache.tinkerpop.gremlin.process.traversal.step.TraversalParent;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.AddEdgeStepContract;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.AddVertexStepContract;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.CoalesceStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.FlatMapStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.FoldStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.GraphStepContract;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.MergeStepContract;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.NoOpBarrierStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.UnfoldStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.sideEffect.AddPropertyStepContract;
import org.apache.tinkerpop.gremlin.process.traversal.step.util.EmptyStep;
import org.apache.tinkerpop.gremlin.process.traversal.traverser.TraverserRequirement;
import org.apache.tinkerpop.gremlin.process.traversal.util.TraversalHelper;
import org.apache.tinkerpop.gremlin.structure.Edge;
import org.apache.tinkerpop.gremlin.structure.Element;
import org.apache.tinkerpop.gremlin.structure.util.StringFactory;
import org.apache.tinkerpop.gremlin.util.iterator.IteratorUtils;
import org.jspecify.annotations.Nullable;

/**
 * A {@code coalesce()} whose last branch creates what the others, or the steps before a {@code fold()}, did not find. It
 * gives the same results, and {@linkplain Claims claims} the search whenever it creates.
 */
public final class UpsertStep<S, E> extends FlatMapStep<S, E> implements TraversalParent {
    private static final long serialVersionUID = 1L;

    private final Match match;
    private final boolean folded;
    private List<Traversal.Admin<S, E>> branches;

    private UpsertStep(CoalesceStep<S, E> original, Match match, boolean folded) {
        super(original.getTraversal());
        this.match = match;
        this.folded = folded;
        this.branches = List.copyOf(original.getLocalChildren());
        getLocalChildren().forEach(this::integrateChild);
        original.getLabels().forEach(this::addLabel);
    }

    /** Null unless the step is an upsert. */
    public static <S, E> @Nullable UpsertStep<S, E> of(CoalesceStep<S, E> step) {
        List<Traversal.Admin<S, E>> branches = step.getLocalChildren();
        if (branches.size() < 2
                || stepsOf(branches.get(branches.size() - 1)).stream().noneMatch(UpsertStep::creates)) {
            return null;
        }
        Step<?, ?> previous = step.getPreviousStep();
        while (previous instanceof NoOpBarrierStep) {
            previous = previous.getPreviousStep();
        }
        boolean folded = previous instanceof FoldStep && branches.get(0).getStartStep() instanceof UnfoldStep;
        List<Step<?, ?>> search = new ArrayList<>();
        if (folded) {
            for (Step<?, ?> each = previous.getPreviousStep();
                    !(each instanceof EmptyStep) && !writes(each);
                    each = each.getPreviousStep()) {
                search.add(0, each);
                if (each instanceof GraphStepContract) {
                    break;
                }
            }
        } else {
            branches.subList(0, branches.size() - 1)
                    .forEach(branch -> stepsOf(branch).stream()
                            .takeWhile(each -> !writes(each))
                            .forEach(search::add));
        }
        Match match = new Match(search);
        return match.readsGraph() ? new UpsertStep<>(step, match, folded) : null;
    }

    private static boolean creates(Step<?, ?> step) {
        return any(step, each -> each instanceof AddVertexStepContract || each instanceof AddEdgeStepContract);
    }

    private static boolean writes(Step<?, ?> step) {
        return creates(step)
                || any(
                        step,
                        each -> each instanceof Mutating
                                || each instanceof AddPropertyStepContract
                                || each instanceof MergeStepContract);
    }

    static boolean any(Step<?, ?> step, Predicate<Step<?, ?>> test) {
        if (test.test(step)) {
            return true;
        }
        for (Traversal.Admin<?, ?> child : childrenOf(step)) {
            for (Step<?, ?> each : stepsOf(child)) {
                if (any(each, test)) {
                    return true;
                }
            }
        }
        return false;
    }

    @SuppressWarnings("unchecked") // TinkerPop's list is raw.
    static List<Step<?, ?>> stepsOf(Traversal.Admin<?, ?> traversal) {
        return (List<Step<?, ?>>) (List<?>) traversal.getSteps();
    }

    static List<Traversal.Admin<?, ?>> childrenOf(Step<?, ?> step) {
        if (!(step instanceof TraversalParent parent)) {
            return List.of();
        }
        List<Traversal.Admin<?, ?>> children = new ArrayList<>(parent.getLocalChildren());
        children.addAll(parent.getGlobalChildren());
        return children;
    }

    @Override
    protected Iterator<E> flatMap(Traverser.Admin<S> traverser) {
        BaseGraph graph = (BaseGraph)
                TraversalHelper.getRootTraversal(getTraversal()).getGraph().orElseThrow();
        Traverser.Admin<S> input = traverser.clone().asAdmin();
        input.setBulk(1);
        Iterator<E> found = find(input);
        return found != null ? found : create(graph, input);
    }

    private @Nullable Iterator<E> find(Traverser.Admin<S> input) {
        for (int i = 0; i < branches.size() - 1; i++) {
            if (start(branches.get(i), input)) {
                return branches.get(i);
            }
        }
        return null;
    }

    private Iterator<E> create(BaseGraph graph, Traverser.Admin<S> input) {
        if (match.isConstant()) {
            match.claim(graph);
        }
        Traversal.Admin<S, E> branch = branches.get(branches.size() - 1);
        if (!start(branch, input)) {
            return Collections.emptyIterator();
        }
        E first = branch.next();
        if (!match.isConstant()) {
            match.claim(graph, folded ? null : input, first instanceof Element element ? element : null);
        }
        if (first instanceof Edge edge) {
            match.claimEnds(graph, edge);
        }
        return IteratorUtils.flatMap(List.of(IteratorUtils.of(first), branch).iterator(), part -> part);
    }

    private boolean start(Traversal.Admin<S, E> branch, Traverser.Admin<S> input) {
        branch.reset();
        branch.addStart(input.split());
        return branch.hasNext();
    }

    @Override
    @SuppressWarnings("unchecked")
    public <A, B> List<Traversal.Admin<A, B>> getLocalChildren() {
        List<Traversal.Admin<A, B>> children = new ArrayList<>();
        branches.forEach(branch -> children.add((Traversal.Admin<A, B>) branch));
        return children;
    }

    @Override
    public Set<TraverserRequirement> getRequirements() {
        return getSelfAndChildRequirements();
    }

    @Override
    public void setTraversal(Traversal.Admin<?, ?> parent) {
        super.setTraversal(parent);
        getLocalChildren().forEach(this::integrateChild);
    }

    @Override
    public UpsertStep<S, E> clone() {
        UpsertStep<S, E> clone = (UpsertStep<S, E>) super.clone();
        clone.branches = branches.stream().map(Traversal.Admin::clone).toList();
        return clone;
    }

    @Override
    public String toString() {
        return StringFactory.stepString(this, branches);
    }
}
