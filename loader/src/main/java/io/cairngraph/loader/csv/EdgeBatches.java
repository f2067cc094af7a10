package io.cairngraph.loader.csv;

import io.cairngraph.engine.bulk.EdgeBatch;
import io.cairngraph.engine.bulk.LoadThreads;
import io.cairngraph.loader.input.Target;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Future;

/**
 * Spreads the rows of an edge file over all cores, so that the load's own thread only parses. A row that a worker cannot
 * settle, because it is bad or names a vertex that is not known yet, comes back to that thread, in the order of the file.
 * So the graph and the errors are those of reading one row after another.
 */
final class EdgeBatches {
    private static final long LARGE_FILE = 128 << 20;
    private static final int MOST_ROWS = 2048;
    private static final int MOST_WEIGHT = 1 << 18;

    /** @param left the positions of the rows that the worker did not add */
    private record Done(List<Row> rows, EdgeBatch batch, RowReader reader, BitSet left) {}

    private final RowReader reader;
    private final Target target;
    private final ExecutorService threads;
    private final int mostRunning;
    private final Deque<Future<Done>> running = new ArrayDeque<>();
    private List<Row> rows = new ArrayList<>(MOST_ROWS);
    private int weight;

    EdgeBatches(RowReader reader, Target target, ExecutorService threads, int threadCount) {
        this.mostRunning = 4 * threadCount;
        this.reader = reader;
        this.target = target;
        this.threads = threads;
    }

    /** On two cores the second is busy compiling and sorting for the first seconds, and more threads only slow that down. */
    static boolean payOff(long fileSize, int threadCount) {
        return threadCount > 2 || (threadCount == 2 && fileSize > LARGE_FILE);
    }

    /** Always true, as a visitor of rows that wants them all. */
    boolean add(Row row) {
        rows.add(new Row(row));
        weight += row.weight();
        if (rows.size() == MOST_ROWS || weight >= MOST_WEIGHT) {
            start();
            if (running.size() > mostRunning) {
                settleOldest();
            }
        }
        return true;
    }

    void finish() {
        start();
        while (!running.isEmpty()) {
            settleOldest();
        }
    }

    private void start() {
        List<Row> full = rows;
        EdgeBatch batch = target.newBatch(full.size());
        running.add(threads.submit(() -> work(full, batch)));
        rows = new ArrayList<>(MOST_ROWS);
        weight = 0;
    }

    private Done work(List<Row> full, EdgeBatch batch) {
        RowReader fork = reader.fork();
        try (batch) {
            return new Done(full, batch, fork, fork.tryEdges(full, batch));
        }
    }

    private void settleOldest() {
        List<Done> settled = new ArrayList<>(List.of(LoadThreads.await(running.remove())));
        // A row that was left may add a vertex, which must not happen while a worker looks one up.
        while (!settled.get(0).left().isEmpty() && !running.isEmpty()) {
            settled.add(LoadThreads.await(running.remove()));
        }
        for (Done done : settled) {
            reader.join(done.reader());
            done.left().stream().forEach(position -> {
                done.batch().resumeAt(position);
                reader.load(done.rows().get(position), target);
            });
        }
    }
}
