package io.cairngraph.process.upsert;

import io.cairngraph.structure.BaseGraph;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import org.apache.tinkerpop.gremlin.process.traversal.Compare;
import org.apache.tinkerpop.gremlin.process.traversal.Pop;
import org.apache.tinkerpop.gremlin.process.traversal.Step;
import org.apache.tinkerpop.gremlin.process.traversal.Traversal;
import org.apache.tinkerpop.gremlin.process.traversal.Traverser;
import org.apache.tinkerpop.gremlin.process.traversal.lambda.TokenTraversal;
import org.apache.tinkerpop.gremlin.process.traversal.lambda.ValueTraversal;
import org.apache.tinkerpop.gremlin.process.traversal.step.Scoping;
import org.apache.tinkerpop.gremlin.process.traversal.step.filter.HasStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.filter.RangeGlobalStepContract;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.GraphStepContract;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.IdStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.NoOpBarrierStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.PropertiesStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.VertexStepContract;
import org.apache.tinkerpop.gremlin.process.traversal.step.util.HasContainer;
import org.apache.tinkerpop.gremlin.structure.Direction;
import org.apache.tinkerpop.gremlin.structure.Edge;
import org.apache.tinkerpop.gremlin.structure.Element;
import org.apache.tinkerpop.gremlin.structure.T;
import org.apache.tinkerpop.gremlin.structure.Vertex;
import org.apache.tinkerpop.gremlin.util.iterator.IteratorUtils;
import org.jspecify.annotations.Nullable;

/**
 * What an upsert searches for, as something to claim. A search for a vertex by equal values is claimed as
 * {@code mergeV()} claims it, and so is an edge that is sought by its ends alone. Any other is claimed by its steps and
 * what they were given, so that two transactions that run the same upsert for the same thing conflict.
 */
final class Match implements Serializable {
    private static final long serialVersionUID = 1L;

    private final @Nullable Map<Object, Object> equalValues;
    private final String steps;
    private final boolean startsAtInput;
    private final Set<String> scopeKeys = new TreeSet<>();

    /** The keys whose values the steps read, rather than compare with constants. */
    private final Set<String> keysRead = new TreeSet<>();

    private boolean readsIds;
    private boolean testsValues;
    private boolean readsGraph;

    Match(List<Step<?, ?>> search) {
        this.equalValues = equalValues(search);
        this.steps = equalValues == null ? search.toString() : "";
        this.startsAtInput = search.isEmpty() || !(search.get(0) instanceof GraphStepContract);
        search.forEach(this::note);
    }

    private static @Nullable Map<Object, Object> equalValues(List<Step<?, ?>> search) {
        if (search.isEmpty()
                || !(search.get(0) instanceof GraphStepContract<?, ?> start)
                || !start.returnsVertex()
                || start.getIds().length > 1) {
            return null;
        }
        Map<Object, Object> values = new LinkedHashMap<>();
        for (Object id : start.getIds()) {
            values.put(T.id, id instanceof Element element ? element.id() : id);
        }
        for (Step<?, ?> step : search.subList(1, search.size())) {
            if (step instanceof HasStep<?> has) {
                for (HasContainer test : has.getHasContainers()) {
                    if (test.getKey() == null || test.getBiPredicate() != Compare.eq) {
                        return null;
                    }
                    values.put(tokenOrKey(test.getKey()), test.getValue());
                }
            } else if (!(step instanceof RangeGlobalStepContract || step instanceof NoOpBarrierStep)) {
                return null;
            }
        }
        return values;
    }

    private static Object tokenOrKey(String key) {
        return key.equals(T.label.getAccessor()) ? T.label : key.equals(T.id.getAccessor()) ? T.id : key;
    }

    private void note(Step<?, ?> step) {
        readsGraph |= step instanceof GraphStepContract || step instanceof VertexStepContract;
        readsIds |= step instanceof IdStep;
        if (step instanceof Scoping scoping) {
            scopeKeys.addAll(scoping.getScopeKeys());
        }
        if (step instanceof PropertiesStep<?> properties) {
            Arrays.stream(properties.getPropertyKeys()).filter(Objects::nonNull).forEach(keysRead::add);
        }
        if (step instanceof HasStep<?> has) {
            testsValues |= has.getHasContainers().stream()
                    .anyMatch(test -> test.getKey() == null || tokenOrKey(test.getKey()) instanceof String);
        }
        for (Traversal.Admin<?, ?> child : UpsertStep.childrenOf(step)) {
            if (child instanceof ValueTraversal<?, ?> value) {
                keysRead.add(value.getPropertyKey());
            }
            readsIds |= child instanceof TokenTraversal<?, ?> token && token.getToken() == T.id;
            UpsertStep.stepsOf(child).forEach(this::note);
        }
    }

    boolean readsGraph() {
        return readsGraph;
    }

    /** Whether the steps alone say what is sought. */
    boolean isConstant() {
        return !startsAtInput && scopeKeys.isEmpty();
    }

    /** For a constant one. */
    void claim(BaseGraph graph) {
        if (equalValues != null) {
            Claims.claim(graph, "mergeV", equalValues);
        } else {
            claim(graph, List.of());
        }
    }

    /**
     * For one that is not constant. What the steps read from elsewhere shows in the element that was made to match them.
     *
     * @param input null if it was folded away
     */
    void claim(BaseGraph graph, Traverser.@Nullable Admin<?> input, @Nullable Element created) {
        List<Object> given = new ArrayList<>();
        if (input != null) {
            if (startsAtInput && input.get() instanceof Element element) {
                given.add(element.id());
            }
            for (String key : scopeKeys) {
                if (input.path().hasLabel(key) && input.path().get(Pop.last, key) instanceof Element element) {
                    given.add(element.id());
                }
            }
        }
        boolean startIsLost = startsAtInput && input == null;
        if (created instanceof Edge edge && (startIsLost || !scopeKeys.isEmpty())) {
            given.add(List.of(edge.outVertex().id(), edge.inVertex().id()));
        } else if (created != null && readsIds && !scopeKeys.isEmpty()) {
            given.add(created.id());
        }
        if (created != null) {
            Set<String> keys = startIsLost && created instanceof Vertex
                    ? new TreeSet<>(created.keys())
                    : scopeKeys.isEmpty() ? Set.of() : keysRead;
            keys.forEach(key -> given.add(IteratorUtils.list(created.values(key))));
        }
        claim(graph, given);
    }

    /** An edge that was sought by its ends is the same one from whichever end the search went. */
    void claimEnds(BaseGraph graph, Edge created) {
        if (!testsValues && keysRead.isEmpty()) {
            Claims.claim(
                    graph,
                    "mergeE",
                    Map.of(
                            T.label,
                            created.label(),
                            Direction.OUT,
                            created.outVertex().id(),
                            Direction.IN,
                            created.inVertex().id()));
        }
    }

    private void claim(BaseGraph graph, List<Object> given) {
        Claims.claim(graph, List.of(steps, given), () -> "the match of the upsert " + steps);
    }
}
