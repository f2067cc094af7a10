package io.cairngraph.engine.tx;

import io.cairngraph.ConflictException;
import io.cairngraph.JobStatus;
import io.cairngraph.TransactionTooLargeException;
import io.cairngraph.catalog.Catalog;
import io.cairngraph.catalog.ElementKind;
import io.cairngraph.catalog.Label;
import io.cairngraph.catalog.Ordinals;
import io.cairngraph.catalog.Ordinals.Range;
import io.cairngraph.codec.Bytes;
import io.cairngraph.codec.Counters;
import io.cairngraph.codec.EdgeKey;
import io.cairngraph.codec.Fields;
import io.cairngraph.codec.Keys;
import io.cairngraph.engine.job.Job;
import io.cairngraph.engine.record.StoredElement;
import io.cairngraph.engine.record.VertexRecord;
import io.cairngraph.store.GuardViolation;
import io.cairngraph.store.KeyRange;
import io.cairngraph.store.Snapshot;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Takes a job through the stored elements of one label, past the cache, in batches that each read the newest state. A
 * batch that loses a race is read again, smaller. So the walk waits for no transaction, and holds no snapshot for long.
 */
public final class LabelScan {
    public static final int BATCH = 20_000;

    /** The work of one commit. */
    public interface Batch {
        /** Returns roughly how many elements' worth of work it added. */
        int add(StoredElement element);

        /** Returns how many elements it dealt with. */
        long commit() throws GuardViolation;
    }

    public interface Batches {
        /** The transaction is unfiltered. A batch is contended if even its first element alone has lost a race. */
        Batch open(Transaction transaction, boolean contended);
    }

    /** The next element to read. */
    private record Position(int partition, int vertex, long rank) {
        static final Position START = new Position(1, 0, 0);
    }

    private final EngineCore engine;
    private final Keys keys;
    private final Label label;
    private final List<Range> ranges;
    private final long mark;

    /** Over at least the elements that the label has now. */
    public LabelScan(EngineCore engine, Label label) {
        this(
                engine,
                label,
                engine.catalog().ordinals().ranges(label),
                engine.catalog().ordinals().mark());
    }

    /** The ranges bound a label's vertices, as they were at one of {@link Ordinals#mark}; they mean nothing to its edges. */
    public LabelScan(EngineCore engine, Label label, List<Range> ranges, long mark) {
        this.engine = engine;
        this.keys = engine.catalog().keys();
        this.label = label;
        this.ranges =
                ranges.stream().sorted(Comparator.comparingInt(Range::from)).toList();
        this.mark = mark;
    }

    /**
     * Goes on from where the job last saved a walk of this stage, and returns the sum of what the batches gave.
     *
     * @param identity tells this walk from any other of the job
     */
    public long run(Job job, String stage, Object identity, Batches batches) {
        try (Snapshot snapshot = engine.snapshot()) {
            Fields saved = new Fields(job.saved());
            boolean resumes = identity.equals(job.saved().get("walk"));
            long total = engine.count(snapshot, Counters.elements(label.id()));
            job.stage(stage, resumes ? saved.get("total", Long.class) : total);
            job.advance(resumes ? saved.get("read", Long.class) : 0);
            if (!resumes) {
                job.save(progress(job, identity, Position.START, 0));
            }
        }
        return run(job, identity, batches);
    }

    private long run(Job job, Object identity, Batches batches) {
        Fields saved = new Fields(job.saved());
        Position position = new Position(
                saved.get("partition", Integer.class),
                saved.get("vertex", Integer.class),
                saved.get("rank", Long.class));
        long sum = saved.get("sum", Long.class);
        int size = BATCH;
        boolean contended = false;
        while (position != null) {
            job.checkStopping();
            try (Transaction transaction = engine.beginUnfiltered()) {
                Batch batch = batches.open(transaction, contended);
                int[] room = {size};
                int[] read = {0};
                Position next = read(transaction.snapshot, position, element -> {
                    read[0]++;
                    room[0] -= batch.add(element);
                    return room[0] > 0;
                });
                sum += batch.commit();
                job.advance(read[0]);
                position = next;
                if (next != null) {
                    job.save(progress(job, identity, next, sum));
                }
                size = Math.min(BATCH, size * 2);
                contended = false;
            } catch (GuardViolation | ConflictException raced) {
                contended = size == 1;
                size = Math.max(1, size / 4);
            } catch (TransactionTooLargeException e) {
                if (contended) {
                    throw e;
                }
                contended = size == 1;
                size = Math.max(1, size / 4);
            }
        }
        return sum;
    }

