package io.cairngraph.process.bind;

import io.cairngraph.process.logical.Plan;
import io.cairngraph.process.logical.Query;
import io.cairngraph.process.logical.Trait;
import io.cairngraph.process.logical.Traits;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;
import org.apache.tinkerpop.gremlin.process.traversal.Path;
import org.apache.tinkerpop.gremlin.process.traversal.Step;
import org.apache.tinkerpop.gremlin.process.traversal.Traversal;
import org.apache.tinkerpop.gremlin.process.traversal.TraversalSideEffects;
import org.apache.tinkerpop.gremlin.process.traversal.step.ByModulating;
import org.apache.tinkerpop.gremlin.process.traversal.step.Mutating;
import org.apache.tinkerpop.gremlin.process.traversal.step.branch.UnionStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.CallStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.GraphStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.SackStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.sideEffect.InjectStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.sideEffect.SackValueStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.util.RequirementsStep;
import org.apache.tinkerpop.gremlin.structure.Edge;
import org.apache.tinkerpop.gremlin.structure.Element;
import org.apache.tinkerpop.gremlin.structure.Graph;
import org.apache.tinkerpop.gremlin.structure.Vertex;
import org.apache.tinkerpop.gremlin.structure.util.Attachable;
import org.apache.tinkerpop.gremlin.util.function.ConstantSupplier;
import org.jspecify.annotations.Nullable;

/** One traversal, bound: its plan, and the values and steps that the plan's parameters stand for. */
public final class Binding {
    final Graph graph;
    final Traversal.Admin<?, ?> root;
    final List<@Nullable Object> parameters = new ArrayList<>();

    boolean hasLabels;

    /** Whether a loop or one of TinkerPop's steps gives labels, which no slot holds, so that only paths tell rows apart. */
    boolean hasLabelsOnlyInPaths;

    boolean sorted;

    /** How many steps with an effect have been bound. */
    int effects;

    /** Whether a lambda has made an object, which may then be anything. */
    boolean mapsByLambda;

    /** Whether a row may hold a side effect, which can change while it is the key of a map. */
    boolean selectsSideEffect;

    boolean changesGraph;

    /** How many steps ask for the rounds of a loop after a reducing step, whose traverser has been in none. */
    int lostRounds;

    private @Nullable Boolean keepsPaths;
    private @Nullable Boolean hasSack;
    private @Nullable Query query;

    private Binding(Graph graph, Traversal.Admin<?, ?> root) {
        this.graph = graph;
        this.root = root;
        this.hasSack = root.getSideEffects().getSackInitialValue() != null ? true : null;
    }

    /** Whether a first step needs no input. */
    public static boolean startsByItself(Step<?, ?> step) {
        return GraphStep.isStartStep(step)
                || step instanceof InjectStep
                || step instanceof CallStep
                || step instanceof Mutating
                || (step instanceof UnionStep<?, ?> union && union.isStart());
    }

    /** False if a traversal needs starts, or has traversers that rows cannot stand for: their sacks split or merge, or they have no bulk. */
    public static boolean canBind(Traversal.Admin<?, ?> root) {
        TraversalSideEffects effects = root.getSideEffects();
        Supplier<?> sack = effects.getSackInitialValue();
        boolean plainSack = sack == null
                || (sack instanceof ConstantSupplier
                        && sack.get() != null
                        && effects.getSackSplitter() == null
                        && effects.getSackMerger() == null);
        return plainSack && startsByItself(root.getStartStep()) && !hasRequirements(Steps.of(root));
    }

    /** Binds the steps of a traversal that {@linkplain #canBind can be bound}, from its first on. */
    public static Binding ofRoot(Graph graph, Traversal.Admin<?, ?> root, List<Step<?, ?>> steps) {
        Binding binding = new Binding(graph, root);
        Plan plan = new Binder(binding, Scope.START, true).bind(steps).plan();
        Traits identity = binding.hasLabels ? Traits.of(Trait.ALL_LABELS) : Traits.NONE;
        identity = binding.hasLabelsOnlyInPaths ? identity.with(Trait.PATH) : identity;
        identity = Boolean.TRUE.equals(binding.keepsPaths) ? identity.with(Trait.PATH, Trait.WHOLE_PATH) : identity;
        binding.query = new Query(
                plan, Boolean.TRUE.equals(binding.hasSack) ? identity.with(Trait.SACK) : identity, binding.sorted);
        return binding;
    }

