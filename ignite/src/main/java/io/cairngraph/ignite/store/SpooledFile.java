package io.cairngraph.ignite.store;

import io.cairngraph.StorageException;
import io.cairngraph.codec.Bytes;
import io.cairngraph.ignite.tree.Edit;
import io.cairngraph.store.Store;
import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Iterator;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** Sorted edits in a local file, until an ingest merges them into the tree. For one thread at a time. */
final class SpooledFile implements Store.SortedFile {
    private static final int BUFFER_BYTES = 1 << 16;
    private static final int DELETED = -1;

    private final Path path;
    private @Nullable DataOutputStream out;
    private @Nullable DataInputStream in;
    private long count;

    SpooledFile(Path folder) {
        try {
            this.path = Files.createTempFile(Files.createDirectories(folder), ".cairn-", ".sorted");
            this.out =
                    new DataOutputStream(new BufferedOutputStream(new FileOutputStream(path.toFile()), BUFFER_BYTES));
        } catch (IOException e) {
            throw failure(folder, e);
        }
    }

    @Override
    public void put(byte[] key, byte[] value) {
        write(key, value);
    }

    @Override
    public void put(ByteBuffer key, ByteBuffer value) {
        write(rest(key), rest(value));
    }

    private static byte[] rest(ByteBuffer buffer) {
        byte[] bytes = new byte[buffer.remaining()];
        buffer.get(bytes);
        return bytes;
    }

    @Override
    public void delete(byte[] key) {
        write(key, null);
    }

    private void write(byte[] key, byte @Nullable [] value) {
        if (out == null) {
            throw new IllegalStateException("The file is finished");
        }
        Bytes edit = new Bytes(8 + key.length + (value == null ? 0 : value.length))
                .putIntBig(key.length)
                .putIntBig(value == null ? DELETED : value.length)
                .put(key)
                .put(value == null ? Bytes.EMPTY : value);
        try {
            out.write(edit.finish());
            count++;
        } catch (IOException e) {
            throw failure(path, e);
        }
    }

    @Override
    public void finish() {
        try (DataOutputStream open = out) {
            out = null;
        } catch (IOException e) {
            throw failure(path, e);
        }
    }

    /** Only once. */
    Iterator<Edit> read() {
        finish();
        try {
            DataInputStream source =
                    new DataInputStream(new BufferedInputStream(new FileInputStream(path.toFile()), BUFFER_BYTES));
            in = source;
            return LongStream.range(0, count).mapToObj(i -> next(source)).iterator();
        } catch (IOException e) {
            throw failure(path, e);
        }
    }

    private Edit next(DataInputStream source) {
        try {
            long lengths = source.readLong();
            byte[] key = new byte[(int) (lengths >> 32)];
            byte[] value = (int) lengths == DELETED ? null : new byte[(int) lengths];
            source.readFully(key);
            source.readFully(value == null ? Bytes.EMPTY : value);
            return new Edit(key, value);
        } catch (IOException e) {
            throw failure(path, e);
        }
    }

    @Override
    public void close() {
        try (DataOutputStream writing = out;
                DataInputStream reading = in) {
            out = null;
            in = null;
            Files.deleteIfExists(path);
        } catch (IOException e) {
            throw failure(path, e);
        }
    }

    private static StorageException failure(Path path, IOException cause) {
        return new StorageException("Cannot use " + path + " for a load: " + cause, cause);
    }
}
