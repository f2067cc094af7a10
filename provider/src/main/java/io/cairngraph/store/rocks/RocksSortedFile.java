package io.cairngraph.store.rocks;

import io.cairngraph.StorageException;
import io.cairngraph.store.Store;
import io.cairngraph.store.Writes;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.rocksdb.DirectSlice;
import org.rocksdb.EnvOptions;
import org.rocksdb.Options;
import org.rocksdb.RocksDBException;
import org.rocksdb.SstFileWriter;

/** An SST file on its way into the store. For one thread at a time. */
final class RocksSortedFile implements Store.SortedFile {
    private interface Write {
        void to(SstFileWriter writer) throws RocksDBException;
    }

    /** Given a buffer or an array, the binding calls back into the JVM, which takes longer than the write itself. */
    private static final class ReusedSlice {
        private ByteBuffer buffer = ByteBuffer.allocate(0);
        private @Nullable DirectSlice slice;
        private int length;

        DirectSlice filledFrom(ByteBuffer bytes) {
            int wanted = bytes.remaining();
            DirectSlice roomy = slice;
            if (roomy == null || wanted > buffer.capacity()) {
                free();
                buffer = ByteBuffer.allocateDirect(wanted + wanted / 2 + 256);
                roomy = new DirectSlice(buffer, 0);
                slice = roomy;
                length = 0;
            }
            buffer.put(0, bytes, bytes.position(), wanted);
            bytes.position(bytes.limit());
            if (wanted != length) {
                roomy.setLength(wanted);
                length = wanted;
            }
            return roomy;
        }

        void free() {
            if (slice != null) {
                slice.close();
                slice = null;
                buffer = ByteBuffer.allocate(0);
            }
        }
    }

    private final ReusedSlice keySlice = new ReusedSlice();
    private final ReusedSlice valueSlice = new ReusedSlice();
    private final Path path;
    private final EnvOptions environment = new EnvOptions();
    private final SstFileWriter writer;
    private boolean empty = true;
    private boolean finished;

    RocksSortedFile(Path path, Options options) {
        this.path = path;
        this.writer = new SstFileWriter(environment, options);
    }

    static void copy(Writes writes, Store.SortedFile file) {
        writes.sort();
        for (int i = 0; i < writes.size(); i++) {
            if (writes.kind(i) == Writes.Kind.DELETE) {
                file.delete(writes.key(i));
            } else {
                file.put(writes.key(i), writes.value(i));
            }
        }
    }

    @Override
    public void put(byte[] key, byte[] value) {
        write(file -> file.put(key, value));
    }

    @Override
    public void put(ByteBuffer key, ByteBuffer value) {
        write(file -> file.put(keySlice.filledFrom(key), valueSlice.filledFrom(value)));
    }

    @Override
    public void delete(byte[] key) {
        write(file -> file.delete(key));
    }

    private void write(Write write) {
        if (finished) {
            throw new IllegalStateException("The sorted file is finished");
        }
        try {
            if (empty) {
                writer.open(path.toString());
                empty = false;
            }
            write.to(writer);
        } catch (RocksDBException e) {
            throw new StorageException("Cannot write " + path + ": " + e.getMessage(), e);
        }
    }

    @Override
    public void finish() {
        if (!empty && !finished) {
            write(SstFileWriter::finish);
        }
        free();
    }

    /** Empty if nothing was written, since RocksDB refuses an empty file. */
    Optional<Path> finishedPath() {
        finish();
        return empty ? Optional.empty() : Optional.of(path);
    }

    private void free() {
        finished = true;
        writer.close();
        keySlice.free();
        valueSlice.free();
        environment.close();
    }

    @Override
    public void close() {
        free();
        try {
            Files.deleteIfExists(path);
        } catch (IOException e) {
            throw new StorageException("Cannot delete " + path, e);
        }
    }
}
