package io.cairngraph.process.computer;

import io.cairngraph.concurrent.Workers;
import io.cairngraph.engine.job.Job;
import io.cairngraph.engine.tx.Access;
import io.cairngraph.structure.Transactions;
import java.util.List;
import java.util.function.IntConsumer;
import java.util.function.IntFunction;

/**
 * Divides the vertices of a job among what TinkerPop calls its workers, the same way every time. A step can reach the
 * stored graph past the job's view, so each runs with the caller's rights.
 */
record Partitions(Workers workers, Job job, Transactions transactions, Access access) {
    private static final int LARGEST_SHARE = 256;

    int size() {
        return workers.count();
    }

    /** What each partition gives, in order. */
    <R> List<R> all(IntFunction<R> work) {
        return workers.map(size(), partition -> transactions.runAs(access, () -> work.apply(partition)));
    }

    /** Goes through one partition's share of the numbers below a count. */
    void share(int partition, int count, IntConsumer action) {
        int run = Math.max(1, Math.min(LARGEST_SHARE, count / size()));
        for (long from = (long) partition * run; from < count; from += (long) size() * run) {
            int to = (int) Math.min(count, from + run);
            for (int number = (int) from; number < to; number++) {
                workers.check();
                action.accept(number);
            }
            job.advance(to - from);
        }
    }

    void stage(String name, int total) {
        workers.check();
        job.stage(name, total);
    }
}
