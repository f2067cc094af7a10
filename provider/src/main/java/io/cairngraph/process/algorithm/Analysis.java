package io.cairngraph.process.algorithm;

import io.cairngraph.QueryTooLargeException;
import io.cairngraph.catalog.ElementKind;
import io.cairngraph.catalog.Label;
import io.cairngraph.catalog.Ordinals;
import io.cairngraph.codec.Counters;
import io.cairngraph.concurrent.Workers;
import io.cairngraph.engine.cache.Memory;
import io.cairngraph.engine.job.Job;
import io.cairngraph.engine.tx.Transaction;
import io.cairngraph.process.algorithm.kernel.Rows;
import io.cairngraph.process.algorithm.kernel.Topology;
import io.cairngraph.structure.BaseGraph;
import io.cairngraph.structure.Internals;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.OptionalLong;
import java.util.function.IntFunction;
import java.util.function.IntUnaryOperator;
import org.apache.tinkerpop.gremlin.structure.Direction;
import org.jspecify.annotations.Nullable;

/** One run over one snapshot: its threads, its job, and the memory that it holds until it is closed. */
public final class Analysis implements AutoCloseable {
    /** What a kernel takes besides the topology, in bytes. */
    public record Needs(long perVertex, long perVertexAndWorker, long perEdge) {}

    private static final int VERTICES_TO_COUNT = 8 * Ordinals.EXTENT_SIZE;
    private static final int SMALLEST_RESERVATION = 1 << 18;

    private final BaseGraph view;
    private final Transaction transaction;
    private final Workers workers;
    private final List<Memory.Reservation> reservations = new ArrayList<>();
    private final Runnable onAdmitted;
    private long reserved;
    private long unreserved;
    private String stage = "starting";
    private KeptTopologies.@Nullable Copy kept;

    /**
     * To be made by the thread that drives the run.
     *
     * @param view a graph in one transaction, which any thread may read
     * @param onAdmitted hears when the topology and the kernel are sure to fit
     */
    public Analysis(BaseGraph view, Job job, int threads, Runnable onAdmitted) {
        this.view = view;
        this.transaction = Internals.of(view).current();
        this.onAdmitted = onAdmitted;
        this.workers = new Workers(threads, new Workers.Observer() {
            @Override
            public void check() {
                job.checkStopping();
            }

            @Override
            public synchronized void progress(long done, long total) {
                job.stage(stage, total);
                job.advance(done);
            }
        });
    }

    public BaseGraph view() {
        return view;
    }

    public Transaction transaction() {
        return transaction;
    }

    public Workers workers() {
        return workers;
    }

    /** Names the part of the work that the workers' progress measures from now on. */
    public void stage(String name) {
        stage = name;
        workers.progress(0, 0);
    }

    public VertexSet vertices(Selection selection) {
        List<Label> labels = selection.labels(transaction.catalog(), ElementKind.VERTEX);
        VertexSet candidates = selection.members();
        if (candidates == null) {
            labels.forEach(label -> transaction.access().beforeScan(label, List.of()));
            kept = KeptTopologies.find(view, selection);
            if (kept != null) {
                return kept.vertices;
            }
            stage("reading vertices");
            candidates = VertexSet.scan(workers, transaction, labels);
        }
        boolean done = selection.vertexFilters().isEmpty()
                && (selection.members() == null || selection.vertexLabels().isEmpty());
        return done ? candidates : candidates.where(workers, () -> selection.vertexTest(view));
    }

    /**
     * Reads the edges, after making sure that they and the kernel fit.
     *
     * @param vertices what {@link #vertices} gave for this selection
     */
    @SuppressWarnings("ReferenceEquality") // The very set that the copy is numbered by.
    public Topology topology(Selection selection, VertexSet vertices, Needs needs) {
        KeptTopologies.Copy copy = kept;
        Topology topology;
        if (copy != null && copy.vertices == vertices) {
            // Counted here too, because the kept copy may be let go while this run still reads it.
            reserve(bytes(selection, vertices, copy.topology.edges(), needs, false));
            onAdmitted.run();
            topology = copy.topology;
        } else {
            admit(selection, vertices, needs);
            onAdmitted.run();
            stage("reading edges");
            topology = new Topology(workers, readRows(selection, vertices));
            kept = KeptTopologies.keep(view, selection, vertices, topology);
        }
        stage("computing");
        return topology;
    }

    /** The ids of the vertices of the last {@link #topology}. */
    public VertexIds ids(VertexSet vertices, VertexIds.Order order) {
        KeptTopologies.Copy copy = kept;
        VertexIds ids = copy == null ? null : copy.ids(order);
        if (ids == null) {
            ids = VertexIds.read(this, vertices, order);
            if (copy != null) {
                copy.keep(order, ids);
            }
        }
        return ids;
    }

