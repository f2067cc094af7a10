package io.cairngraph.process.query;

import io.cairngraph.catalog.ElementKind;
import io.cairngraph.process.plan.Condition;
import io.cairngraph.process.query.Compiler.Position;
import java.util.List;
import java.util.Map;
import org.apache.tinkerpop.gremlin.process.traversal.step.filter.HasStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.GraphStep;
import org.apache.tinkerpop.gremlin.structure.T;

/** {@code V()} and {@code E()}. */
final class SourceRules {
    private SourceRules() {}

    static void register(Map<Class<?>, Compiler.Rule> rules) {
        rules.put(GraphStep.class, SourceRules::source);
    }

    private static int source(Position at, Shape shape) throws Unsupported {
        GraphStep<?, ?> step = (GraphStep<?, ?>) at.step();
        Object[] ids = Unsupported.unlessPresent(step.getIds());
        Slot.Kind kind = step.returnsVertex() ? Slot.Kind.VERTEX : Slot.Kind.EDGE;
        List<Condition> conditions = ids.length > 0 ? List.of() : Conditions.from(at.steps(), at.index() + 1);
        for (Condition condition : conditions) {
            if (condition instanceof Condition.HasId filter) {
                return byId(
                        shape,
                        new ById(shape, kind, filter.ids().toArray(), true),
                        filter.ids().size());
            }
        }
        if (ids.length > 0) {
            return byId(shape, new ById(shape, kind, ids, false), ids.length);
        }
        Scan scan = new Scan(
                shape,
                step.returnsVertex() ? ElementKind.VERTEX : ElementKind.EDGE,
                conditions,
                at.demand(1).readsAll());
        shape.spread++;
        shape.moveTo(scan, scan.output);
        shape.source = scan;
        shape.divisible = at.topLevel() && at.index() == 0 ? scan : shape.divisible;
        // The scan itself is exact about labels. With no filter left over it, it can count without reading.
        boolean onlyLabels = step.getLabels().isEmpty()
                && at.ahead(1) instanceof HasStep<?> has
                && has.getHasContainers().stream()
                        .allMatch(container -> T.label.getAccessor().equals(container.getKey()));
        return onlyLabels ? 2 : 1;
    }

    private static int byId(Shape shape, ById lookup, int count) {
        shape.spread += count > 1 ? 1 : 0;
        shape.moveTo(lookup, lookup.output);
        return 1;
    }
}
