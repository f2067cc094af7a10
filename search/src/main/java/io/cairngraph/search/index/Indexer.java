package io.cairngraph.search.index;

import io.cairngraph.ConstraintException;
import io.cairngraph.catalog.ElementKind;
import io.cairngraph.catalog.IndexDefinition;
import io.cairngraph.codec.Counters;
import io.cairngraph.codec.EdgeKey;
import io.cairngraph.engine.cache.Memory;
import io.cairngraph.engine.record.Locator;
import io.cairngraph.engine.search.SearchFolder;
import io.cairngraph.engine.search.SearchIndexes;
import io.cairngraph.engine.search.SearchMarks;
import io.cairngraph.engine.tx.EngineCore;
import io.cairngraph.engine.tx.Transaction;
import io.cairngraph.store.GuardViolation;
import io.cairngraph.store.Store;
import java.io.Closeable;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Consumer;
import org.apache.lucene.index.DirectoryReader;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Brings one index's files up to the newest commit. For one thread, though any may ask how far it has come. */
final class Indexer implements Closeable {
    private static final Logger LOG = LoggerFactory.getLogger(Indexer.class);
    private static final long SAVE_NANOS = TimeUnit.SECONDS.toNanos(30);

    /** Bounds what must be indexed again after a kill. */
    private static final int MOST_UNSAVED = 20_000;

    private static final long BYTES_PER_DOCUMENT = 2048;
    private static final long LEAST_BUFFER = 1 << 20;
    private static final long LARGEST_BUFFER = 512 << 20;

    final Lock saving = new ReentrantLock();
    final AtomicLong progress = new AtomicLong();

    private final EngineCore engine;
    private final IndexDefinition index;
    private final Layout layout;
    private final SearchFolder folder;
    private final History history;
    private final Runnable checkStopping;
    private volatile boolean rebuilding;
    private @Nullable IndexFiles files;
    private Store.@Nullable Lease marksLease;

    /** The commit that the open files hold, or -1. */
    private long number = -1;

    private long unsaved;
    private long savedAt = System.nanoTime();
    /** On a cluster, when the marks are to be deleted. */
    private OptionalLong trimAt = OptionalLong.empty();

    Indexer(
            EngineCore engine,
            IndexDefinition index,
            Layout layout,
            SearchFolder folder,
            History history,
            Runnable checkStopping) {
        this.engine = engine;
        this.index = index;
        this.layout = layout;
        this.folder = folder;
        this.history = history;
        this.checkStopping = checkStopping;
    }

    boolean isRebuilding() {
        return rebuilding;
    }

    boolean hasUnsaved() {
        return unsaved > 0;
    }

    boolean isDueToSave() {
        return unsaved > MOST_UNSAVED || (unsaved > 0 && System.nanoTime() - savedAt > SAVE_NANOS);
    }

    boolean isDueToTrim() {
        return trimAt.isPresent() && System.nanoTime() - trimAt.getAsLong() >= 0;
    }

    /** Whether other processes list tokens, which these files must take on. */
    boolean adoptsTokens() {
        return engine.store().isStandby() || folder.othersGrace().isPresent();
    }

    /** Hands over the new generation, then saves it if asked to or if that is due. After a failure, close it first. */
    void catchUp(boolean save, Consumer<Generation> publish) throws IOException {
        IndexFiles open = files != null ? files : open();
        boolean emptied = false;
        while (true) {
            checkStopping.run();
            try (Transaction transaction = engine.beginUnfiltered()) {
                if (emptied) {
                    fill(open, transaction);
                } else if (!update(open, transaction)) {
                    rebuilding = true;
                    emptied = unlessRaced(() -> open.startOver(transaction));
                    continue;
                }
                number = transaction.number();
                if (adoptsTokens() && open.adoptToken(transaction)) {
                    // On a cluster that is rare, and until the files are saved a kill would cost them all.
                    unsaved += folder.othersGrace().isPresent() ? MOST_UNSAVED + 1 : 1;
                    trimAt = OptionalLong.empty();
                }
                // A reader flushes the buffer. Segments that have not changed share their files with the last one.
                publish.accept(new Generation(DirectoryReader.open(open.writer()), number));
                rebuilding = false;
                if (marksLease != null && history.between(number, Long.MAX_VALUE) != null) {
                    releaseMarks();
                }
                if (isDueToTrim() && !save) {
                    trim(open, transaction);
                } else if (((save && hasUnsaved()) || isDueToSave()) && unlessRaced(() -> open.save(transaction))) {
                    unsaved = 0;
                    savedAt = System.nanoTime();
                    if (!save) {
                        planTrim(open, transaction);
                    }
                }
                return;
            }
        }
    }

    /**
     * Long work can outlast the history, and must then find the marks of all that came meanwhile, or it would start over for
     * ever. If another server has the lease, that keeps them for now, and the next attempt here gets it.
     */
    private void keepMarks() {
        marksLease = marksLease != null ? marksLease : engine.store().tryLease(SearchMarks.lease(index));
    }

    private void releaseMarks() {
        try (Store.Lease held = marksLease) {
            marksLease = null;
        }
    }

