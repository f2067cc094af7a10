package io.cairngraph.engine.tx;

import io.cairngraph.catalog.Label;
import io.cairngraph.catalog.Ordinals;
import io.cairngraph.codec.Bytes;
import io.cairngraph.codec.EdgeKey;
import io.cairngraph.codec.Keys;
import io.cairngraph.engine.cache.Adjacency;
import io.cairngraph.engine.cache.AdjacencyTable;
import io.cairngraph.engine.cache.Block;
import io.cairngraph.engine.cache.EdgeExtent;
import io.cairngraph.engine.tx.WriteBuffer.EdgeChange;
import io.cairngraph.store.KeyRange;
import io.cairngraph.store.Snapshot;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;
import org.apache.tinkerpop.gremlin.process.traversal.util.TraversalInterruptedException;
import org.jspecify.annotations.Nullable;

/**
 * Reads the edges of one vertex as runs of array positions, straight from the cache where it can. A
 * list that is not cached is read in growing pieces, so a caller that stops early reads little.
 *
 * <p>It gives the edges that were there when it was opened, holds nothing native, and goes on in the next transaction
 * after a commit. One cursor is opened again and again, by one thread.
 */
public final class EdgeCursor {
    private static final int FIRST_PIECE = 32;
    private static final int LARGEST_PIECE = 1 << 16;
    private static final int LARGEST_PIECE_BYTES = 1 << 20;

    /** So many misses, each at most so far past the one before, mean a scan, for which whole extents are read. */
    private static final int SWEEP = 8;

    /** The other ends of the present run, from {@link #from} up to {@link #to}. Never to be written. */
    public int[] targets = Adjacency.NO_TARGETS;
    /** At the same positions, if the cursor was made with rows. */
    public long[] ranks = Adjacency.NO_RANKS;

    public byte[][] rows = Adjacency.NO_ROWS;
    public int from;
    public int to;
    /** The columns that hold the present run, if any, and where in them its position 0 lies. */
    public @Nullable EdgeExtent columns;

    public int columnOffset;

    /** For {@link Transaction#edgeRow(EdgeKey, byte[], long)}. */
    public long readAt;
    /** How many keys this cursor has read from the store. */
    public long keysRead;

    private final Supplier<Transaction> transactions;
    private final boolean withRows;
    private int vertex;
    private int signedType;
    private @Nullable Piecewise unread;

    /** The buffer whose added edges are still to come, from a position on. */
    private @Nullable WriteBuffer adding;

    private int nextAdded;
    private @Nullable Unfiltered unfiltered;

    private @Nullable Hop hop;
    private int[] types = Adjacency.NO_TARGETS;
    private int nextType;
    private int changesAtOpen;
    private int lastMissed;
    private int streak;

    /** The present run, if it is a list that is cached on its own. */
    private @Nullable Adjacency single;

    /** A transaction in which the hop's types are the same at every vertex and nothing is hidden, and the first type's table. */
    private @Nullable Transaction plainIn;

    private @Nullable AdjacencyTable firstTable;

    public EdgeCursor(Supplier<Transaction> transactions, boolean withRows) {
        this.transactions = transactions;
        this.withRows = withRows;
    }

    /** Moves to the first run of a vertex's edges, which may be empty. */
    @SuppressWarnings("ReferenceEquality") // Skips stores, which cost more than comparisons.
    public void open(int owner, Hop along) {
        Transaction transaction = transactions.get();
        if (transaction == plainIn && along == hop && reopen(transaction, owner)) {
            return;
        }
        int[] candidates = along.candidates(transaction, owner);
        if (hop != along || types != candidates || transaction != plainIn) {
            hop = along;
            types = candidates;
            boolean isPlain = along.namesLabels()
                    && types.length > 0
                    && !transaction.isFiltered()
                    && transaction.lookahead == null;
            plainIn = isPlain ? transaction : null;
            firstTable = isPlain ? transaction.cache.adjacency(types[0], withRows) : null;
        }
        start(transaction, owner, 0);
        if (!openNextType(transaction)) {
            unread = null;
            unfiltered = null;
            adding = null;
            to = from;
        }
    }

    /** Opens a cached list of the last hop, sparing what holds for the whole transaction. False if there is more to do. */
    private boolean reopen(Transaction transaction, int owner) {
        Block<Adjacency> block =
                firstTable == null || unread != null || transaction.hasWrites() ? null : firstTable.blockOf(owner);
        vertex = owner;
        signedType = types[0];
        nextType = 1;
        return block != null && show(block, transaction.number);
    }

