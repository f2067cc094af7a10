package io.cairngraph.search.index;

import io.cairngraph.ConstraintException;
import io.cairngraph.QueryTooLargeException;
import io.cairngraph.StorageException;
import io.cairngraph.UnavailableException;
import io.cairngraph.catalog.IndexDefinition;
import io.cairngraph.codec.Counters;
import io.cairngraph.engine.job.Job;
import io.cairngraph.engine.record.Locator;
import io.cairngraph.engine.search.SearchFolder;
import io.cairngraph.engine.search.SearchMarks;
import io.cairngraph.engine.search.SearchModule;
import io.cairngraph.engine.search.Substrings;
import io.cairngraph.engine.tx.EngineCore;
import io.cairngraph.engine.tx.Transaction;
import io.cairngraph.store.Folders;
import io.cairngraph.store.Snapshot;
import io.cairngraph.store.Writes;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.Lock;
import java.util.function.BooleanSupplier;
import org.apache.tinkerpop.gremlin.process.traversal.util.TraversalInterruptedException;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * One search index of an open space, and the thread that follows the store for it. A commit only notes what it changed.
 * The thread indexes that a little later, or as soon as a search finds it behind, and a {@link View} makes up for the
 * difference meanwhile. Only that thread writes files, because an interrupt would close them.
 */
public final class LuceneIndex implements SearchModule.Follower {
    private static final Logger LOG = LoggerFactory.getLogger(LuceneIndex.class);
    private static final long TICK_MILLIS = 1000;
    private static final long POLL_MILLIS = 50;
    private static final long OUTAGE_PAUSE_NANOS = TimeUnit.MILLISECONDS.toNanos(200);
    private static final long RETRY_NANOS = TimeUnit.SECONDS.toNanos(2);

    /** How long a close lets the work go on. What is cut short is done again at the next open. */
    private static final long GRACE_NANOS = TimeUnit.SECONDS.toNanos(2);

    private static final int HISTORY_BYTES_PER_ELEMENT = 100;

    /** The files that a transaction reads, if any are of use to it, and the elements that it sees differently. */
    record Base(@Nullable Generation generation, Set<Locator> differing) {}

    private final EngineCore engine;
    private final IndexDefinition definition;
    private final Layout layout;
    private final Path folder;
    private final boolean isTemporary;
    private final History history;
    private final Indexer indexer;
    private final Thread thread;

    private @Nullable Generation current;
    private @Nullable Throwable failure;
    private long wanted;
    private boolean deleteFiles;
    private volatile long lastChange;
    private volatile boolean stopping;
    private volatile long deadline;

    public LuceneIndex(EngineCore engine, IndexDefinition definition, Layout layout, SearchFolder home, long number) {
        this.engine = engine;
        this.definition = definition;
        this.layout = layout;
        this.folder = home.path();
        this.isTemporary = home.isTemporary();
        this.history = new History(
                number, (int) Math.min(1 << 18, engine.memory().heapBytes() / 64 / HISTORY_BYTES_PER_ELEMENT));
        this.indexer = new Indexer(engine, definition, layout, home, history, this::checkStopping);
        this.wanted = number;
        this.lastChange = number;
        this.thread = new Thread(this::follow, "cairn-search-" + definition.id());
        thread.setDaemon(true);
    }

    /** May be called twice. */
    public synchronized void start() {
        if (!hasStarted() && !stopping) {
            thread.start();
        }
    }

    @Override
    public boolean hasStarted() {
        return thread.getState() != Thread.State.NEW;
    }

    public Layout layout() {
        return layout;
    }

    IndexDefinition definition() {
        return definition;
    }

    /** Runs a search on what the transaction sees. */
    public <R> R search(Transaction transaction, Scope.Reading<R> reading) {
        return view(transaction).search(reading, true).orElseThrow();
    }

    private View view(Transaction transaction) {
        return (View) transaction.attachment(this, () -> new View(this, transaction));
    }

    @Override
    public void committed(long number, Writes writes) {
        List<Locator> marked = SearchMarks.in(writes, definition);
        history.add(number, marked);
        // The files must keep up with the tokens that others list, too.
        if (!marked.isEmpty() || (indexer.adoptsTokens() && SearchMarks.changesState(writes, definition))) {
            lastChange = number;
        }
    }

