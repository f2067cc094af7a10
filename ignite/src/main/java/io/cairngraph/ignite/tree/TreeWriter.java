package io.cairngraph.ignite.tree;

import io.cairngraph.codec.Bytes;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;

/** Builds a tree from left to right, out of entries and of whole subtrees of an older one. For one thread. */
public final class TreeWriter {
    private final Pages.Batch batch;
    private final int pageBytes;
    private final List<Level> levels = new ArrayList<>(List.of(new Level()));
    private int group = Placement.ANYWHERE;

    /** The entries of one level that are in no page yet. */
    private static final class Level {
        final List<byte[]> keys = new ArrayList<>();
        final List<byte[]> values = new ArrayList<>();
        long bytes;

        int storedSize(int position) {
            return Page.storedSize(
                    position == 0 ? Bytes.EMPTY : keys.get(position - 1), keys.get(position), values.get(position));
        }
    }

    public TreeWriter(Pages pages, int pageBytes) {
        this.batch = pages.new Batch();
        this.pageBytes = pageBytes;
    }

    /** Keys must ascend. */
    public void add(byte[] key, byte[] value) {
        int newGroup = Placement.groupOf(key);
        // A large value gets a leaf to itself, so that a change to a neighbour does not copy it.
        boolean large = value.length > pageBytes;
        if (newGroup != group || large) {
            flush(0);
            group = newGroup;
        }
        add(0, key, value);
        if (large) {
            flush(0);
        }
    }

    /** Whether a leaf should be added entry by entry, because the one before it would stay too small. */
    boolean wouldJoin(byte[] firstKey, PageRef page) {
        long pending = levels.get(0).bytes;
        return page.level() == 0
                && pending > 0
                && pending < pageBytes / 4
                && page.size() <= pageBytes * 3 / 2
                && Placement.groupOf(firstKey) == group;
    }

    void addSubtree(byte[] firstKey, PageRef subtree) {
        for (int level = 0; level <= subtree.level(); level++) {
            flush(level);
        }
        addChild(firstKey, subtree);
    }

    /** Returns the root, once every page is stored. */
    public PageRef finish() {
        PageRef root = PageRef.EMPTY;
        for (int level = 0; level < levels.size(); level++) {
            List<byte[]> values = levels.get(level).values;
            if (level > 0 && level == levels.size() - 1 && values.size() == 1) {
                root = PageRef.read(ByteBuffer.wrap(values.get(0)));
            } else {
                flush(level);
            }
        }
        batch.flush();
        return root;
    }

    private void addChild(byte[] firstKey, PageRef child) {
        add(child.level() + 1, firstKey, child.writeTo(new Bytes(40)).finish());
    }

    /** Holds back half a page, so that one more key splits a full page into two of fair size. */
    private void add(int number, byte[] key, byte[] value) {
        while (levels.size() <= number) {
            levels.add(new Level());
        }
        Level level = levels.get(number);
        level.keys.add(key);
        level.values.add(value);
        level.bytes += level.storedSize(level.keys.size() - 1);
        if (level.bytes > pageBytes * 3L / 2 && level.keys.size() > 2) {
            int count = 0;
            // At least two, or a tree of very long keys would never narrow to a root.
            for (long bytes = 0; count < level.keys.size() && (bytes < pageBytes || count < 2); count++) {
                bytes += level.storedSize(count);
            }
            writePage(number, count);
        }
    }

    private void flush(int level) {
        if (level < levels.size() && !levels.get(level).keys.isEmpty()) {
            writePage(level, levels.get(level).keys.size());
        }
    }

    private void writePage(int number, int count) {
        Level level = levels.get(number);
        List<byte[]> keys = level.keys.subList(0, count);
        List<byte[]> values = level.values.subList(0, count);
        byte[] firstKey = keys.get(0);
        long below = 0;
        for (int i = 0; number > 0 && i < count; i++) {
            below += PageRef.read(ByteBuffer.wrap(values.get(i))).totalBytes();
        }
        byte[] bytes = Page.encode(keys, values);
        PageRef page = batch.add(number, number == 0 ? group : Placement.ANYWHERE, bytes, below);
        batch.keep(page, bytes);
        keys.clear();
        values.clear();
        level.bytes = 0;
        for (int i = 0; i < level.keys.size(); i++) {
            level.bytes += level.storedSize(i);
        }
        addChild(firstKey, page);
    }
}
