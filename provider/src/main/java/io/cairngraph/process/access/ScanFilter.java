package io.cairngraph.process.access;

import io.cairngraph.engine.tx.Transaction;
import io.cairngraph.engine.tx.VertexScan;
import io.cairngraph.process.logical.Criterion;
import io.cairngraph.process.row.Run;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Tests the vertices of a scan an extent at a time, in a loop over each column, so that those that fail never become rows. */
final class ScanFilter implements VertexScan.BatchFilter {
    private final Run run;
    private final List<ColumnTest> tests;
    private @Nullable Transaction testedIn;
    private long dropped;

    ScanFilter(Run run, List<Criterion> criteria) {
        this.run = run;
        this.tests = ColumnTest.of(run, criteria);
    }

    @Override
    public int retain(Transaction transaction, int[] vertices, int size) {
        testedIn = transaction;
        int left = size;
        for (ColumnTest test : tests) {
            left = keep(test, transaction, vertices, left);
        }
        dropped += size - left;
        return left;
    }

    private static int keep(ColumnTest test, Transaction transaction, int[] vertices, int size) {

        int keyId = test.key.id();
        int kept = 0;
        for (int i = 0; i < size; i++) {
            int vertex = vertices[i];
            // With no branch on the outcome, which the processor cannot foresee.
            vertices[kept] = vertex;
            kept += test.passes(test.reader.read(transaction, vertex, keyId)) ? 1 : 0;
        }
        return kept;
    }

    /** Whether the vertices that it has let through are sure to be as they were then. */
    boolean isCurrent() {
        return run.isUnchangedSince(testedIn);
    }

    long dropped() {
        return dropped;
    }
}