    @Override
    public void skipped(long number) {
        history.add(number, null);
        lastChange = number;
    }

    /**
     * Waits if the files are far behind. The caller releases the generation.
     *
     * @param patient whether it also waits for a rebuild, rather than give no generation
     */
    synchronized Base baseFor(long snapshot, boolean patient) {
        while (true) {
            Generation files = current;
            Set<Locator> differing = files == null ? null : history.between(files.number(), snapshot);
            if (files != null && files.number() >= snapshot) {
                return differing == null ? new Base(null, Set.of()) : new Base(files.retain(), differing);
            }
            if (files != null && differing != null && differing.size() <= layout.largestOverlay()) {
                if (!differing.isEmpty()) {
                    want(snapshot);
                }
                return new Base(files.retain(), differing);
            }
            if (!await(snapshot, () -> patient || !indexer.isRebuilding())) {
                return new Base(null, Set.of());
            }
        }
    }

    @Override
    public void awaitCurrent(@Nullable Job job) {
        long number;
        try (Snapshot newest = engine.snapshot()) {
            number = newest.number();
            if (job != null) {
                job.stage(
                        "filling " + definition.name(),
                        engine.count(
                                newest, Counters.elements(definition.label().id())));
            }
        }
        long[] reported = {0};
        await(number, () -> {
            if (job != null) {
                job.checkStopping();
                long done = indexer.progress.get();
                job.advance(done - reported[0]);
                reported[0] = done;
            }
            return true;
        });
    }

    /** False if the caller, who is asked now and then, would not go on waiting. */
    @SuppressWarnings("ReferenceEquality")
    private synchronized boolean await(long number, BooleanSupplier goesOn) {
        start();
        want(number);
        // The caller has reached the cluster since, so only another outage is its concern.
        Throwable bygone = failure instanceof UnavailableException ? failure : null;
        while (current == null || current.number() < number) {
            if (!goesOn.getAsBoolean()) {
                return false;
            }
            if (stopping) {
                throw deleteFiles
                        ? new CancellationException("The index " + definition.name() + " was dropped.")
                        : new IllegalStateException("The graph is closed");
            }
            if (failure instanceof UnavailableException outage) {
                if (outage != bygone) {
                    throw new UnavailableException(
                            "The index " + definition.name() + " cannot catch up just now. Try again.", outage);
                }
            } else if (failure != null) {
                throw failure instanceof ConstraintException refusal
                        ? refusal
                        : new StorageException(
                                "The index " + definition.name() + " cannot be kept up in " + folder + ": " + failure,
                                failure);
            }
            try {
                wait(POLL_MILLIS);
            } catch (InterruptedException e) {
                throw new TraversalInterruptedException();
            }
        }
        return true;
    }

    private synchronized void want(long number) {
        if (number > wanted) {
            wanted = number;
            notifyAll();
        }
    }

    private void follow() {
        long retryAt = System.nanoTime();
        int failures = 0;
        for (boolean last = false; !last; ) {
            last = !awaitWork(failures > 0, retryAt);
            long start = System.nanoTime();
            try {
                if (!last || (failures == 0 && (indexer.hasUnsaved() || isBehind(lastChange)))) {
                    indexer.catchUp(last, this::publish);
                }
                failures = 0;
            } catch (UnavailableException e) {
                // The open files are sound, and opening them anew would apply all marks again.
                if (indexer.isRebuilding()) {
                    indexer.close();
                }
                failures = 1;
                retryAt = System.nanoTime() + OUTAGE_PAUSE_NANOS;
                report(e);
            } catch (IOException | RuntimeException | Error e) {
                indexer.close();
                // Once is tried again at once and unreported: opening anew is what mends lost or damaged files.
                if ((++failures > 1 || e instanceof ConstraintException) && !stopping) {
                    retryAt = System.nanoTime() + RETRY_NANOS + 4 * (System.nanoTime() - start);
                    report(e);
                }
            }
        }
        deadline = System.nanoTime();
        indexer.close();
        end();
    }

