package io.cairngraph.process.access;

import io.cairngraph.engine.tx.Transaction;
import io.cairngraph.engine.tx.ValueReader;
import io.cairngraph.engine.tx.VertexScan;
import io.cairngraph.process.expr.Comparisons;
import io.cairngraph.process.logical.Criterion;
import io.cairngraph.process.logical.Predicate;
import io.cairngraph.process.row.Run;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Tests the vertices of a scan an extent at a time, in a loop over one column, so that those that fail never become rows.
 * Like an index it runs ahead of the other tests, so it takes only comparisons, which have no effect and cannot throw.
 */
public final class ScanFilter implements VertexScan.BatchFilter {
    private record Test(int keyId, java.util.function.Predicate<@Nullable Object> predicate, ValueReader reader) {}

    private final Run run;
    private final List<Test> tests = new ArrayList<>(1);
    private @Nullable Transaction testedIn;
    private long dropped;

    ScanFilter(Run run, List<Criterion> criteria) {
        this.run = run;
        for (Criterion criterion : criteria) {
            if (takes(criterion) && criterion instanceof Criterion.Has has) {
                tests.add(new Test(
                        run.catalog.keyId(has.key()),
                        Comparisons.of(run.predicate(has.predicate())),
                        new ValueReader()));
            }
        }
    }

    public static boolean takes(Criterion criterion) {
        return criterion instanceof Criterion.Has has
                && has.isOfProperty()
                && has.predicate().form().compareTo(Predicate.Form.COMPARISON) <= 0;
    }

    @Override
    public int retain(Transaction transaction, int[] vertices, int size) {
        testedIn = transaction;
        int left = size;
        for (Test test : tests) {
            left = keep(test, transaction, vertices, left);
        }
        dropped += size - left;
        return left;
    }

    private static int keep(Test test, Transaction transaction, int[] vertices, int size) {
        int kept = 0;
        for (int i = 0; i < size; i++) {
            int vertex = vertices[i];
            // With no branch on the outcome, which the processor cannot foresee.
            vertices[kept] = vertex;
            kept += Comparisons.anyPasses(test.reader.read(transaction, vertex, test.keyId), test.predicate) ? 1 : 0;
        }
        return kept;
    }

    /** Whether the vertices that it has let through are sure to be as they were then. */
    boolean isCurrent() {
        return run.transaction == testedIn && !run.transaction.hasWrites();
    }

    long dropped() {
        return dropped;
    }
}
