package io.cairngraph.process.bind;

import io.cairngraph.process.logical.Apply;
import io.cairngraph.process.logical.Branch;
import io.cairngraph.process.logical.Criterion;
import io.cairngraph.process.logical.Expr;
import io.cairngraph.process.logical.Node;
import io.cairngraph.process.logical.Part;
import io.cairngraph.process.logical.Plan;
import io.cairngraph.process.logical.Predicate;
import io.cairngraph.process.logical.Repeat;
import io.cairngraph.process.logical.Trait;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.tinkerpop.gremlin.process.traversal.Compare;
import org.apache.tinkerpop.gremlin.process.traversal.Contains;
import org.apache.tinkerpop.gremlin.process.traversal.NotP;
import org.apache.tinkerpop.gremlin.process.traversal.P;
import org.apache.tinkerpop.gremlin.process.traversal.Step;
import org.apache.tinkerpop.gremlin.process.traversal.Text;
import org.apache.tinkerpop.gremlin.process.traversal.TextP;
import org.apache.tinkerpop.gremlin.process.traversal.Traversal;
import org.apache.tinkerpop.gremlin.process.traversal.lambda.AbstractLambdaTraversal;
import org.apache.tinkerpop.gremlin.process.traversal.step.TraversalParent;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.LoopsStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.MatchStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.sideEffect.InjectStep;
import org.apache.tinkerpop.gremlin.process.traversal.util.AndP;
import org.apache.tinkerpop.gremlin.process.traversal.util.ConnectiveP;
import org.apache.tinkerpop.gremlin.process.traversal.util.OrP;
import org.jspecify.annotations.Nullable;

/** Binds one list of steps, one after another. Steps are matched by exact class, since a subclass may mean something else. */
final class Binder {
    /** Adds a step's nodes and moves the scope. False if it cannot, and then what it has added is discarded. */
    interface Rule<S> {
        boolean bind(S step, Binder binder);
    }

    /** The rules, by the class of their step. */
    static final class Rules {
        private final Map<Class<?>, Rule<Step<?, ?>>> byClass = new HashMap<>();

        @SuppressWarnings("unchecked")
        <S extends Step<?, ?>> void put(Class<? super S> type, Rule<S> rule) {
            byClass.put(type, (Rule<Step<?, ?>>) rule);
        }

        void putAll(List<Class<?>> types, Rule<Step<?, ?>> rule) {
            types.forEach(type -> byClass.put(type, rule));
        }

        /** For a step that has nothing to say but its class. */
        void add(Class<?> type, java.util.function.Predicate<Binder> rule) {
            byClass.put(type, (step, binder) -> rule.test(binder));
        }
    }

    private static final Rules RULES = new Rules();

    static {
        GraphRules.register(RULES);
        FilterRules.register(RULES);
        MapRules.register(RULES);
        FunctionRules.register(RULES);
        StreamRules.register(RULES);
        BranchRules.register(RULES);
        RULES.put(MatchStep.class, MatchRule::bind);
    }

    final Binding binding;
    Scope scope;

    private final List<Node> nodes = new ArrayList<>();
    private final boolean isRoot;
    private final int effectsBefore;

    Binder(Binding binding, Scope scope, boolean isRoot) {
        this.binding = binding;
        this.scope = scope;
        this.isRoot = isRoot;
        this.effectsBefore = binding.effects;
    }

    Binder bind(List<Step<?, ?>> steps) {
        for (int i = 0; i < steps.size(); i++) {
            bind(steps.get(i));
        }
        return this;
    }

    private void bind(Step<?, ?> step) {
        Scope before = scope;
        int size = nodes.size();
        int parameters = binding.parameters.size();
        if (scope.reduced() && !scope.loops().isEmpty() && Steps.any(List.of(step), LoopsStep.class::isInstance)) {
            binding.lostRounds++;
        }
        Rule<Step<?, ?>> rule = RULES.byClass.get(step.getClass());
        if (rule == null
                || !rule.bind(step, this)
                || (step instanceof TraversalParent && binding.holdsAStepTwice(parameters))) {
            scope = before;
            nodes.subList(size, nodes.size()).clear();
            binding.parameters.subList(parameters, binding.parameters.size()).clear();
            OpaqueSteps.bind(step, this);
        }
        Set<String> labels = step.getLabels();
        if (!labels.isEmpty()) {
            label(
                    List.copyOf(labels),
                    nodes.size() > size
                            && (splits(nodes.get(nodes.size() - 1)) || nodes.get(size) instanceof Node.Inject));
        }
    }