    /** False once it must stop. */
    private synchronized boolean awaitWork(boolean failed, long retryAt) {
        long start = System.nanoTime();
        while (!stopping) {
            long now = System.nanoTime();
            boolean ticked = now - start >= TimeUnit.MILLISECONDS.toNanos(TICK_MILLIS);
            if (failed
                    ? now - retryAt >= 0
                    : isBehind(wanted)
                            || (ticked && (isBehind(lastChange) || indexer.isDueToSave() || indexer.isDueToTrim()))) {
                return true;
            }
            try {
                wait(failed ? POLL_MILLIS : TICK_MILLIS);
            } catch (InterruptedException notThisThreadsSignal) {
                // Only stop() ends this thread, since searches would otherwise wait for ever.
            }
        }
        return false;
    }

    private synchronized boolean isBehind(long number) {
        return current == null || current.number() < number;
    }

    private synchronized void publish(Generation next) {
        Generation previous = current;
        current = next;
        failure = null;
        history.forgetUpTo(Math.min(next.number(), engine.store().oldestSnapshot()));
        notifyAll();
        if (previous != null) {
            previous.release();
        }
    }

    private synchronized void report(Throwable cause) {
        if (failure == null && !(cause instanceof ConstraintException || cause instanceof UnavailableException)) {
            LOG.error("The index {} cannot be kept up. It will be tried again.", definition.name(), cause);
        }
        failure = cause;
        notifyAll();
    }

    private void checkStopping() {
        if (stopping && System.nanoTime() - deadline >= 0) {
            throw new CancellationException("The index " + definition.name() + " is closing.");
        }
    }

    private synchronized void end() {
        if (current != null) {
            current.release();
            current = null;
        }
        try {
            if (deleteFiles) {
                Folders.delete(folder);
            }
        } catch (IOException e) {
            LOG.warn("Cannot delete {} until the graph is next opened: {}", folder, e.toString());
        }
    }

    @Override
    public synchronized void stop(boolean delete) {
        if (!stopping) {
            deleteFiles = delete;
            deadline = System.nanoTime() + (delete || isTemporary ? 0 : GRACE_NANOS);
            stopping = true;
            notifyAll();
        }
    }

    @Override
    public boolean hasStopped(boolean wait) {
        // Graphs are often closed by threads that were interrupted.
        boolean interrupted = false;
        while (wait && thread.isAlive()) {
            try {
                thread.join();
            } catch (InterruptedException e) {
                interrupted = true;
            }
        }
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
        return !thread.isAlive();
    }

    @Override
    public @Nullable List<Locator> candidates(Transaction transaction, Substrings substrings, int limit) {
        try {
            return view(transaction)
                    .search(scope -> scope.first(layout.candidates(substrings), limit + 1), false)
                    .filter(found -> found.size() <= limit)
                    .orElse(null);
        } catch (QueryTooLargeException | StorageException | CancellationException aScanStillAnswers) {
            return null;
        }
    }

    @Override
    public @Nullable String verify() {
        if (!hasStarted()) {
            return null;
        }
        try {
            awaitCurrent(null);
            try (Transaction transaction = engine.beginUnfiltered()) {
                return search(transaction, scope -> Audit.compare(scope, definition))
                        .orElse(null);
            }
        } catch (UnavailableException noFaultOfTheIndex) {
            throw noFaultOfTheIndex;
        } catch (StorageException e) {
            return "cannot be read: " + e.getMessage();
        } catch (CancellationException dropped) {
            return null;
        }
    }

    @Override
    public Lock savingLock() {
        return indexer.saving;
    }

    @Override
    public List<Path> savedFiles() throws IOException {
        return IndexFiles.saved(folder);
    }

    @Override
    public synchronized long entries() {
        long start = System.nanoTime();
        await(lastChange, () -> !stopping && failure == null && System.nanoTime() - start < GRACE_NANOS);
        return current == null ? 0 : current.reader().numDocs();
    }

    @Override
    public long bytes() {
        File[] files = folder.toFile().listFiles();
        return files == null ? 0 : Arrays.stream(files).mapToLong(File::length).sum();
    }
}
