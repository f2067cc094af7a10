package io.cairngraph.loader.table;

import io.cairngraph.concurrent.Workers;
import io.cairngraph.engine.bulk.EdgeBatch;
import io.cairngraph.loader.input.Target;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Deque;
import java.util.List;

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
    private final Workers workers;
    private final int mostRunning;
    private final Deque<Workers.Fork<Done>> running = new ArrayDeque<>();
    private List<Row> rows = new ArrayList<>(MOST_ROWS);
    private int weight;

    EdgeBatches(RowReader reader, Target target, Workers workers) {
        this.mostRunning = 4 * workers.count();
        this.reader = reader;
        this.target = target;
        this.workers = workers;
    }

    /** On two cores the second is busy compiling and sorting for the first seconds, and more threads only slow that down. */
    static boolean payOff(long fileSize, int threadCount) {
        return threadCount > 2 || (threadCount == 2 && fileSize > LARGE_FILE);
    }

    void add(Row row) {
        rows.add(row.copy());
        weight += row.weight();
        if (rows.size() == MOST_ROWS || weight >= MOST_WEIGHT) {
            start();
            if (running.size() > mostRunning) {
                settleOldest();
            }
        }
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
        running.add(workers.fork(() -> work(full, batch)));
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
        List<Done> settled = new ArrayList<>(List.of(running.remove().join()));
        // A row that was left may add a vertex, which must not happen while a worker looks one up.
        while (!settled.get(0).left().isEmpty() && !running.isEmpty()) {
            settled.add(running.remove().join());
        }
        for (Done done : settled) {
            reader.join(done.reader());
            done.left().stream().forEach(position -> {
                done.batch().resumeAt(position);
                reader.load(done.rows().get(position), null, target);
            });
        }
    }
}