    /** Whether the node's own step makes the traverser that comes out, and not a child. */
    private static boolean splits(Node node) {
        if (node instanceof Apply apply) {
            return apply.mode() == Apply.Mode.FLAT_MAP;
        }
        if (node instanceof Node.Opaque opaque) {
            return opaque.form() == Node.Opaque.Form.MAP || opaque.form() == Node.Opaque.Form.FLAT_MAP;
        }
        return node.moves() && !(node instanceof Branch || node instanceof Repeat);
    }

    void label(List<String> names, boolean onMove) {
        binding.hasLabels = true;
        nodes.add(new Node.Label(names, onMove));
        scope = scope.labelled(names);
    }

    /** For a node that leaves the present object as it is. */
    boolean add(Node node) {
        nodes.add(node);
        return true;
    }

    boolean move(Node node, Scope.Kind kind) {
        scope = scope.at(kind);
        return add(node);
    }

    /** False for null, which a rule gives for a modulator that it cannot bind. */
    boolean project(@Nullable Expr value, Scope.Kind kind) {
        return value != null && move(new Node.Project(value), kind);
    }

    boolean filter(@Nullable Criterion criterion) {
        return criterion != null && add(new Node.Filter(criterion));
    }

    /** Whether the next step is the first of the whole traversal. */
    boolean isAtStart() {
        return isRoot && nodes.isEmpty();
    }

    boolean hasEffects() {
        return binding.effects > effectsBefore;
    }

    /**
     * Whether a step that holds rows may find in them a side effect, or a part of one, that is still being written. Such a
     * row is equal to itself only at times, which only TinkerPop's own step reproduces.
     */
    boolean holdsWhatChanges(List<? extends Part> ownParts) {
        return binding.selectsSideEffect && writesBetweenRows(ownParts);
    }

    /** Whether the next step, or one before it, may write between two of the rows that it takes. */
    boolean writesBetweenRows(List<? extends Part> ownParts) {
        // What cap() has waited for is at an end.
        int start = nodes.lastIndexOf(new Node.Filter(Criterion.NEVER)) + 1;
        return plan().slice(start, nodes.size()).writesBefore(nodes.size() - start)
                || ownParts.stream().anyMatch(part -> part.traits().has(Trait.WRITES));
    }

    Plan plan() {
        return new Plan(List.copyOf(nodes));
    }

    Binder child(List<Step<?, ?>> steps, Scope start) {
        return new Binder(binding, start, false).bind(steps);
    }

    /** Null for one of the stand-ins of {@code by()} that is not known. */
    @Nullable
    Binder child(Traversal.Admin<?, ?> traversal, Scope start) {
        if (!(traversal instanceof AbstractLambdaTraversal)) {
            // A first inject() puts its values after the start that its parent has handed it, and a plan hands none.
            return traversal.getSteps().isEmpty() || traversal.getStartStep() instanceof InjectStep
                    ? null
                    : child(Steps.of(traversal), start);
        }
        Binder child = new Binder(binding, start, false);
        return child.project(Modulators.value(child, traversal, start), Scope.Kind.ANY) ? child : null;
    }

    Predicate predicate(P<?> predicate) {
        return new Predicate(binding.parameter(predicate), formOf(predicate));
    }

    private static Predicate.Form formOf(P<?> predicate) {
        Class<?> type = predicate.getClass();
        if (type == AndP.class || type == OrP.class || type == NotP.class) {
            Predicate.Form form = Predicate.Form.COMPARISON;
            for (P<?> part :
                    predicate instanceof ConnectiveP<?> all ? all.getPredicates() : List.of(predicate.negate())) {
                Predicate.Form own = formOf(part);
                form = own.compareTo(form) > 0 ? own : form;
            }
            return form;
        }
        Object test = type == P.class || type == TextP.class ? predicate.getBiPredicate() : null;
        if (test == Compare.eq || (test == Contains.within && predicate.getValue() instanceof Collection)) {
            return Predicate.Form.EQUALITY;
        }
        if (test instanceof Compare || (test instanceof Contains && predicate.getValue() instanceof Collection)) {
            return Predicate.Form.COMPARISON;
        }
        return test instanceof Text || test instanceof Text.RegexPredicate
                ? Predicate.Form.TEXT
                : Predicate.Form.CUSTOM;
    }
}
