package io.cairngraph.process.expr;

import io.cairngraph.engine.tx.Transaction;
import io.cairngraph.process.logical.Expr;
import io.cairngraph.process.row.Layout;
import io.cairngraph.process.row.Run;
import io.cairngraph.process.row.Slot;
import io.cairngraph.process.row.Value;
import io.cairngraph.structure.CairnEdge;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.apache.tinkerpop.gremlin.process.traversal.step.util.WithOptions;
import org.apache.tinkerpop.gremlin.structure.Direction;
import org.apache.tinkerpop.gremlin.structure.Edge;
import org.apache.tinkerpop.gremlin.structure.T;
import org.jspecify.annotations.Nullable;

/** {@code valueMap()} and {@code elementMap()} of a vertex or an edge. */
final class PropertyMaps {
    private PropertyMaps() {}

    static Value of(Layout layout, Expr.PropertyMap wanted) {
        Run run = layout.run;
        Slot slot = layout.current;
        boolean takesEdges = wanted.form() != Expr.PropertyMap.Form.FIRST_VALUES;
        if (slot.kind == Slot.Kind.VERTEX || (slot.kind == Slot.Kind.EDGE && takesEdges)) {
            return of(run, slot, wanted);
        }
        Slot vertex = new Slot(Slot.Kind.VERTEX);
        Slot edge = new Slot(Slot.Kind.EDGE);
        Value ofVertex = of(run, vertex, wanted);
        Value ofEdge = of(run, edge, wanted);
        Value ofOthers = wanted.ofOthers() == null ? null : Expressions.of(wanted.ofOthers(), layout);
        return () -> {
            boolean isEdge = takesEdges && slot.value instanceof CairnEdge own && own.graph() == run.graph;
            if (ofOthers != null && !isEdge && run.ordinalOf(slot.value) < 0) {
                return ofOthers.get();
            }
            (slot.value instanceof Edge ? edge : vertex).assign(slot, run);
            return (slot.value instanceof Edge ? ofEdge : ofVertex).get();
        };
    }

    private static Value of(Run run, Slot slot, Expr.PropertyMap wanted) {
        Consumer<BiConsumer<String, Object>> each = Reads.eachProperty(run, slot, wanted.keys());
        Value id = Reads.token(run, slot, T.id);
        boolean isElementMap = wanted.form() == Expr.PropertyMap.Form.ELEMENT_MAP;
        boolean lists = wanted.form() == Expr.PropertyMap.Form.VALUE_LISTS && slot.kind == Slot.Kind.VERTEX;
        return () -> {
            if (run.isGone(slot)) {
                return Value.NONE;
            }
            Map<Object, @Nullable Object> map = new LinkedHashMap<>();
            if ((wanted.tokens() & WithOptions.ids) != 0) {
                map.put(T.id, id.get());
            }
            if ((wanted.tokens() & WithOptions.labels) != 0) {
                map.put(T.label, Reads.labelOf(run, slot).name());
            }
            if (isElementMap && slot.kind == Slot.Kind.EDGE) {
                map.put(Direction.IN, end(run.transaction, slot.target));
                map.put(Direction.OUT, end(run.transaction, slot.vertex));
            }
            each.accept(
                    lists ? (name, value) -> listIn(map, name).add(value) : isElementMap ? map::put : map::putIfAbsent);

            return map;
        };
    }

    @SuppressWarnings("unchecked")
    private static List<Object> listIn(Map<Object, @Nullable Object> map, String name) {
        return (List<Object>) Objects.requireNonNull(map.computeIfAbsent(name, absent -> new ArrayList<>(1)));
    }

    private static Map<Object, Object> end(Transaction transaction, int vertex) {
        Map<Object, Object> map = new LinkedHashMap<>();
        map.put(T.id, transaction.idOf(vertex));
        map.put(T.label, transaction.labelOf(vertex).name());
        return map;
    }
}
