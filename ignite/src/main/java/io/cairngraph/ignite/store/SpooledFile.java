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
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Sorted edits in a local file, until they are merged. For one thread at a time. */
final class SpooledFile implements Store.SortedFile {
    private static final int BUFFER_BYTES = 1 << 16;
    private static final int DELETED = -1;

    private final Path path;
    private @Nullable DataOutputStream out;
    private @Nullable DataInputStream in;
    private long count;

    /** Kept apart, so that a merge of many files opens only those whose keys it has reached. */
    private @Nullable Edit first;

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

    void write(byte[] key, byte @Nullable [] value) {
        if (out == null) {
            throw new IllegalStateException("The file is finished");
        }
        if (first == null) {
            first = new Edit(key.clone(), value == null ? null : value.clone());
            return;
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
        return Stream.concat(
                        Stream.ofNullable(first), LongStream.range(0, count).mapToObj(this::next))
                .iterator();
    }

    private Edit next(long position) {
        try {
            if (in == null) {
                in = new DataInputStream(new BufferedInputStream(new FileInputStream(path.toFile()), BUFFER_BYTES));
            }
            DataInputStream source = in;
            long lengths = source.readLong();
            byte[] key = new byte[(int) (lengths >> 32)];
            byte[] value = (int) lengths == DELETED ? null : new byte[(int) lengths];
            source.readFully(key);
            source.readFully(value == null ? Bytes.EMPTY : value);
            if (position == count - 1) {
                close();
            }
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
        return new StorageException("Cannot use " + path + " as a working file: " + cause, cause);
    }
}
