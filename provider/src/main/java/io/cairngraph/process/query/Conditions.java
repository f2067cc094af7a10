package io.cairngraph.process.query;

import io.cairngraph.catalog.Ids;
import io.cairngraph.process.plan.Condition;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import org.apache.tinkerpop.gremlin.process.traversal.Compare;
import org.apache.tinkerpop.gremlin.process.traversal.Contains;
import org.apache.tinkerpop.gremlin.process.traversal.P;
import org.apache.tinkerpop.gremlin.process.traversal.Step;
import org.apache.tinkerpop.gremlin.process.traversal.Traversal;
import org.apache.tinkerpop.gremlin.process.traversal.step.Generating;
import org.apache.tinkerpop.gremlin.process.traversal.step.LambdaHolder;
import org.apache.tinkerpop.gremlin.process.traversal.step.Mutating;
import org.apache.tinkerpop.gremlin.process.traversal.step.SideEffectCapable;
import org.apache.tinkerpop.gremlin.process.traversal.step.TraversalParent;
import org.apache.tinkerpop.gremlin.process.traversal.step.filter.AndStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.filter.HasStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.filter.IsStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.filter.NotStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.filter.OrStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.filter.TraversalFilterStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.CallStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.NoOpBarrierStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.PropertiesStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.sideEffect.FailStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.sideEffect.IdentityStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.sideEffect.StartStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.util.HasContainer;
import org.apache.tinkerpop.gremlin.process.traversal.step.util.SupplyingBarrierStep;
import org.apache.tinkerpop.gremlin.structure.PropertyType;
import org.apache.tinkerpop.gremlin.structure.T;
import org.jspecify.annotations.Nullable;

/** Reads, from the filters that follow a step, what the planner can use. The filters themselves still run. */
final class Conditions {
    private Conditions() {}

    /** What all elements satisfy that get past the filters from a position on. */
    static List<Condition> from(List<Step<?, ?>> steps, int position) {
        List<Condition> conditions = new ArrayList<>(3);
        for (int i = position; i < steps.size() && add(steps.get(i), conditions); ) {
            i++;
        }
        return conditions;
    }

    /** The ids that a container's element must have, if it names them in classes that are looked up exactly. */
    static @Nullable Collection<?> idsOf(HasContainer container) {
        if (!T.id.getAccessor().equals(container.getKey())
                || container.getPredicate().getClass() != P.class) {
            return null;
        }
        Object test = container.getBiPredicate();
        Object operand = container.getValue();
        Collection<?> ids = test == Compare.eq
                ? Collections.singleton(operand)
                : test == Contains.within && operand instanceof Collection<?> all ? all : null;
        return ids != null && ids.stream().allMatch(id -> id == null || Ids.canBeSupplied(id)) ? ids : null;
    }

    /** False if the step is no plain filter, so that nothing after it counts. */
    private static boolean add(Step<?, ?> step, List<Condition> conditions) {
        if (step instanceof HasStep<?> has) {
            has.getHasContainers().forEach(container -> add(container, conditions));
        } else if (step instanceof TraversalParent && Steps.any(List.of(step), Conditions::hasEffect)) {
            return false;
        } else if (step instanceof OrStep<?> or && !or.getLocalChildren().isEmpty()) {
            conditions.add(new Condition.AnyOf(
                    or.getLocalChildren().stream().map(Conditions::ofChild).toList()));
        } else if ((step instanceof AndStep<?> and && !and.getLocalChildren().isEmpty())
                || step instanceof TraversalFilterStep) {
            ((TraversalParent) step).getLocalChildren().forEach(child -> conditions.addAll(ofChild(child)));
        } else {
            return step instanceof NotStep || step instanceof NoOpBarrierStep || step instanceof IdentityStep;
        }
        return true;
    }

    /** Such a step must meet every element, also those that a later filter drops. */
    private static boolean hasEffect(Step<?, ?> step) {
        return step instanceof Mutating
                || step instanceof SideEffectCapable
                || step instanceof LambdaHolder
                || step instanceof CallStep
                || step instanceof FailStep;
    }

    /** False if a child can give a result although its first steps gave none, as {@code count()} does. */
    static boolean needsItsStart(Traversal.Admin<?, ?> child) {
        return !Steps.any(
                Steps.of(child),
                step -> step instanceof Generating
                        || step instanceof StartStep
                        || step instanceof SupplyingBarrierStep);
    }

    private static List<Condition> ofChild(Traversal.Admin<?, ?> child) {
        List<Step<?, ?>> steps = needsItsStart(child) ? Steps.of(child) : List.of();
        if (!steps.isEmpty() && steps.get(0) instanceof PropertiesStep<?> read) {
            String[] keys = read.getPropertyKeys();
            if (keys.length == 1 && keys[0] != null) {
                boolean tested = steps.size() > 1 && read.getReturnType() == PropertyType.VALUE;
                return List.of(new Condition.Has(
                        keys[0], tested && steps.get(1) instanceof IsStep<?> is ? is.getPredicate() : null));
            }
        }
        return from(steps, 0);
    }

    private static void add(HasContainer container, List<Condition> conditions) {
        String key = container.getKey();
        Collection<?> ids = idsOf(container);
        if (ids != null) {
            conditions.add(new Condition.HasId(ids));
        } else if (T.label.getAccessor().equals(key)) {
            conditions.add(new Condition.HasLabel(container.getPredicate(), Comparisons.of(container.getPredicate())));
        } else if (key != null && !T.id.getAccessor().equals(key)) {
            conditions.add(new Condition.Has(key, container.getPredicate()));
        }
    }
}
