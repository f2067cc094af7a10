package io.cairngraph.process.bind;

import io.cairngraph.process.logical.Call;
import io.cairngraph.process.logical.Expr;
import io.cairngraph.process.logical.Identifiers;
import io.cairngraph.process.logical.Lookup;
import io.cairngraph.process.logical.Node;
import io.cairngraph.process.service.Columns;
import java.util.Arrays;
import java.util.List;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.CallStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.EdgeOtherVertexStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.EdgeVertexStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.GraphStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.PropertiesStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.VertexStep;
import org.apache.tinkerpop.gremlin.process.traversal.step.sideEffect.InjectStep;
import org.apache.tinkerpop.gremlin.structure.Direction;
import org.apache.tinkerpop.gremlin.structure.PropertyType;
import org.apache.tinkerpop.gremlin.structure.service.Service;
import org.apache.tinkerpop.gremlin.structure.util.Attachable;
import org.jspecify.annotations.Nullable;

/** Steps that start a traversal or move through the graph. */
final class GraphRules {
    private GraphRules() {}

    static void register(Binder.Rules rules) {
        rules.put(GraphStep.class, GraphRules::scan);
        rules.put(InjectStep.class, GraphRules::inject);
        rules.put(CallStep.class, GraphRules::call);
        rules.put(VertexStep.class, GraphRules::hop);
        rules.put(EdgeVertexStep.class, GraphRules::end);
        rules.put(EdgeOtherVertexStep.class, GraphRules::otherEnd);
        rules.put(PropertiesStep.class, GraphRules::properties);
    }

    private static boolean scan(GraphStep<?, ?> step, Binder binder) {
        Object[] ids = step.getIds();
        if (ids == null) {
            return false;
        }
        boolean edges = !step.returnsVertex();
        int parameter = ids.length == 0 ? -1 : binder.binding.parameter(new Identifiers(ids));
        return binder.move(
                new Node.Scan(edges, parameter, ids.length == 1, Lookup.ALL, false),
                edges ? Scope.Kind.EDGE : Scope.Kind.VERTEX);
    }

    private static boolean inject(InjectStep<?> step, Binder binder) {
        Object[] values = step.getInjections();
        if (!binder.isAtStart() || values == null || Arrays.stream(values).anyMatch(Attachable.class::isInstance)) {
            return false;
        }
        binder.binding.sorted = true;
        binder.move(new Node.Inject(binder.binding.parameter(values)), Scope.Kind.ANY);
        return values.length < 2 || binder.add(Node.Barrier.of(Integer.MAX_VALUE));
    }

    private static boolean call(CallStep<?, ?> step, Binder binder) {
        if (!binder.isAtStart()
                || !step.getLocalChildren().isEmpty()
                || !(step.service() instanceof Columns.Source source && source.givesColumns(step.getMergedParams()))) {
            return false;
        }
        Call.Invocation invocation = new Call.Invocation(step.getServiceName(), () -> (Columns) step.service()
                .execute(new Service.ServiceCallContext(step.getTraversal(), step), step.getMergedParams()));
        // The rows have an order, and a limit takes the first.
        binder.binding.sorted = true;
        return binder.move(Call.of(binder.binding.parameter(invocation)), Scope.Kind.ANY);
    }

    /** A node takes the present object for one of this graph's elements. */
    private static boolean isOwn(Binder binder) {
        return binder.scope.kind().isElement() || !binder.binding.mayBeForeign();
    }

    private static boolean hop(VertexStep<?> step, Binder binder) {
        List<String> labels = names(step.getEdgeLabels());
        return labels != null
                && isOwn(binder)
                && binder.move(
                        new Node.Expand(step.getDirection(), labels, step.returnsEdge(), Lookup.ALL),
                        step.returnsEdge() ? Scope.Kind.REACHED_EDGE : Scope.Kind.VERTEX);
    }

    private static boolean end(EdgeVertexStep step, Binder binder) {
        Node node = step.getDirection() == Direction.BOTH
                ? new Node.Unnest(Node.Unnest.Kind.ENDS, List.of())
                : new Node.Project(new Expr.End(step.getDirection()));
        // A vertex has no ends, which TinkerPop's step reports even if nothing reads them.
        return binder.scope.kind() != Scope.Kind.VERTEX && isOwn(binder) && binder.move(node, Scope.Kind.VERTEX);
    }

    private static boolean otherEnd(EdgeOtherVertexStep step, Binder binder) {
        binder.binding.usePaths();
        return binder.scope.kind() == Scope.Kind.REACHED_EDGE
                && binder.project(new Expr.End(Direction.BOTH), Scope.Kind.VERTEX);
    }

    private static boolean properties(PropertiesStep<?> step, Binder binder) {
        List<String> keys = names(step.getPropertyKeys());
        Node.Unnest.Kind kind =
                step.getReturnType() == PropertyType.VALUE ? Node.Unnest.Kind.VALUES : Node.Unnest.Kind.PROPERTIES;
        return keys != null && binder.move(new Node.Unnest(kind, keys), Scope.Kind.ANY);
    }

    /** Null if there is a null among them. */
    static @Nullable List<String> names(@Nullable String @Nullable [] names) {
        for (int i = 0; names != null && i < names.length; i++) {
            if (names[i] == null) {
                return null;
            }
        }
        return names == null ? null : List.of(names);
    }
}
