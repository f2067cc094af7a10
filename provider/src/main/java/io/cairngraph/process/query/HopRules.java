package io.cairngraph.process.query;

import io.cairngraph.engine.tx.Hop;
import io.cairngraph.engine.tx.Transaction;
import io.cairngraph.process.plan.Condition;
import io.cairngraph.process.query.Compiler.Position;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.function.IntSupplier;
import java.util.function.Supplier;
import org.apache.tinkerpop.gremlin.process.traversal.Step;
import org.apache.tinkerpop.gremlin.process.traversal.step.Scoping;
import org.apache.tinkerpop.gremlin.process.traversal.step.filter.HasStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.filter.TraversalFilterStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.CountGlobalStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.EdgeOtherVertexStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.EdgeVertexStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.VertexStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.util.HasContainer;
import org.apache.tinkerpop.gremlin.structure.Direction;
import org.jspecify.annotations.Nullable;

/** Steps that follow edges, and the merging of rows between them. */
final class HopRules {
    /** With more ids than this, walking each list once is quicker than asking about each id. */
    private static final int MAX_TARGETS = 4;

    private HopRules() {}

    static void register(Map<Class<?>, Compiler.Rule> rules) {
        rules.put(VertexStep.class, HopRules::hop);
        rules.put(EdgeVertexStep.class, HopRules::end);
        rules.put(EdgeOtherVertexStep.class, HopRules::otherEnd);
    }

    private static int hop(Position at, Shape shape) throws Unsupported {
        VertexStep<?> step = (VertexStep<?>) at.step();
        Unsupported.unless(shape.current.kind == Slot.Kind.VERTEX && step.getEdgeLabels() != null);
        mergeRows(at, shape);
        Hop hop = new Hop(step.getDirection(), step.getEdgeLabels());
        boolean skipsEdge =
                step.returnsEdge() && shape.path == null && step.getLabels().isEmpty() && leadsOn(step, at.ahead(1));
        boolean givesEdges = step.returnsEdge() && !skipsEdge;
        int taken = skipsEdge ? 2 : 1;
        Collection<?> targets = givesEdges ? targetsOfEdges(step, at.ahead(1)) : idsIn(at.ahead(taken));
        List<Condition> conditions = givesEdges
                        && targets == null
                        && !IndexedExpand.indexesFor(shape.run.catalog, hop).isEmpty()
                ? Conditions.from(at.steps(), at.index() + 1)
                : null;
        if (targets != null && targets.size() <= MAX_TARGETS) {
            Connect connect = new Connect(shape, hop, givesEdges, candidates(shape.run, targets));
            shape.moveTo(connect, connect.output);
        } else if (conditions != null && !(at.ahead(1) instanceof CountGlobalStep)) {
            IndexedExpand expand =
                    new IndexedExpand(shape, hop, conditions, at.demand(1).readsAll());
            shape.moveTo(expand, expand.output);
            shape.source = expand;
        } else {
            Expand expand = new Expand(shape, hop, givesEdges);
            shape.moveTo(expand, expand.output);
        }
        shape.knowsOrigin = givesEdges;
        shape.spread++;
        return taken;
    }

    /** Whether a step goes from the edges of a hop to their far ends. */
    private static boolean leadsOn(VertexStep<?> hop, @Nullable Step<?, ?> step) {
        return step instanceof EdgeOtherVertexStep
                || (step instanceof EdgeVertexStep end
                        && hop.getDirection() != Direction.BOTH
                        && end.getDirection() == hop.getDirection().opposite());
    }

    /** The ids in {@code where(inV().hasId(…))}, which is how {@code mergeE()} searches. */
    private static @Nullable Collection<?> targetsOfEdges(VertexStep<?> hop, @Nullable Step<?, ?> next) {
        List<Step<?, ?>> steps =
                next instanceof TraversalFilterStep<?> filter && Conditions.needsItsStart(filter.getFilterTraversal())
                        ? Steps.of(filter.getFilterTraversal())
                        : List.of();
        return steps.size() > 1 && leadsOn(hop, steps.get(0)) ? idsIn(steps.get(1)) : null;
    }

    private static @Nullable Collection<?> idsIn(@Nullable Step<?, ?> step) {
        if (step instanceof HasStep<?> has) {
            for (HasContainer container : has.getHasContainers()) {
                Collection<?> ids = Conditions.idsOf(container);
                if (ids != null) {
                    return ids;
                }
            }
        }
        return null;
    }

    /** Looks the ids up again only when the answer may have changed. */
    private static Supplier<int[]> candidates(Run run, Collection<?> ids) {
        return new Supplier<>() {
            private @Nullable Transaction foundIn;
            private int[] found = {};

            @Override
            public int[] get() {
                if (foundIn != run.transaction || run.transaction.hasWrites()) {
                    foundIn = run.transaction;
                    found = ById.candidates(run.transaction, ids);
                }
                return found;
            }
        };
    }

    /** Before a step that does much for each row: makes one of the rows that it would treat alike. */
    static void mergeRows(Position at, Shape shape) {
        if (shape.spread < 2 || shape.path != null || shape.current.kind != Slot.Kind.VERTEX) {
            return;
        }
        if (at.topLevel() && !shape.bindings.isEmpty()) {
            List<Step<?, ?>> rest = at.steps().subList(at.index(), at.steps().size());
            shape.bindings = shape.bindings.stream()
                    .filter(binding -> Steps.any(
                            rest,
                            step -> step instanceof Scoping scoping
                                    && scoping.getScopeKeys().contains(binding.label())))
                    .toList();
        }
        Demand demand = at.demand(0);
        if (demand.readsAll() && shape.mergeIntoHop(!demand.ignoresRepeats())) {
            shape.spread = 1;
            return;
        }
        Transfer transfer = shape.transfer();
        if (demand.ignoresRepeats() && transfer.from.length == 1) {
            shape.operator = new Distinct(shape, null, false);
        } else {
            shape.cross(new Merge(shape, transfer, demand.readsAll()), transfer);
        }
        shape.spread = 1;
    }

    private static int end(Position at, Shape shape) throws Unsupported {
        Direction direction = ((EdgeVertexStep) at.step()).getDirection();
        Slot edge = shape.current;
        boolean fromHop = shape.knowsOrigin;
        Unsupported.unless(edge.kind == Slot.Kind.EDGE);
        if (direction == Direction.BOTH) {
            Branch both = new Branch(shape, List.of(endOf(shape, true), endOf(shape, false)), false);
            shape.bulk = both.bulk;
            shape.moveTo(both, both.output);
        } else {
            moveToEnd(shape, direction == Direction.OUT ? () -> edge.vertex : () -> edge.target);
        }
        // Many edges share an end, unless it is the far end of a single hop.
        shape.spread += fromHop && direction != Direction.BOTH ? 0 : 1;
        return 1;
    }

    private static Shape endOf(Shape shape, boolean source) {
        Slot edge = shape.current;
        Shape end = shape.fresh(edge);
        moveToEnd(end, source ? () -> edge.vertex : () -> edge.target);
        return end;
    }

    private static int otherEnd(Position at, Shape shape) throws Unsupported {
        Slot edge = shape.current;
        Unsupported.unless(shape.knowsOrigin);
        moveToEnd(shape, () -> edge.origin == edge.vertex ? edge.target : edge.vertex);
        return 1;
    }

    private static void moveToEnd(Shape shape, IntSupplier end) {
        Slot vertex = new Slot(Slot.Kind.VERTEX);
        shape.moveTo(new Compute(shape, () -> vertex.vertex = end.getAsInt()), vertex);
    }
}
