package io.cairngraph.search.index;

import io.cairngraph.catalog.Catalog;
import io.cairngraph.catalog.IndexDefinition;
import io.cairngraph.engine.search.SearchFolder;
import io.cairngraph.engine.search.SearchMarks;
import io.cairngraph.engine.tx.EngineCore;
import io.cairngraph.engine.tx.Transaction;
import io.cairngraph.store.Commit;
import io.cairngraph.store.Folders;
import io.cairngraph.store.GuardViolation;
import java.io.Closeable;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CancellationException;
import java.util.function.Consumer;
import org.apache.lucene.index.ConcurrentMergeScheduler;
import org.apache.lucene.index.DirectoryReader;
import org.apache.lucene.index.IndexReader;
import org.apache.lucene.index.IndexWriter;
import org.apache.lucene.index.IndexWriterConfig;
import org.apache.lucene.index.LeafReaderContext;
import org.apache.lucene.index.SegmentInfos;
import org.apache.lucene.store.Directory;
import org.apache.lucene.store.FSDirectory;
import org.apache.lucene.store.NoLockFactory;
import org.apache.lucene.util.IOUtils;
import org.apache.lucene.util.InfoStream;
import org.apache.lucene.util.hnsw.HnswGraphBuilder;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The Lucene files of one index, open for writing by one thread.
 *
 * <p>Each save has a random token, and the index's state in the store lists the tokens of the saves that its marks
 * complete. A token is listed before its save is made, and marks are deleted only afterwards. So files that are missing,
 * too old, ahead of the store or from another graph are all told by their token, and a kill at any point loses nothing.
 *
 * <p>A standby lists no tokens and deletes no marks: its primary does both. Its files take on the primary's newest token.
 *
 * <p>On a cluster every server's files do the same, and a save changes nothing in the store. Marks stay until they are many,
 * since a server that is away when they go must build again. Then any server {@linkplain #trim trims} them.
 */
final class IndexFiles implements Closeable {
    private static final Logger LOG = LoggerFactory.getLogger(IndexFiles.class);
    private static final String TOKEN = "token";
    private static final String REVISION = "revision";
    private static final String NO_TOKEN = "none";
    private static final int BATCH = 10_000;
    private static final int DOCUMENTS_PER_KEPT_MARK = 100;

    private final EngineCore engine;
    private final IndexDefinition index;
    private final Directory directory;
    private final IndexWriter writer;
    private final String revision;
    private final boolean sharesMarks;
    private String token;

    /**
     * Files that cannot be read, or have another revision of the layout, are deleted.
     *
     * @param checkStopping throws to end a long merge
     */
    IndexFiles(EngineCore engine, IndexDefinition index, Layout layout, SearchFolder home, Runnable checkStopping)
            throws IOException {
        Path folder = home.path();
        this.sharesMarks = home.othersGrace().isPresent();
        this.engine = engine;
        this.index = index;
        this.revision = String.valueOf(layout.revision());
        this.token = tokenOfIntactFiles(folder);
        if (token.equals(NO_TOKEN)) {
            Folders.delete(folder);
        }
        home.create();
        // The lock on the space, or on its search folder, keeps other processes out.
        this.directory = FSDirectory.open(folder, NoLockFactory.INSTANCE);
        IndexWriterConfig config = layout.newConfig(false)
                .setCommitOnClose(false)
                .setMaxFullFlushMergeWaitMillis(0)
                .setMergeScheduler(new QuietMerges())
                .setInfoStream(new StopSignal(checkStopping));
        this.writer = new IndexWriter(directory, config);
    }

    private String tokenOfIntactFiles(Path folder) {
        try (Directory files = FSDirectory.open(folder, NoLockFactory.INSTANCE)) {
            if (DirectoryReader.indexExists(files)) {
                try (DirectoryReader reader = DirectoryReader.open(files)) {
                    checkIntegrity(reader);
                    Map<String, String> notes = reader.getIndexCommit().getUserData();
                    return notes.getOrDefault(REVISION, "0").equals(revision)
                            ? notes.getOrDefault(TOKEN, NO_TOKEN)
                            : NO_TOKEN;
                }
            }
        } catch (IOException | RuntimeException e) {
            LOG.warn(
                    "The files of the index {} are damaged, and it will be built again: {}",
                    index.name(),
                    e.toString());
        }
        return NO_TOKEN;
    }

    static void checkIntegrity(IndexReader reader) throws IOException {
        for (LeafReaderContext leaf : reader.leaves()) {
            leaf.reader().checkIntegrity();
        }
    }

    /** Those of the last save. */
    static List<Path> saved(Path folder) throws IOException {
        try (Directory files = FSDirectory.open(folder, NoLockFactory.INSTANCE)) {
            return SegmentInfos.readLatestCommit(files).files(true).stream()
                    .map(folder::resolve)
                    .toList();
        }
    }

    IndexWriter writer() {
        return writer;
    }

    /** Whether applying the snapshot's marks makes the files right. */
    boolean areCompletedByMarks(Transaction transaction) {
        return listed(transaction).contains(token);
    }

    private List<String> listed(Transaction transaction) {
        byte[] state = SearchMarks.state(transaction, index);
        return state == null ? List.of() : List.of(new String(state, StandardCharsets.UTF_8).split(" ", -1));
    }

    /**
     * For files that hold the transaction's snapshot. While a token stays listed, only marks from before its listing are
     * deleted, so the rest complete these files too. Says whether the token has changed.
     */
    boolean adoptToken(Transaction transaction) {
        List<String> tokens = listed(transaction);
        String former = token;
        token = tokens.isEmpty() ? NO_TOKEN : tokens.get(tokens.size() - 1);
        return !token.equals(former);
    }

    /** Empties the files, which must then be filled from a later snapshot. */
    void startOver(Transaction transaction) throws IOException, GuardViolation {
        String fresh = UUID.randomUUID().toString();
        if (sharesMarks) {
            if (listed(transaction).isEmpty()) {
                listAlone(transaction, fresh);
            }
        } else if (!engine.store().isStandby()) {
            commit(transaction, commit -> list(commit, fresh));
        }
        token = fresh;
        writer.deleteAll();
    }

    /**
     * Makes the files, which hold the transaction's snapshot, durable, and deletes that snapshot's marks.
     *
     * @throws GuardViolation if the graph was since cleared or loaded into, or its indexes changed
     */
    void save(Transaction transaction) throws IOException, GuardViolation {
        if (sharesMarks || engine.store().isStandby()) {
            saveAs(token);
            return;
        }
        String next = UUID.randomUUID().toString();
        commit(transaction, commit -> list(commit, token + " " + next));
        saveAs(next);
        deleteMarks(transaction, commit -> list(commit, next));
    }

    /** Whether the marks are worth deleting, at the price of a whole build on each server that is away. */
    boolean hasManyMarks(Transaction transaction) {
        long[] room = {Math.max(BATCH, writer.getDocStats().numDocs / DOCUMENTS_PER_KEPT_MARK)};
        SearchMarks.scan(transaction, index, SearchMarks.stateKey(index), mark -> --room[0] > 0);
        return room[0] == 0;
    }

    /** On a cluster, saves the files, which hold the transaction's snapshot, under a new token, and deletes its marks. */
    void trim(Transaction transaction) throws IOException, GuardViolation {
        String next = UUID.randomUUID().toString();
        listAlone(transaction, next);
        saveAs(next);
        // A token must never be listed again: another server may have replaced it, and deleted later marks.
        deleteMarks(transaction, commit -> {});
    }

    /** Fails if another server has listed a token since the snapshot. */
    private void listAlone(Transaction transaction, String only) throws GuardViolation {
        commit(transaction, commit -> {
            commit.guard(SearchMarks.stateGuard(index), Commit.Mode.EXCLUSIVE, transaction.number());
            list(commit, only);
        });
    }

    private void deleteMarks(Transaction transaction, Consumer<Commit> alongside) throws GuardViolation {
        byte[] after = SearchMarks.stateKey(index);
        while (after != null) {
            List<byte[]> marks = marks(transaction, after);
            commit(transaction, commit -> {
                alongside.accept(commit);
                marks.forEach(commit.writes()::delete);
            });
            after = marks.size() < BATCH ? null : marks.get(BATCH - 1);
        }
    }

    private void saveAs(String next) throws IOException {
        writer.setLiveCommitData(Map.of(TOKEN, next, REVISION, revision).entrySet());
        writer.commit();
        token = next;
    }

    /** The next batch of marks after a key; empty at the end. */
    List<byte[]> marks(Transaction transaction, byte[] after) {
        List<byte[]> marks = new ArrayList<>();
        SearchMarks.scan(transaction, index, after, mark -> marks.add(mark) && marks.size() < BATCH);
        return marks;
    }

    private void list(Commit commit, String tokens) {
        commit.writes().put(SearchMarks.stateKey(index), tokens.getBytes(StandardCharsets.UTF_8));
    }

    private void commit(Transaction transaction, Consumer<Commit> change) throws GuardViolation {
        if (engine.catalog().indexes().withId(index.id()).isEmpty()) {
            throw new CancellationException("The index " + index.name() + " was dropped.");
        }
        Commit commit = new Commit();
        commit.guard(Catalog.RULES_GUARD, Commit.Mode.CHECK, transaction.number());
        change.accept(commit);
        engine.commit(commit);
    }

    /** Gives up what was not saved. Open readers stay usable. */
    @Override
    public void close() {
        IOUtils.closeWhileHandlingException(writer, directory);
    }

    private static final class QuietMerges extends ConcurrentMergeScheduler {
        @Override
        protected void handleMergeException(Throwable failure) {
            // It has closed the writer, whose next use reports it.
        }
    }

    /** Lucene looks for an abort only when a merge writes, and building a graph of vectors writes nothing for minutes. */
    private static final class StopSignal extends InfoStream {
        private final Runnable checkStopping;

        StopSignal(Runnable checkStopping) {
            this.checkStopping = checkStopping;
        }

        @Override
        public boolean isEnabled(String component) {
            if (component.equals(HnswGraphBuilder.HNSW_COMPONENT)) {
                checkStopping.run();
            }
            return false;
        }

        @Override
        public void message(String component, String message) {}

        @Override
        public void close() {}
    }
}