    /** As {@link #open(int, Hop)}, for one signed type. */
    public void open(int owner, int type) {
        Transaction transaction = transactions.get();
        start(transaction, owner, types.length);
        open(transaction, type, Long.MAX_VALUE);
    }

    /** Leaves out the transaction's own edges, and those from a rank on. For a cursor with rows. */
    void openStored(int owner, int type, long rankLimit) {
        Transaction transaction = transactions.get();
        start(transaction, owner, types.length);
        open(transaction, type, rankLimit);
    }

    private void start(Transaction transaction, int owner, int firstType) {
        WriteBuffer buffer = transaction.buffer();
        vertex = owner;
        nextType = firstType;
        changesAtOpen = buffer == null ? 0 : buffer.size();
    }

    private boolean openNextType(Transaction transaction) {
        while (nextType < types.length) {
            int type = types[nextType++];
            if (Objects.requireNonNull(hop).follows(type)) {
                open(transaction, type, Long.MAX_VALUE);
                return true;
            }
        }
        return false;
    }

    private void open(Transaction transaction, int type, long rankLimit) {
        signedType = type;
        unread = null;
        unfiltered = null;
        adding = null;
        WriteBuffer buffer = transaction.buffer();
        if (buffer == null && !transaction.filters(Math.abs(type)) && rankLimit == Long.MAX_VALUE) {

            openStored(transaction, transaction.cache.adjacency(type, withRows));
            return;
        }
        if (buffer != null
                && rankLimit == Long.MAX_VALUE
                && !buffer.added(vertex, type, 0, 1).isEmpty()) {
            adding = buffer;
            nextAdded = 0;
        }
        boolean needsRows = needsRows(transaction, type);
        openStored(transaction, transaction.cache.adjacency(type, needsRows));
        if (unread != null) {
            unread.rankLimit = Math.min(unread.rankLimit, rankLimit);
        }
        while (rankLimit != Long.MAX_VALUE && to > from && ranks[to - 1] >= rankLimit) {
            to--;
        }
        filter(transaction, needsRows);
    }

    private boolean needsRows(Transaction transaction, int type) {
        WriteBuffer buffer = transaction.buffer();
        return withRows
                || (buffer != null && buffer.edits(vertex, type))
                || (transaction.visibility != null && transaction.visibility.needsRows(Math.abs(type)));
    }

    /** Moves to the next run, which may be empty; false at the end. */
    public boolean advance() {
        noteReadWhole();
        if (unread != null || adding != null || unfiltered != null) {
            return advanceSlowly();
        }
        return nextType < types.length && openNextType(transactions.get());
    }

    private void noteReadWhole() {
        if (single != null) {
            single.noteReadWhole();
            single = null;
        }
    }

    /** For a caller that takes all of the present run: false if that is surely the last. */
    public boolean mayHaveMore() {
        noteReadWhole();
        return unread != null || adding != null || unfiltered != null || nextType < types.length;
    }

    /** Takes one edge, from the next run if need be, and returns its position; -1 at the end. */
    public int next() {
        while (from == to) {
            if (!advance()) {
                return -1;
            }
        }
        return from++;
    }

    /** How many edges a hop finds at a vertex. */
    public long count(int owner, Hop along) {
        open(owner, along);
        long count = (long) to - from;
        while (advance()) {
            count += to - from;
        }
        return count;
    }

    /**
     * The lists of one extent, end to end. Never to be written.
     *
     * @param columns of their values, for a cursor with rows
     * @param lacking a bit for each slot whose list has changed since, or was too long; null for none
     */
    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    public record Packed(
            Label label,
            int[] offsets,
            int[] targets,
            @Nullable EdgeExtent columns,
            long @Nullable [] lacking) {}

    /** The lists of a vertex's whole extent, if the cache holds them packed and nothing lies over them; otherwise null. */
    public @Nullable Packed packed(int owner, Hop along) {
        Transaction transaction = transactions.get();
        int[] all = along.types(transaction.catalog());
        if (all.length != 1
                || !along.follows(all[0])
                || transaction.buffer() != null
                || transaction.lookahead != null
                || transaction.filters(Math.abs(all[0]))) {
            return null;
        }
        Block<Adjacency> block = transaction.cache.adjacency(all[0], withRows).blockOf(owner);
        if (block == null || block.denseFrom > transaction.number) {
            return null;
        }
        long[] lacking = block.isAllDense(transaction.number) ? null : new long[Ordinals.EXTENT_SIZE / Long.SIZE];
        for (int slot = 0; slot < Ordinals.EXTENT_SIZE && lacking != null; slot++) {
            lacking[slot >> 6] |= block.isDense(slot, transaction.number) ? 0 : 1L << slot;
        }
        Label label = transaction.catalog().label(Math.abs(all[0]));
        if (block.dense instanceof EdgeExtent extent) {
            return new Packed(label, extent.offsets, extent.targets, extent, lacking);
        }
        return block.dense instanceof AdjacencyTable.SparseRows dense
                ? new Packed(label, dense.offsets, dense.targets, null, lacking)
                : null;
    }

