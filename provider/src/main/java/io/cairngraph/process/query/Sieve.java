package io.cairngraph.process.query;

import io.cairngraph.engine.tx.Transaction;
import io.cairngraph.engine.tx.ValueReader;
import io.cairngraph.engine.tx.VertexScan;
import io.cairngraph.process.plan.Condition;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import org.apache.tinkerpop.gremlin.process.traversal.Compare;
import org.apache.tinkerpop.gremlin.process.traversal.Contains;
import org.apache.tinkerpop.gremlin.process.traversal.P;
import org.apache.tinkerpop.gremlin.process.traversal.step.util.HasContainer;
import org.apache.tinkerpop.gremlin.process.traversal.util.AndP;
import org.apache.tinkerpop.gremlin.process.traversal.util.ConnectiveP;
import org.apache.tinkerpop.gremlin.process.traversal.util.OrP;
import org.jspecify.annotations.Nullable;

/**
 * Tests the vertices of a scan an extent at a time, in a loop over one column, so that those that fail never become rows.
 * Like an index it runs ahead of the filters, so it takes only comparisons, which have no effect and cannot throw.
 */
final class Sieve implements VertexScan.BatchFilter {
    private record Test(int keyId, Predicate<Object> predicate, ValueReader reader) {}

    private final Run run;
    private final List<Test> tests = new ArrayList<>(1);
    private @Nullable Transaction siftedIn;
    private long dropped;

    Sieve(Run run, List<Condition> conditions) {
        this.run = run;
        for (Condition condition : conditions) {
            if (condition instanceof Condition.Has has && has.predicate() != null && isComparison(has.predicate())) {
                tests.add(new Test(run.catalog.keyId(has.key()), Comparisons.of(has.predicate()), new ValueReader()));
            }
        }
    }

    /** Whether a sieve for some conditions makes the very test of a container. */
    @SuppressWarnings("ReferenceEquality")
    static boolean covers(List<Condition> conditions, HasContainer container) {
        for (Condition condition : conditions) {
            if (condition instanceof Condition.Has has
                    && has.predicate() == container.getPredicate()
                    && has.key().equals(container.getKey())) {
                return isComparison(container.getPredicate());
            }
        }
        return false;
    }

    private static boolean isComparison(P<?> predicate) {
        if (predicate.getClass() == AndP.class || predicate.getClass() == OrP.class) {
            return ((ConnectiveP<?>) predicate).getPredicates().stream().allMatch(Sieve::isComparison);
        }
        Object test = predicate.getBiPredicate();
        return predicate.getClass() == P.class && (test instanceof Compare || test instanceof Contains);
    }

    @Override
    public int retain(Transaction transaction, int[] vertices, int size) {
        siftedIn = transaction;
        int left = size;
        for (Test test : tests) {
            left = keep(test, transaction, vertices, left);
        }
        dropped += size - left;
        run.checkStopped();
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
        return run.transaction == siftedIn && !run.transaction.hasWrites();
    }

    long dropped() {
        return dropped;
    }
}
