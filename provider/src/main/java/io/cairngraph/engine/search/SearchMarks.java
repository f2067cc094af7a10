package io.cairngraph.engine.search;

import io.cairngraph.catalog.IndexDefinition;
import io.cairngraph.codec.Bytes;
import io.cairngraph.codec.Keys;
import io.cairngraph.engine.record.Locator;
import io.cairngraph.engine.tx.Guards;
import io.cairngraph.engine.tx.Transaction;
import io.cairngraph.store.KeyRange;
import io.cairngraph.store.Writes;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The keys that a search index has in the store. A commit that changes an element's indexed values writes a mark for it,
 * and the mark is deleted once the index's files durably hold that change. No two commits write the same mark, so
 * deleting one races with nothing.
 */
public final class SearchMarks {
    private static final AtomicLong SERIALS =
            new AtomicLong(ThreadLocalRandom.current().nextLong());

    private SearchMarks() {}

    /** Sets one commit's marks apart from those of every other. */
    public static byte[] newSerial() {
        return new Bytes(8).putLongBig(SERIALS.incrementAndGet()).finish();
    }

    /** The key that says which files the marks complete. Without it, the index must be built again. */
    public static byte[] stateKey(IndexDefinition index) {
        return Keys.indexPrefix(1, index.id(), Bytes.EMPTY);
    }

    /** Exclusive to a commit that changes the state where several processes may. */
    public static long stateGuard(IndexDefinition index) {
        return Guards.named(stateKey(index));
    }

    /** Where several processes follow the marks, none deletes any while another holds this lease. */
    public static String lease(IndexDefinition index) {
        return "marks " + index.id();
    }

    public static byte @Nullable [] state(Transaction transaction, IndexDefinition index) {
        return transaction.snapshot().get(stateKey(index));
    }

    /** Visits the marks after a key, which may be the state's, until the visitor returns false. */
    public static void scan(Transaction transaction, IndexDefinition index, byte[] after, Predicate<byte[]> visitor) {
        transaction
                .snapshot()
                .scan(KeyRange.withPrefix(stateKey(index)).after(after), entry -> visitor.test(entry.copyKey()));
    }

    public static Locator element(IndexDefinition index, byte[] mark) {
        return Locator.ofEntry(index.label(), mark);
    }

    public static boolean changesState(Writes writes, IndexDefinition index) {
        byte[] key = stateKey(index);
        int at = writes.find(key);
        return at < writes.size() && Arrays.equals(writes.key(at), key);
    }

    /** The elements that a commit marked. */
    public static List<Locator> in(Writes writes, IndexDefinition index) {
        byte[] prefix = stateKey(index);
        List<Locator> marked = new ArrayList<>(0);
        for (int at = writes.find(prefix); writes.startsWith(at, prefix); at++) {
            if (writes.kind(at) == Writes.Kind.INSERT) {
                marked.add(element(index, writes.key(at)));
            }
        }
        return marked;
    }
}