    /** The type of the present run: positive if its edges start at the vertex. */
    public int signedType() {
        return signedType;
    }

    /** The edge at a position of the present run, for a cursor with rows. */
    public EdgeKey keyAt(int position) {
        return EdgeKey.seenFrom(vertex, signedType, ranks[position], targets[position]);
    }

    private void openStored(Transaction transaction, AdjacencyTable table) {
        showStored(transaction, table);
        noteReached(transaction);
    }

    private void noteReached(Transaction transaction) {
        if (transaction.lookahead != null) {
            transaction.lookahead.reached(targets, from, to);
        }
    }

    private void showStored(Transaction transaction, AdjacencyTable table) {
        readAt = transaction.number;
        Block<Adjacency> block = table.blockOf(vertex);
        if (block != null && show(block, transaction.number)) {
            return;
        }
        streak = vertex >= lastMissed && vertex - lastMissed <= SWEEP ? streak + 1 : 0;
        lastMissed = vertex;
        Block<Adjacency> whole = table.passing(vertex, transaction.number);
        boolean sweeps = streak > SWEEP && (block == null || block.denseFrom > transaction.number);
        if (whole == null && (sweeps || table.deservesDense(block, AdjacencyTable.DENSE_AFTER))) {
            table.loadExtent(transaction.snapshot, vertex >>> Ordinals.EXTENT_BITS);
            block = table.blockOf(vertex);
            if (block != null && show(block, transaction.number)) {
                return;
            }
            whole = table.passing(vertex, transaction.number);
        }
        if (whole != null
                && whole.dense != null
                && whole.dense.covers(vertex & Block.SLOT_MASK)
                && show(whole, transaction.number)) {
            return;
        }
        unread = new Piecewise(transaction, table);
        unread.read(transaction);
    }

    private boolean show(Block<Adjacency> block, long snapshot) {
        int slot = vertex & Block.SLOT_MASK;
        if (block.dense instanceof AdjacencyTable.SparseRows dense && block.isDense(slot, snapshot)) {
            targets = dense.targets;
            from = dense.offsets[slot];
            to = dense.offsets[slot + 1];
            return true;
        }
        if (block.dense instanceof EdgeExtent extent && block.isDense(slot, snapshot)) {
            Adjacency whole = extent.get(slot);
            show(whole.targets, whole.ranks, whole.rows, 0, whole.size);
            columns = extent;
            columnOffset = extent.offsets[slot];
            return true;
        }
        Adjacency list = block.at(slot, snapshot);
        if (list != null) {
            show(list.targets, list.ranks, list.rows, 0, list.size);
            single = list;
        }
        return list != null;
    }

    private void show(int[] newTargets, long[] newRanks, byte[][] newRows, int start, int end) {
        targets = newTargets;
        ranks = newRanks;
        rows = newRows;
        columns = null;
        from = start;
        to = end;
    }

    private boolean advanceSlowly() {
        Transaction transaction = transactions.get();
        if (unfiltered != null) {
            filterPiece(transaction, unfiltered);
            return true;
        }
        Piecewise rest = unread;
        if (rest != null) {
            if (Thread.interrupted()) {
                throw new TraversalInterruptedException();
            }
            rest.read(transaction);
            noteReached(transaction);
            filter(transaction, rest.table.withRows);
            return true;
        }
        Adjacency.Builder kept = new Adjacency.Builder(true);
        // In growing pieces, like the stored ones.
        int wanted = FIRST_PIECE + nextAdded;
        List<EdgeChange> added = Objects.requireNonNull(adding).added(vertex, signedType, nextAdded, wanted);
        nextAdded += added.size();
        if (added.size() < wanted || added.get(wanted - 1).position >= changesAtOpen) {
            adding = null;
        }
        for (EdgeChange edge : added) {
            byte[] row = edge.position < changesAtOpen ? transaction.edgeRow(edge.key) : null;
            if (row != null) {
                kept.add(signedType > 0 ? edge.key.target() : edge.key.source(), edge.key.rank(), row);
            }
        }
        readAt = Transaction.UNCOMMITTED;
        show(kept.targets, kept.ranks, kept.rows, 0, kept.size);
        return true;
    }