    private static Map<String, Object> progress(Job job, Object identity, Position next, long sum) {
        JobStatus status = job.status();
        return Map.of(
                "walk", identity,
                "partition", next.partition(),
                "vertex", next.vertex(),
                "rank", next.rank(),
                "sum", sum,
                "read", status.done(),
                "total", status.total());
    }

    /** Reads the whole label on one snapshot. */
    public void readAll(Snapshot snapshot, Consumer<StoredElement> action) {
        read(snapshot, Position.START, element -> {
            action.accept(element);
            return true;
        });
    }

    /** Until the visitor returns false. Null at the end. */
    private @Nullable Position read(Snapshot snapshot, Position from, Predicate<StoredElement> visitor) {
        for (int partition = from.partition(); partition <= keys.partitions(); partition++) {
            Position start = partition == from.partition() ? from : new Position(partition, 0, 0);
            Position next = label.kind() == ElementKind.VERTEX
                    ? readVertices(snapshot, start, visitor)
                    : readEdges(snapshot, start, visitor);
            if (next != null) {
                return next;
            }
        }
        return null;
    }

    private @Nullable Position readVertices(Snapshot snapshot, Position from, Predicate<StoredElement> visitor) {
        int[] last = {0};
        for (Range range : ranges) {
            KeyRange rows = new KeyRange(
                    Keys.vertexPrefix(from.partition(), Keys.TAG, Math.max(range.from(), from.vertex())),
                    Keys.vertexPrefix(from.partition(), Keys.TAG, range.to()));
            boolean finished = snapshot.scan(rows, entry -> {
                last[0] = Keys.vertex(entry.key());
                return engine.catalog().ordinals().isNewerThan(mark, last[0])
                        || visitor.test(new StoredElement.OfVertex(
                                VertexRecord.read(snapshot, keys, last[0], label, entry.value())));
            });
            if (!finished) {
                return new Position(from.partition(), last[0] + 1, 0);
            }
        }
        return null;
    }

    private @Nullable Position readEdges(Snapshot snapshot, Position from, Predicate<StoredElement> visitor) {
        EdgeKey[] last = {new EdgeKey(0, 0, 0, 0)};
        KeyRange sources = new KeyRange(
                Keys.edgeSource(from.partition(), label.id(), from.vertex()),
                Keys.edgeSource(from.partition(), label.id(), Long.MAX_VALUE));
        boolean finished = snapshot.scan(sources, marker -> {
            int source = Keys.vertexOfEdgeSource(marker.key());
            KeyRange edges = new KeyRange(
                    keys.edge(source, label.id(), source == from.vertex() ? from.rank() : 0, 0),
                    Bytes.after(keys.edgePrefix(source, label.id())));
            return snapshot.scan(edges, entry -> {
                last[0] = Keys.edgeOf(entry.key());
                return visitor.test(new StoredElement.OfEdge(label, last[0], entry.value()));
            });
        });
        return finished ? null : new Position(from.partition(), last[0].source(), last[0].rank() + 1);
    }

    /** The stored edges of a vertex, of any label and direction, a loop twice; null if there are more than a limit. */
    public static @Nullable List<StoredElement.OfEdge> edgesOf(Transaction transaction, int vertex, int limit) {
        List<StoredElement.OfEdge> edges = new ArrayList<>();
        long[] bytes = {0};
        boolean finished = transaction.snapshot.scan(
                KeyRange.withPrefix(transaction.catalog().keys().vertexPrefix(Keys.EDGE, vertex)), entry -> {
                    StoredElement.OfEdge edge = edgeAt(transaction.catalog(), entry);
                    edges.add(edge);
                    // Large rows count for several edges.
                    bytes[0] += Math.max(256, edge.row().length);
                    return bytes[0] <= 256L * limit;
                });
        return finished ? edges : null;
    }

    public static StoredElement.OfEdge edgeAt(Catalog catalog, Snapshot.Entry copy) {
        EdgeKey edge = Keys.edgeOf(copy.key());
        return new StoredElement.OfEdge(catalog.label(edge.type()), edge, copy.value());
    }
}
