package io.cairngraph.engine.bulk;

import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.DELETE_ON_CLOSE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import io.cairngraph.StorageException;
import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicLong;

/**
 * The working space of one load: a file, and pages that come from the heap up to a budget and are mapped from that file
 * beyond it. On Unix the file has no name from the start, so not even a killed load leaves it behind.
 */
final class Scratch implements AutoCloseable {
    /** Small enough that the collector does not treat a page as a humongous object. */
    static final int PAGE_BITS = 18;

    static final int PAGE_SIZE = 1 << PAGE_BITS;

    private static final int PAGES_PER_MAPPING = 128;
    private static final byte[] ZEROS = new byte[PAGE_SIZE];

    private final Path directory;
    private final FileChannel file;
    private final AtomicLong fileSize = new AtomicLong();
    private final Deque<ByteBuffer> freePages = new ArrayDeque<>();
    private long heapBudget;

    Scratch(Path directory, long heapBudget) {
        this.directory = directory;
        this.heapBudget = heapBudget;
        try {
            file = FileChannel.open(
                    directory.resolve("load-" + UUID.randomUUID() + ".tmp"), CREATE_NEW, READ, WRITE, DELETE_ON_CLOSE);
        } catch (IOException e) {
            throw failure(e);
        }
    }

    /** Appends to the file and returns the position. Safe for many threads, as {@link #read} is. */
    long append(byte[] bytes, int length) {
        long position = fileSize.getAndAdd(length);
        write(bytes, length, position);
        return position;
    }

    private void write(byte[] bytes, int length, long position) {
        try {
            for (ByteBuffer rest = ByteBuffer.wrap(bytes, 0, length); rest.hasRemaining(); ) {
                file.write(rest, position + rest.position());
            }
        } catch (IOException e) {
            throw failure(e);
        }
    }

    void read(long position, byte[] into, int length) {
        try {
            for (ByteBuffer rest = ByteBuffer.wrap(into, 0, length); rest.hasRemaining(); ) {
                if (file.read(rest, position + rest.position()) < 0) {
                    throw new EOFException();
                }
            }
        } catch (IOException e) {
            throw failure(e);
        }
    }

    /** A page of zeros. For one thread. */
    ByteBuffer newPage() {
        if (!freePages.isEmpty()) {
            return freePages.pop().put(0, ZEROS);
        }
        if (heapBudget >= PAGE_SIZE) {
            heapBudget -= PAGE_SIZE;
            return ByteBuffer.allocate(PAGE_SIZE).order(ByteOrder.nativeOrder());
        }
        mapPages();
        return freePages.pop();
    }

    void free(ByteBuffer page) {
        freePages.push(page);
    }

    private void mapPages() {
        int length = PAGES_PER_MAPPING * PAGE_SIZE;
        long start = (fileSize.getAndAdd(length + PAGE_SIZE) + PAGE_SIZE - 1) & -PAGE_SIZE;
        // Written first, so that a full disk is an exception here and not a signal at some later store to memory.
        for (int at = 0; at < length; at += PAGE_SIZE) {
            write(ZEROS, PAGE_SIZE, start + at);
        }
        try {
            ByteBuffer mapping = file.map(FileChannel.MapMode.READ_WRITE, start, length);
            for (int at = 0; at < length; at += PAGE_SIZE) {
                free(mapping.slice(at, PAGE_SIZE).order(ByteOrder.nativeOrder()));
            }
        } catch (IOException e) {
            throw failure(e);
        }
    }

    private StorageException failure(IOException cause) {
        return new StorageException("Cannot keep the load's working file in " + directory + ": " + cause, cause);
    }

    @Override
    public void close() {
        try {
            file.close();
        } catch (IOException e) {
            throw failure(e);
        }
    }
}