    private static boolean hasRequirements(List<Step<?, ?>> steps) {
        for (Step<?, ?> step : steps) {
            if (step instanceof RequirementsStep) {
                return true;
            }
        }
        return false;
    }

    /**
     * Binds steps that run on one object at a time, among TinkerPop's own. Null unless their results depend on nothing
     * but that object and the graph.
     */
    public static @Nullable Binding ofFunction(Graph graph, Traversal.Admin<?, ?> root, List<Step<?, ?>> steps) {
        Binding binding = new Binding(graph, root);
        binding.keepsPaths = false;
        Plan plan = new Binder(binding, Scope.START, false).bind(steps).plan();
        binding.query = new Query(plan, Traits.NONE, true);
        return binding.opaqueSteps().isEmpty()
                        && plan.traits().perRow().isLocal()
                        && !Steps.any(steps, Binding::needsHistory)
                ? binding
                : null;
    }

    /** A modulator's object has a sack and a path of its own, which a plan's traits do not show. */
    private static boolean needsHistory(Step<?, ?> step) {
        return step instanceof SackStep
                || step instanceof SackValueStep
                || Steps.needsPath(step)
                || (!step.getLabels().isEmpty() && step.getTraversal().getParent() instanceof ByModulating);
    }

    public Query query() {
        return Objects.requireNonNull(query);
    }

    public List<@Nullable Object> parameters() {
        return parameters;
    }

    /** The steps that TinkerPop's own code will run. */
    public List<Step<?, ?>> opaqueSteps() {
        List<Step<?, ?>> steps = new ArrayList<>(0);
        for (Object parameter : parameters) {
            if (parameter instanceof TinkerPopStep own) {
                steps.add(own.step);
            }
        }
        return steps;
    }

    int parameter(@Nullable Object value) {
        parameters.add(value);
        return parameters.size() - 1;
    }

    /** Of the parameters from one on. A modulator may take several turns, but a step can take its starts from only one place. */
    boolean holdsAStepTwice(int from) {
        List<Step<?, ?>> seen = new ArrayList<>(0);
        for (Object parameter : parameters.subList(from, parameters.size())) {
            if (parameter instanceof TinkerPopStep own) {
                if (seen.stream().anyMatch(each -> each == own.step)) {
                    return true;
                }
                seen.add(own.step);
            }
        }
        return false;
    }

    boolean isSideEffect(String name) {
        return root.getSideEffects().exists(name);
    }

    /** Without {@code withSack()} it is null until a step fills it, which may be one that has not been bound yet. */
    boolean hasSack() {
        if (hasSack == null) {
            hasSack = Steps.any(Steps.of(root), SackValueStep.class::isInstance);
        }
        return hasSack;
    }

    void usePaths() {
        keepsPaths = true;
    }

    /** Also for a step that has not been bound yet. */
    boolean keepsPaths() {
        if (keepsPaths == null) {
            keepsPaths = Steps.any(Steps.of(root), Steps::needsPath);
        }
        return keepsPaths;
    }

    /** Whether an object may be a detached element or one of another graph, which has no ordinal in this one. */
    public boolean mayBeForeign() {
        TraversalSideEffects sideEffects = root.getSideEffects();
        return mapsByLambda
                || holdsForeign(parameters)
                || sideEffects.keys().stream().anyMatch(key -> holdsForeign(sideEffects.get(key)));
    }

    private boolean holdsForeign(@Nullable Object value) {
        if (value instanceof Vertex || value instanceof Edge) {
            return value instanceof Attachable || ((Element) value).graph() != graph;
        }
        if (value instanceof Map<?, ?> map) {
            return holdsForeign(map.keySet()) || holdsForeign(map.values());
        }
        if (value instanceof Object[] array) {
            return holdsForeign(Arrays.asList(array));
        }
        if (value instanceof Path path) {
            return holdsForeign(path.objects());
        }
        return value instanceof Collection<?> items
                ? items.stream().anyMatch(this::holdsForeign)
                : value instanceof Iterator;
    }
}
