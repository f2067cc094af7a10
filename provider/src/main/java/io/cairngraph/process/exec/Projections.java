package io.cairngraph.process.exec;

import io.cairngraph.process.expr.Expressions;
import io.cairngraph.process.logical.Expr;
import io.cairngraph.process.logical.Node;
import io.cairngraph.process.row.Compute;
import io.cairngraph.process.row.Layout;
import io.cairngraph.process.row.Slot;
import io.cairngraph.process.row.Value;
import java.util.Objects;

/** The nodes that give a row another object or sack, and at most one. */
public final class Projections {
    private Projections() {}

    public static void project(Layout layout, Expr expr) {
        Slot known = Expressions.slotOf(expr, layout);
        if (known != null) {
            if (known.kind == Slot.Kind.VALUE && !expr.isTotal()) {
                Filter.append(layout, () -> known.value != Value.NONE);
            }
            layout.moveTo(layout.operator, known);
        } else if (expr instanceof Expr.End end) {
            Slot edge = layout.currentAs(Slot.Kind.EDGE);
            Slot vertex = new Slot(Slot.Kind.VERTEX);
            layout.moveTo(new Compute(layout, () -> vertex.vertex = edge.end(end.direction())), vertex);
        } else {
            Value value = Expressions.of(expr, layout);
            Slot output = new Slot(Slot.Kind.VALUE);
            Filter.append(layout, () -> {
                output.value = value.get();
                return output.value != Value.NONE;
            });
            layout.moveTo(layout.operator, output);
        }
    }

    public static void updateSack(Layout layout, Node.UpdateSack update) {
        Slot before = Objects.requireNonNull(layout.sack);
        Slot after = new Slot(Slot.Kind.VALUE);
        Value operand = Expressions.of(update.operand(), layout);
        Filter.append(layout, () -> {
            Object value = operand.get();
            if (value != Value.NONE) {
                after.value = update.operator().apply(before.value, value);
            }
            return value != Value.NONE;
        });
        layout.sack = after;
    }
}
