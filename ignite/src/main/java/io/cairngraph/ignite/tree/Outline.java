package io.cairngraph.ignite.tree;

import io.cairngraph.codec.Bytes;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Steps through the names of a tree's pages in key order, each before those below it. It reads no leaf. Kept in a file, it
 * tells what has changed since, long after the tree itself was swept away. For one thread.
 */
public interface Outline {
    /** A page, which never changes. The root's first key is empty. */
    @SuppressWarnings("ArrayRecordComponent") // Compared only by isSame.
    record Node(int level, long writer, long serial, byte[] firstKey) {
        boolean isSame(Node other) {
            return writer == other.writer && serial == other.serial && Arrays.equals(firstKey, other.firstKey);
        }

        /** For {@link #read}. */
        public void writeTo(DataOutputStream out) {
            try {
                out.write(level);
                out.writeLong(writer);
                out.writeLong(serial);
                out.writeInt(firstKey.length);
                out.write(firstKey);
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
    }

    /** Null at the end. */
    @Nullable
    Node head();

    /** Moves to the head's first child, or past it if it is a leaf. */
    void next();

    /** Moves past the head and all below it. An outline in a file shows each of those to the consumer. */
    void skip(Consumer<Node> skipped);

    static Outline of(Tree tree) {
        @SuppressWarnings("ArrayRecordComponent") // Never compared or hashed.
        record Child(byte[] firstKey, PageRef page) {}
        Deque<Child> ahead = new ArrayDeque<>();
        ahead.push(new Child(Bytes.EMPTY, tree.root()));
        return new Outline() {
            @Override
            public @Nullable Node head() {
                Child child = ahead.peek();
                return child == null
                        ? null
                        : new Node(child.page.level(), child.page.writer(), child.page.serial(), child.firstKey);
            }

            @Override
            public void next() {
                PageRef parent = ahead.pop().page;
                Page page = parent.level() == 0 ? Page.EMPTY : tree.pages().get(parent);
                for (int at = page.size() - 1; at >= 0; at--) {
                    ahead.push(new Child(page.key(at), page.child(at)));
                }
            }

            @Override
            public void skip(Consumer<Node> skipped) {
                ahead.pop();
            }
        };
    }

    /** An empty input stands for a tree that shares nothing with any other. */
    static Outline read(DataInputStream in) {
        Outline outline = new Outline() {
            private @Nullable Node head;

            @Override
            public @Nullable Node head() {
                return head;
            }

            @Override
            public void next() {
                try {
                    int level = in.read();
                    head = level < 0
                            ? null
                            : new Node(level, in.readLong(), in.readLong(), in.readNBytes(in.readInt()));
                } catch (IOException e) {
                    throw new UncheckedIOException(e);
                }
            }

            @Override
            public void skip(Consumer<Node> skipped) {
                Node top = head;
                for (Node node = top; top != null && node != null; ) {
                    skipped.accept(node);
                    next();
                    node = head != null && head.level() < top.level() ? head : null;
                }
            }
        };
        outline.next();
        return outline;
    }
}
