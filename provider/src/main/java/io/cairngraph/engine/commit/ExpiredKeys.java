package io.cairngraph.engine.commit;

import io.cairngraph.catalog.Label;
import io.cairngraph.codec.Bytes;
import io.cairngraph.codec.EdgeKey;
import io.cairngraph.codec.Keys;
import io.cairngraph.engine.record.StoredElement;
import io.cairngraph.engine.record.VertexRecord;
import io.cairngraph.engine.tx.EngineCore;
import io.cairngraph.engine.tx.Transaction;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Expiry for a bulk load, which knows elements by keys only. The element of a key is the one that it is the row, the id
 * row or an index entry of.
 */
public final class ExpiredKeys {
    private ExpiredKeys() {}

    /** Whether the key has an element that is stored and has not expired. */
    public static boolean isAlive(Transaction transaction, byte[] key) {
        StoredElement element = elementOf(transaction, key);
        return element != null && !transaction.hasExpired(element);
    }

    /** Whether a vertex that is about to be stored is past its TTL. */
    public static boolean isOver(Transaction transaction, VertexRecord vertex) {
        return transaction.expiry().isOver(new StoredElement.OfVertex(vertex), transaction.now());
    }

    /** As for a vertex. */
    public static boolean isOver(Transaction transaction, Label label, EdgeKey edge, byte[] row) {
        return transaction.expiry().isOver(new StoredElement.OfEdge(label, edge, row), transaction.now());
    }

    /** Removes those elements of the keys that have expired, by commits of its own. */
    public static void remove(EngineCore engine, List<byte[]> keys) {
        while (true) {
            ExpiredHolders expiredHolders = new ExpiredHolders();
            try (Transaction newest = engine.beginUnfiltered()) {
                for (byte[] key : keys) {
                    StoredElement element = elementOf(newest, key);
                    if (element != null && newest.hasExpired(element)) {
                        expiredHolders.add(element);
                    }
                }
            }
            if (expiredHolders.isEmpty()) {
                return;
            }
            expiredHolders.remove(engine);
        }
    }

    private static @Nullable StoredElement elementOf(Transaction transaction, byte[] key) {
        byte[] value = transaction.snapshot().get(key);
        if (value == null) {
            return null;
        }
        return switch (Keys.type(key)) {
            case Keys.TAG -> transaction.storedVertex(Keys.vertex(key));
            case Keys.EDGE -> transaction.storedEdge(Keys.edgeOf(key));
            case Keys.VERTEX_ID -> transaction.storedVertex(Keys.vertexOfIdValue(value));
            case Keys.EDGE_ID -> transaction.storedEdge(Keys.edgeOfIdValue(value));
            default ->
                transaction
                        .catalog()
                        .indexes()
                        .withId(Bytes.intLittle(key, Keys.ITEM_LENGTH))
                        .map(index -> UniqueValues.owner(transaction, index, key))
                        .orElse(null);
        };
    }
}
