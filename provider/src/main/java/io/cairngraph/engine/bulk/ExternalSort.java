package io.cairngraph.engine.bulk;

import io.cairngraph.codec.Bytes;
import io.cairngraph.codec.Keys;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.DoubleConsumer;

/**
 * Sorts any number of writes in bounded memory. Feeds fill buffers; workers sort the full ones into runs,
 * and at the end merge the runs, each worker a key range of its own. Keys must start with a byte below {@code ff}.
 */
final class ExternalSort implements AutoCloseable {
    /** Receives one key range, on a worker's thread. */
    interface RangeConsumer {
        /** The merge gives the range's writes, in order, to what it is passed. */
        void accept(Consumer<SortedWrites> merge);
    }

    private static final byte[] END = {-1};
    private static final int LARGEST_BUFFER = 32 << 20;
    private static final int MOST_BLOCKS_PER_RANGE = 4096;
    private static final int FEWEST_BLOCKS_PER_RANGE = 16;

    private final Keys keys;
    private final Scratch scratch;
    private final int threads;
    private final int bufferSize;
    private final int widestMerge;
    private final ExecutorService workers;
    private final Deque<Future<?>> sorting = new ArrayDeque<>();
    private List<SortedRun> runs = new ArrayList<>();
    private final List<Feed> feeds = new ArrayList<>();
    private volatile boolean closed;

    ExternalSort(Keys keys, Scratch scratch, long memory, int threads) {
        this.keys = keys;
        this.scratch = scratch;
        this.threads = threads;
        // Each worker may fill a feed, which is a buffer and a half, and sort a buffer, which needs half as much again.
        this.bufferSize = (int) Math.min(LARGEST_BUFFER, memory / (2L * threads + 1) * 2 / 3);
        this.widestMerge = (int) Math.max(2, Math.min(4096, memory / threads / SortedRun.BLOCK_SIZE));

        this.workers = LoadThreads.start(threads);
    }

    /**
     * Where one thread at a time puts writes. Of two writes to one key the later counts if both came through one feed's
     * {@link #buffer}.
     */
    final class Feed {
        private SortBuffer buffer = new SortBuffer(bufferSize);
        private EdgeBuffer edges = newEdgeBuffer();

        /** Valid until the next {@link #spillIfFull}. */
        SortBuffer buffer() {
            return buffer;
        }

        /** As {@link #buffer}, for edges that nothing writes again. */
        EdgeBuffer edges() {
            return edges;
        }

        void spillIfFull() {
            if (buffer.isFull()) {
                spillBuffer();
            }
            if (edges.isFull()) {
                spillEdges();
            }
        }

        private void spillBuffer() {
            spill(buffer::drainTo);
            buffer = new SortBuffer(bufferSize);
        }

        private void spillEdges() {
            spill(edges::drainTo);
            edges = newEdgeBuffer();
        }
    }

    private EdgeBuffer newEdgeBuffer() {
        return new EdgeBuffer(keys, bufferSize / 2);
    }

    synchronized Feed newFeed() {
        Feed feed = new Feed();
        feeds.add(feed);
        return feed;
    }

    /** Waits while the workers are behind, which bounds the memory. */
    private void spill(Consumer<SortedWrites> full) {
        Future<?> oldest;
        synchronized (this) {
            SortedRun run = new SortedRun(scratch);
            runs.add(run);
            sorting.add(workers.submit(() -> {
                try (SortedRun.Writer writer = run.new Writer()) {
                    full.accept(writer);
                }
            }));
            oldest = sorting.size() > threads ? sorting.remove() : null;
        }
        if (oldest != null) {
            LoadThreads.await(oldest);
        }
    }

    /** Ends the input, which no thread may still be giving, and returns when the consumer has taken every range. */
    void finish(RangeConsumer consumer, DoubleConsumer progress) {
        for (Feed feed : feeds) {
            feed.spillBuffer();
            feed.spillEdges();
        }
        while (!sorting.isEmpty()) {
            LoadThreads.await(sorting.remove());
        }
        while (runs.size() > widestMerge) {
            mergeNeighbours();
        }
        List<byte[]> bounds = bounds();
        List<Callable<Boolean>> ranges = new ArrayList<>();
        for (int i = 1; i < bounds.size(); i++) {
            byte[] from = bounds.get(i - 1);
            byte[] to = bounds.get(i);
            ranges.add(() -> {
                consumer.accept(out -> RunMerger.of(runs, from, to, out));
                return true;
            });
        }
        runAll(ranges, progress);
    }

    private void mergeNeighbours() {
        List<Callable<SortedRun>> merges = new ArrayList<>();
        for (int i = 0; i < runs.size(); i += widestMerge) {
            List<SortedRun> group = runs.subList(i, Math.min(runs.size(), i + widestMerge));
            merges.add(() -> {
                SortedRun merged = new SortedRun(scratch);
                try (SortedRun.Writer writer = merged.new Writer()) {
                    RunMerger.of(group, Bytes.EMPTY, END, writer);
                }
                return merged;
            });
        }
        runs = runAll(merges, fraction -> {});
    }

    /** Cuts the keys into ranges of about equal size, several for each worker so that none is left idle at the end. */
    private List<byte[]> bounds() {
        List<byte[]> samples = runs.stream()
                .flatMap(run -> run.blocks().stream())
                .map(SortedRun.Block::firstKey)
                .sorted(Arrays::compareUnsigned)
                .toList();
        int step = Math.max(FEWEST_BLOCKS_PER_RANGE, Math.min(MOST_BLOCKS_PER_RANGE, samples.size() / (8 * threads)));
        List<byte[]> bounds = new ArrayList<>(List.of(Bytes.EMPTY));
        for (int i = step; i < samples.size(); i += step) {
            bounds.add(samples.get(i));
        }
        bounds.add(END);
        return bounds;
    }

    private <R> List<R> runAll(List<Callable<R>> tasks, DoubleConsumer progress) {
        List<Future<R>> started = new ArrayList<>();
        for (Callable<R> task : tasks) {
            started.add(workers.submit(() -> {
                if (closed) {
                    throw new CancellationException();
                }
                return task.call();
            }));
        }
        List<R> results = new ArrayList<>();
        for (Future<R> task : started) {
            results.add(LoadThreads.await(task));
            progress.accept((double) results.size() / started.size());
        }
        return results;
    }

    /** Waits for the workers, since they may be writing through native handles that the caller is about to free. */
    @Override
    public void close() {
        closed = true;
        workers.shutdown();
        boolean interrupted = Thread.interrupted();
        while (!workers.isTerminated()) {
            try {
                workers.awaitTermination(1, TimeUnit.MINUTES);
            } catch (InterruptedException e) {
                interrupted = true;
            }
        }
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
    }
}
