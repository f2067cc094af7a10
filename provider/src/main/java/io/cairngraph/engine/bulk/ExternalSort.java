package io.cairngraph.engine.bulk;

import io.cairngraph.codec.Bytes;
import io.cairngraph.codec.Keys;
import io.cairngraph.concurrent.Workers;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.DoubleConsumer;
import java.util.function.Supplier;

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
    private static final int SAMPLES_PER_RANGE = 64;

    private final Keys keys;
    private final Scratch scratch;
    private final int threads;
    private final int bufferSize;
    private final int widestMerge;
    private final Workers workers;
    private final Deque<Workers.Fork<?>> sorting = new ArrayDeque<>();
    private List<SortedRun> runs = new ArrayList<>();
    private final List<Feed> feeds = new ArrayList<>();

    ExternalSort(Keys keys, Scratch scratch, long memory, int threads) {
        this.keys = keys;
        this.scratch = scratch;
        this.threads = threads;
        // Each worker may fill a feed, which is a buffer and a half, and sort a buffer, which needs half as much again.
        this.bufferSize = (int) Math.min(LARGEST_BUFFER, memory / (2L * threads + 1) * 2 / 3);
        this.widestMerge = (int) Math.max(2, Math.min(4096, memory / threads / SortedRun.BLOCK_SIZE));

        this.workers = new Workers(threads, () -> {});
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

        /** As {@link #buffer}, for new edges. One may be written again only after a {@link #spillEdges}. */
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

        void spillEdges() {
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
        Workers.Fork<?> oldest;
        synchronized (this) {
            SortedRun run = new SortedRun(scratch);
            runs.add(run);
            sorting.add(workers.fork(() -> run.fill(full)));
            oldest = sorting.size() > threads ? sorting.remove() : null;
        }
        if (oldest != null) {
            oldest.join();
        }
    }

    /** Ends the input, which no thread may still be giving, and returns when the consumer has taken every range. */
    void finish(RangeConsumer consumer, DoubleConsumer progress) {
        for (Feed feed : feeds) {
            feed.spillBuffer();
            feed.spillEdges();
        }
        while (!sorting.isEmpty()) {
            sorting.remove().join();
        }
        while (runs.size() > widestMerge) {
            mergeNeighbours();
        }
        List<byte[]> bounds = bounds();
        List<Supplier<Boolean>> ranges = new ArrayList<>();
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
        List<Supplier<SortedRun>> merges = new ArrayList<>();
        for (int i = 0; i < runs.size(); i += widestMerge) {
            List<SortedRun> group = runs.subList(i, Math.min(runs.size(), i + widestMerge));
            merges.add(() -> new SortedRun(scratch).fill(writer -> RunMerger.of(group, Bytes.EMPTY, END, writer)));
        }
        runs = runAll(merges, fraction -> {});
    }

    /** Cuts the keys into ranges of about equal size, several for each worker so that none is left idle at the end. */
    private List<byte[]> bounds() {
        long blocks = runs.stream().mapToLong(SortedRun::blocks).sum();
        long perRange = Math.max(FEWEST_BLOCKS_PER_RANGE, Math.min(MOST_BLOCKS_PER_RANGE, blocks / (8L * threads)));
        int stride = (int) Math.max(1, perRange / SAMPLES_PER_RANGE);
        List<byte[]> samples = new ArrayList<>();
        for (int number = 0; number < runs.size(); number++) {
            SortedRun run = runs.get(number);
            // Runs are often alike, so each is sampled at other places.
            for (int block = Math.floorMod((number * 0x9e3779b97f4a7c15L) >>> 32, stride);
                    block < run.blocks();
                    block += stride) {
                samples.add(run.firstKey(block));
            }
        }
        samples.sort(Arrays::compareUnsigned);
        int step = (int) (perRange / stride);
        List<byte[]> bounds = new ArrayList<>(List.of(Bytes.EMPTY));
        for (int i = step; i < samples.size(); i += step) {
            bounds.add(samples.get(i));
        }
        bounds.add(END);
        return bounds;
    }

    private <R> List<R> runAll(List<Supplier<R>> tasks, DoubleConsumer progress) {
        List<Workers.Fork<R>> started = tasks.stream().map(workers::fork).toList();
        List<R> results = new ArrayList<>();
        for (Workers.Fork<R> task : started) {
            results.add(task.join());
            progress.accept((double) results.size() / started.size());
        }
        return results;
    }

    /** Waits for the workers, since they may be writing through native handles that the caller is about to free. */
    @Override
    public void close() {
        workers.close();
    }
}