    private void trim(IndexFiles open, Transaction transaction) throws IOException {
        trimAt = OptionalLong.empty();
        try (Store.Lease alone = engine.store().tryLease(SearchMarks.lease(index))) {
            if (alone == null || !unlessRaced(() -> open.trim(transaction))) {
                planTrim(open, transaction);
            }
        }
    }

    private void planTrim(IndexFiles open, Transaction transaction) {
        Optional<Duration> grace = folder.othersGrace();
        if (grace.isPresent() && trimAt.isEmpty() && open.hasManyMarks(transaction)) {
            trimAt = OptionalLong.of(System.nanoTime() + grace.get().toNanos());
        }
    }

    private IndexFiles open() throws IOException {
        saving.lock();
        try {
            IndexFiles opened = new IndexFiles(engine, index, layout, folder, checkStopping);
            files = opened;
            return opened;
        } finally {
            saving.unlock();
        }
    }

    /** False if the files must be, or are quicker, built again. */
    private boolean update(IndexFiles open, Transaction transaction) throws IOException {
        Set<Locator> changed = number < 0 ? null : history.between(number, transaction.number());
        if (changed != null) {
            if (!changed.isEmpty()) {
                buffering(open, changed.size(), () -> documents(open).replace(transaction, changed, this::step));
            }
            return true;
        }
        keepMarks();
        if (!open.areCompletedByMarks(transaction)) {
            return false;
        }
        List<Locator> few = new ArrayList<>();
        long[] count = {0};
        SearchMarks.scan(transaction, index, SearchMarks.stateKey(index), mark -> {
            if (++count[0] <= history.capacity() / 4) {
                few.add(SearchMarks.element(index, mark));
            }
            return true;
        });
        if (count[0] > MOST_UNSAVED + 2L * open.writer().getDocStats().numDocs) {
            return false;
        }
        if (number >= 0 && few.size() == count[0]) {
            history.resolve(number, transaction.number(), few);
        }
        buffering(open, count[0], () -> applyMarks(open, transaction));
        return true;
    }

    private void applyMarks(IndexFiles open, Transaction transaction) throws IOException {
        for (List<byte[]> marks = open.marks(transaction, SearchMarks.stateKey(index));
                !marks.isEmpty();
                marks = open.marks(transaction, marks.get(marks.size() - 1))) {
            Set<Locator> elements = new LinkedHashSet<>();
            marks.forEach(mark -> elements.add(SearchMarks.element(index, mark)));
            documents(open).replaceUncached(transaction, elements, this::step);
        }
    }

    private void fill(IndexFiles open, Transaction transaction) throws IOException {
        progress.set(0);
        buffering(
                open,
                transaction.stored(Counters.elements(index.label().id())),
                () -> documents(open).addAll(transaction, this::step));
        // Each segment is searched by itself, which for vectors multiplies the time.
        open.writer().forceMerge(1);
        unsaved = MOST_UNSAVED + 1;
    }

    private void step() {
        checkStopping.run();
        progress.incrementAndGet();
        unsaved++;
    }

    private Documents documents(IndexFiles open) {
        return new Documents(index, layout, open.writer(), (row, cause) -> {
            ConstraintException refusal = SearchIndexes.refusal(index, "the value of " + name(row.element()), cause);
            if (engine.catalog()
                    .indexes()
                    .withId(index.id())
                    .filter(now -> now.state() == IndexDefinition.State.BUILDING)
                    .isPresent()) {
                throw refusal;
            }
            LOG.warn("{} It is left out.", refusal.getMessage());
        });
    }

    private String name(Locator element) {
        try (Transaction transaction = engine.beginUnfiltered()) {
            if (index.label().kind() == ElementKind.VERTEX) {
                return "the vertex " + transaction.idOf(element.vertex());
            }
            EdgeKey edge = element.edge(index.label());
            return "an edge from " + transaction.idOf(edge.source()) + " to " + transaction.idOf(edge.target());
        }
    }

    private interface Work<E extends Exception> {
        void run() throws IOException, E;
    }

    /** Lucene's buffer is taken from the caches' share of the memory budget, for as long as the work takes. */
    private void buffering(IndexFiles open, long documents, Work<IOException> work) throws IOException {
        Memory memory = engine.memory();
        long bytes = Math.min(documents * BYTES_PER_DOCUMENT, Math.min(LARGEST_BUFFER, memory.reservable() / 2));
        Memory.Reservation room = memory.reserve(bytes);
        while (room == null && bytes > LEAST_BUFFER) {
            bytes /= 2;
            room = memory.reserve(bytes);
        }
        try {
            open.writer().getConfig().setRAMBufferSizeMB(Math.max(bytes, LEAST_BUFFER) / (double) (1 << 20));
            work.run();
            open.writer().flush();
        } finally {
            if (room != null) {
                room.close();
            }
        }
    }

    private boolean unlessRaced(Work<GuardViolation> work) throws IOException {
        saving.lock();
        try {
            work.run();
            return true;
        } catch (GuardViolation raced) {
            return false;
        } finally {
            saving.unlock();
        }
    }

    @Override
    public void close() {
        IndexFiles open = files;
        files = null;
        number = -1;
        unsaved = 0;
        if (open != null) {
            open.close();
        }
        releaseMarks();
    }
}
