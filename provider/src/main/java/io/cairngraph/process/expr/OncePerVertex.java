package io.cairngraph.process.expr;

import io.cairngraph.engine.tx.Transaction;
import io.cairngraph.process.logical.Node;
import io.cairngraph.process.logical.PathSearch;
import io.cairngraph.process.logical.Plan;
import io.cairngraph.process.logical.Repeat;
import io.cairngraph.process.logical.Trait;
import io.cairngraph.process.logical.Traits;
import io.cairngraph.process.row.Layout;
import io.cairngraph.process.row.Run;
import io.cairngraph.process.row.Slot;
import io.cairngraph.process.row.VertexSet;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** A costly test that depends on a vertex alone, made once for each vertex while the graph stays as it is. */
final class OncePerVertex implements BooleanSupplier {
    private final Run run;
    private final Slot vertex;
    private final BooleanSupplier test;
    private final VertexSet passed;
    private final VertexSet failed;
    private @Nullable Transaction testedIn;

    private OncePerVertex(Layout layout, BooleanSupplier test) {
        this.run = layout.run;
        this.vertex = layout.current;
        this.test = test;
        this.passed = new VertexSet(run);
        this.failed = new VertexSet(run);
    }

    /** For the test of whether a child gives anything. The test itself where remembering would be wrong or gain little. */
    static BooleanSupplier of(Plan child, Layout layout, BooleanSupplier test) {
        int hops = 0;
        for (Node node : child.nodes()) {
            hops += node instanceof Node.Source ? 1 : node instanceof Repeat || node instanceof PathSearch ? 2 : 0;
        }
        if (hops < 2 || layout.current.kind != Slot.Kind.VERTEX) {
            return test;
        }
        Traits traits = child.traits().perRow();
        return traits.isLocal() && !traits.has(Trait.OPAQUE) ? new OncePerVertex(layout, test) : test;
    }

    @Override
    public boolean getAsBoolean() {
        if (run.transaction.hasWrites()) {
            return test.getAsBoolean();
        }
        if (run.transaction != testedIn) {
            testedIn = run.transaction;
            passed.clear();
            failed.clear();
        }
        int ordinal = vertex.vertex;
        if (failed.contains(ordinal)) {
            return false;
        }
        if (passed.contains(ordinal)) {
            return true;
        }
        boolean passes = test.getAsBoolean();
        (passes ? passed : failed).add(ordinal);
        return passes;
    }
}