    /** Lays the transaction's own changes, and what it may not see, over a run from the snapshot. */
    private void filter(Transaction transaction, boolean hasRows) {
        WriteBuffer buffer = transaction.buffer();
        if (!transaction.filters(Math.abs(signedType))
                && (buffer == null || !(buffer.dropsVertices() || (hasRows && buffer.edits(vertex, signedType))))) {
            return;
        }
        filterPiece(transaction, new Unfiltered(hasRows));
    }

    /** A run without rows is done at once, since a later transaction could not tell which edges it means. */
    private void filterPiece(Transaction transaction, Unfiltered run) {
        Adjacency.Builder kept = new Adjacency.Builder(run.hasRows);
        int end = run.hasRows ? (int) Math.min(run.end, (long) run.next + run.piece) : run.end;
        for (int i = run.next; i < end; i++) {
            // Without rows the list has no edits, so any rank will do.
            long rank = run.hasRows ? run.allRanks[i] : 0;
            byte[] row = transaction.edgeRow(
                    EdgeKey.seenFrom(vertex, signedType, rank, run.allTargets[i]),
                    run.hasRows ? run.allRows[i] : Bytes.EMPTY,
                    run.number);
            if (row != null) {
                kept.addStored(run.allTargets[i], rank, row);
            }
        }
        run.next = end;
        run.piece = Math.min(LARGEST_PIECE, run.piece * 8);
        unfiltered = end < run.end ? run : null;
        readAt = transaction.hasWrites() ? Transaction.UNCOMMITTED : transaction.number;
        show(kept.targets, kept.ranks, kept.rows, 0, kept.size);
    }

    /** What is left to filter of the run that the cursor showed when this was made. */
    private final class Unfiltered {
        final boolean hasRows;
        final int[] allTargets = targets;
        final long[] allRanks = ranks;
        final byte[][] allRows = rows;
        final long number = readAt;
        final int end = to;
        int next = from;
        int piece = FIRST_PIECE;

        Unfiltered(boolean hasRows) {
            this.hasRows = hasRows;
        }
    }

    /** The rank from which on edges are newer than a read that starts now, or are the transaction's own. */
    static long rankLimit(Transaction transaction) {
        WriteBuffer buffer = transaction.buffer();
        return Math.min(transaction.catalog().sequence().mark(), buffer == null ? Long.MAX_VALUE : buffer.firstRank());
    }

    /** A list on its way from the store. If one snapshot reads it to the end, the cache gets it. */
    private final class Piecewise implements Snapshot.Visitor {
        AdjacencyTable table;
        /** Applies only in a later snapshot than the first. */
        long rankLimit;

        private final long firstSnapshot;
        private KeyRange range;
        private Adjacency.Builder list;
        private boolean cacheable = true;
        private long limit = Long.MAX_VALUE;
        private int piece = FIRST_PIECE;
        private int end;
        private long heaviest;

        Piecewise(Transaction transaction, AdjacencyTable table) {
            this.table = table;
            this.rankLimit = rankLimit(transaction);
            this.firstSnapshot = transaction.number;
            this.range = KeyRange.withPrefix(table.keys.edgePrefix(vertex, signedType));
            this.list = new Adjacency.Builder(table.withRows);
        }

        void read(Transaction transaction) {
            if (transaction.number != firstSnapshot) {
                cacheable = false;
                limit = rankLimit;
            }
            // Edits or a TTL may have come since the list was opened, and cannot be laid over one without rows.
            if (!table.withRows && needsRows(transaction, signedType)) {
                table = transaction.cache.adjacency(signedType, true);
                cacheable = false;
            }
            if (!cacheable || list.weight() > transaction.cache.memory.largestEntry()) {
                cacheable = false;
                list = new Adjacency.Builder(table.withRows);
            }
            int start = list.size;
            end = start + piece;
            heaviest = list.weight() + LARGEST_PIECE_BYTES;
            piece = Math.min(LARGEST_PIECE, piece * 8);
            if (transaction.snapshot.scan(range, this) || list.size < end) {
                unread = null;
                if (cacheable) {
                    transaction.cache.install(table, vertex, list.build(), firstSnapshot);
                }
            }
            keysRead += list.size - start;
            readAt = transaction.number;
            show(list.targets, list.ranks, list.rows, start, list.size);
        }

        @Override
        public boolean visit(Snapshot.Entry entry) {
            byte[] key = entry.key();
            if (Keys.rank(key) >= limit) {
                return false;
            }
            list.addStored(Keys.otherVertex(key), Keys.rank(key), list.withRows ? entry.value() : Bytes.EMPTY);
            if (list.size < end && list.weight() < heaviest) {
                return true;
            }
            end = list.size;
            range = range.after(entry.copyKey());
            return false;
        }
    }
}
