package io.cairngraph.process.algorithm;

import io.cairngraph.ConflictException;
import io.cairngraph.engine.tx.Transaction;
import io.cairngraph.structure.Internals;
import java.util.Objects;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.LongAdder;
import java.util.concurrent.locks.LockSupport;
import org.apache.tinkerpop.gremlin.structure.VertexProperty;

/**
 * Stores one value on each vertex. A batch reads the newest state of its vertices and changes only its own key, and one
 * that loses a race is tried again in halves. So no update of another writer is lost, and no conflict ends the run.
 */
final class WriteBack {
    /** Each vertex is a chance of making another writer run again, and each commit costs a sync. */
    private static final int LARGEST_BATCH = 2048;

    private static final long LONGEST_PAUSE_NANOS = TimeUnit.MILLISECONDS.toNanos(1);

    private final String key;
    private final Outcome.PerVertex result;

    WriteBack(String key, Outcome.PerVertex result) {
        this.key = key;
        this.result = result;
    }

    /** Commits as it goes, and returns how many vertices have a value now. */
    long inBatches(Analysis analysis) {
        analysis.stage("writing " + key);
        LongAdder written = new LongAdder();
        analysis.workers()
                .runReporting(
                        result.vertices().size(),
                        LARGEST_BATCH,
                        (worker, from, to) -> written.add(commit(analysis, from, to)));
        return written.sum();
    }

    /** Leaves the commit to the transaction's owner. */
    long into(Transaction transaction, Analysis analysis) {
        analysis.stage("writing " + key);
        long written = 0;
        int size = result.vertices().size();
        for (int from = 0; from < size; from += LARGEST_BATCH) {
            analysis.workers().check();
            analysis.workers().progress(from, size);
            written += write(transaction, from, Math.min(size, from + LARGEST_BATCH));
        }
        return written;
    }

    private long commit(Analysis analysis, int from, int to) {
        while (true) {
            analysis.workers().check();
            try (Transaction transaction = Internals.of(analysis.view())
                    .engine()
                    .begin(analysis.transaction().access())) {
                long written = write(transaction, from, to);
                transaction.commit();
                return written;
            } catch (ConflictException lost) {
                if (to - from > 1) {
                    int middle = (from + to) >>> 1;
                    return commit(analysis, from, middle) + commit(analysis, middle, to);
                }
                // At random, so as not to fall into step with a writer that keeps changing this vertex.
                LockSupport.parkNanos(ThreadLocalRandom.current().nextLong(LONGEST_PAUSE_NANOS));
            }
        }
    }

    private long write(Transaction transaction, int from, int to) {
        long written = 0;
        for (int index = from; index < to; index++) {
            int ordinal = result.vertices().ordinal(index);
            if (transaction.vertex(ordinal) == null) {
                continue;
            }
            Object value = result.values().get(index);
            written += value == null ? 0 : 1;
            if (!Objects.equals(
                    value, transaction.value(ordinal, transaction.catalog().keyId(key)))) {
                // What an earlier run left on a vertex that has no value now would be wrong.
                transaction.edit(editor -> value == null
                        ? editor.removeProperties(ordinal, key)
                        : editor.putProperty(ordinal, VertexProperty.Cardinality.single, key, value));
            }
        }
        return written;
    }
}