    /** The counters give a bound at once. Where it may be far too high, and that matters, the edges are counted. */
    private void admit(Selection selection, VertexSet vertices, Needs needs) {
        long edges = 0;
        boolean exact = selection.takesAllVertices() && selection.edgeFilters().isEmpty();
        for (Label label : selection.labels(transaction.catalog(), ElementKind.EDGE)) {
            OptionalLong count = transaction.count(label);
            exact &= count.isPresent();
            edges += count.orElseGet(() -> transaction.stored(Counters.elements(label.id())));
        }
        if (!exact) {
            boolean bounded = selection.takesAllVertices() && !transaction.hasWrites() && edges <= Topology.MAX_EDGES;
            if (bounded && tryToReserve(bytes(selection, vertices, edges, needs, true))) {
                return;
            }
            edges = countEdges(selection, vertices);
        }
        if (edges > Topology.MAX_EDGES) {
            throw new IllegalStateException("An algorithm can run on " + Topology.MAX_EDGES + " edges at most, and "
                    + edges + " are selected.");
        }
        reserve(bytes(selection, vertices, edges, needs, true));
    }

    private long bytes(Selection selection, VertexSet vertices, long edges, Needs needs, boolean build) {
        long size = vertices.size();
        boolean weighted = selection.weight() != null;
        long kernel =
                size * (needs.perVertex() + needs.perVertexAndWorker() * workers.count()) + edges * needs.perEdge();
        return vertices.bytes()
                + Topology.bytes(size, edges, weighted)
                + Math.max(kernel, build ? Topology.bytesToBuild(size, edges, weighted) : 0);
    }

    private long countEdges(Selection selection, VertexSet vertices) {
        stage("counting edges");
        IntFunction<EdgeReader> readers = workers.each(() -> new EdgeReader(view, selection, Direction.OUT));
        return (long) workers.sum(vertices.size(), VERTICES_TO_COUNT, (worker, from, to) -> {
            long[] count = {0};
            read(readers.apply(worker), vertices, from, to, (other, weight) -> count[0]++, () -> {});
            return count[0];
        });
    }

    private Rows readRows(Selection selection, VertexSet vertices) {
        IntFunction<EdgeReader> readers = workers.each(() -> new EdgeReader(view, selection, Direction.OUT));
        boolean weighted = selection.weight() != null;
        return Rows.collect(workers, vertices.size(), weighted, (worker, from, to, rows) -> {
            EdgeReader.Sink sink = weighted ? rows::add : (other, weight) -> rows.add(other);
            read(readers.apply(worker), vertices, from, to, sink, rows::endRow);
        });
    }

    private static void read(
            EdgeReader reader, VertexSet vertices, int from, int to, EdgeReader.Sink sink, Runnable afterVertex) {
        IntUnaryOperator numbers = vertices::indexOf;
        int extent = -1;
        for (int index = from; index < to; index++) {
            int ordinal = vertices.ordinal(index);
            if (ordinal >>> Ordinals.EXTENT_BITS != extent) {
                extent = ordinal >>> Ordinals.EXTENT_BITS;
                int ahead = index + Ordinals.EXTENT_SIZE / 8;
                if (ahead < vertices.size() && vertices.ordinal(ahead) >>> Ordinals.EXTENT_BITS == extent) {
                    reader.preload(extent);
                }
            }
            reader.read(ordinal, numbers, sink);
            afterVertex.run();
        }
    }

    /** Takes so much more of the budget until the run ends, or refuses the run with the size that it needs. */
    public synchronized void reserve(long bytes) {
        if (tryToReserve(bytes)) {
            return;
        }
        long needed = reserved + bytes;
        long limit = Internals.of(view).engine().memory().reservable();
        if (needed > limit) {
            throw new QueryTooLargeException(
                    limit,
                    "an algorithm. The run needs " + megabytes(needed) + " of memory. Raise cairn.memory and the"
                            + " heap, or select fewer vertices or edges.");
        }
        throw new IllegalStateException("The run needs " + megabytes(needed) + " of memory, and other work holds too"
                + " much of the " + megabytes(limit) + " that the budget leaves algorithms. Run it again later.");
    }

    /** As {@link #reserve}, for many small amounts. Only for the thread that drives the run. */
    void reserveGradually(long bytes) {
        unreserved += bytes;
        if (unreserved >= SMALLEST_RESERVATION) {
            reserve(unreserved);
            unreserved = 0;
        }
    }

    private synchronized boolean tryToReserve(long bytes) {
        Memory memory = Internals.of(view).engine().memory();
        Memory.Reservation reservation = memory.reserve(bytes);
        if (reservation == null && bytes <= memory.reservable()) {
            KeptTopologies.release(memory);
            reservation = memory.reserve(bytes);
        }
        if (reservation != null) {
            reservations.add(reservation);
            reserved += bytes;
        }
        return reservation != null;
    }

    private static String megabytes(long bytes) {
        return String.format(Locale.ROOT, "%,.1f MiB", bytes / 1024.0 / 1024);
    }

    /** Leaves the view open. */
    @Override
    public synchronized void close() {
        reservations.forEach(Memory.Reservation::close);
    }
}
