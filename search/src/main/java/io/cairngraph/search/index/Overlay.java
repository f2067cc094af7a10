package io.cairngraph.search.index;

import io.cairngraph.QueryTooLargeException;
import io.cairngraph.engine.cache.Memory;
import io.cairngraph.engine.record.Locator;
import io.cairngraph.engine.tx.Transaction;
import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Collection;
import org.apache.lucene.index.DirectoryReader;
import org.apache.lucene.index.IndexWriter;
import org.apache.lucene.index.SerialMergeScheduler;
import org.apache.lucene.store.ByteBuffersDirectory;
import org.apache.lucene.store.Directory;
import org.apache.lucene.store.NoLockFactory;
import org.apache.lucene.util.IOUtils;
import org.jspecify.annotations.Nullable;

/** An index in the heap, of some elements as one transaction reads them. */
final class Overlay implements Closeable {
    private static final int STEPS_PER_CHECK = 1024;

    private final Transaction transaction;
    private final Directory directory = new ByteBuffersDirectory(NoLockFactory.INSTANCE);
    private final IndexWriter writer;
    private final Documents documents;
    private @Nullable DirectoryReader reader;
    private Memory.@Nullable Reservation room;
    private long steps;

    Overlay(LuceneIndex index, Transaction transaction) throws IOException {
        this.transaction = transaction;
        this.writer = new IndexWriter(
                directory,
                index.layout()
                        .newConfig(true)
                        .setCommitOnClose(false)
                        .setUseCompoundFile(false)
                        .setMaxFullFlushMergeWaitMillis(0)
                        .setMergeScheduler(new SerialMergeScheduler()));
        // Only an uncommitted value can be bad here, and its commit will be refused.
        this.documents = new Documents(index.definition(), index.layout(), writer, (row, cause) -> {});
    }

    void addAll() throws IOException {
        documents.addAll(transaction, this::step);
        dropReader();
    }

    void replace(Collection<Locator> elements) throws IOException {
        documents.replace(transaction, elements, this::step);
        dropReader();
    }

    DirectoryReader reader() throws IOException {
        if (reader == null) {
            reader = DirectoryReader.open(writer);
        }
        return reader;
    }

    private void dropReader() throws IOException {
        IOUtils.close(reader);
        reader = null;
    }

    private void step() {
        Scope.checkInterrupt(++steps);
        if (steps % STEPS_PER_CHECK == 0) {
            Memory memory = transaction.engine().memory();
            long bytes = bytes();
            if (bytes > memory.queryBytes()) {
                throw new QueryTooLargeException(
                        memory.queryBytes(),
                        "the elements that its transaction sees differently from a search index."
                                + " Commit, or begin a new transaction, and search again.");
            }
            releaseRoom();
            room = memory.reserve(Math.min(bytes, memory.reservable() / 4));
        }
    }

    private long bytes() {
        try {
            long bytes = writer.ramBytesUsed();
            for (String file : directory.listAll()) {
                bytes += directory.fileLength(file);
            }
            return bytes;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private void releaseRoom() {
        if (room != null) {
            room.close();
        }
    }

    @Override
    public void close() {
        releaseRoom();
        IOUtils.closeWhileHandlingException(reader, writer, directory);
    }
}
