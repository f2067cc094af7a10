package io.cairngraph.process.expr;

import io.cairngraph.process.logical.Expr;
import io.cairngraph.process.row.Layout;
import io.cairngraph.process.row.Run;
import io.cairngraph.process.row.Slot;
import io.cairngraph.process.row.Trail;
import io.cairngraph.process.row.Value;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The modulators of {@code path()} and {@code tree()}, which take turns, and learn only as they run what kind of object they meet. */
public final class PathModulators {
    private final Run run;
    private final Slot vertex = new Slot(Slot.Kind.VERTEX);
    private final Slot edge = new Slot(Slot.Kind.EDGE);
    private final Slot other = new Slot(Slot.Kind.VALUE);
    private final List<Value> ofOthers = new ArrayList<>();

    /** Null for a modulator with a child, which is built only once. */
    private final List<@Nullable Value> ofVertices = new ArrayList<>();

    private final List<@Nullable Value> ofEdges = new ArrayList<>();

    public PathModulators(List<Expr> modulators, Layout layout) {
        this.run = layout.run;
        for (Expr modulator : modulators) {
            boolean reads = modulator instanceof Expr.Property || modulator instanceof Expr.Token;
            ofOthers.add(Expressions.of(modulator, layout.fresh(other)));
            ofVertices.add(reads ? Expressions.of(modulator, layout.fresh(vertex)) : null);
            ofEdges.add(reads ? Expressions.of(modulator, layout.fresh(edge)) : null);
        }
    }

    /** For the newest object of a trail, which has a position among those that are shown. */
    public @Nullable Object apply(Trail step, int position) {
        if (ofOthers.isEmpty()) {
            return step.object(run);
        }
        int turn = position % ofOthers.size();
        Value ofVertex = ofVertices.get(turn);
        Value ofEdge = ofEdges.get(turn);
        Slot reached = step.edge();
        if (step.vertex >= 0 && ofVertex != null) {
            vertex.vertex = step.vertex;
            return ofVertex.get();
        }
        if (reached != null && ofEdge != null) {
            edge.copyFrom(reached);
            return ofEdge.get();
        }
        other.value = step.object(run);
        return ofOthers.get(turn).get();
    }
}
