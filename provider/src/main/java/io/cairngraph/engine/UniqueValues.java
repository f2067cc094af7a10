package io.cairngraph.engine;

import io.cairngraph.ConflictException;
import io.cairngraph.ConstraintException;
import io.cairngraph.catalog.ElementKind;
import io.cairngraph.catalog.IndexDefinition;
import io.cairngraph.catalog.Label;
import io.cairngraph.catalog.Reserved;
import io.cairngraph.codec.EdgeKey;
import io.cairngraph.codec.Keys;
import io.cairngraph.store.Commit;
import io.cairngraph.store.KeyRange;
import io.cairngraph.store.Snapshot;
import io.cairngraph.store.Writes;
import java.nio.ByteBuffer;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.StringJoiner;

/**
 * Holds one commit's new entries to their unique indexes. They are checked against the newest state, not the
 * transaction's, which may be older than the index; a guard covers the moment from there to the commit.
 */
final class UniqueValues {
    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    private record Claim(IndexDefinition index, byte[] entry) {}

    private final Transaction transaction;
    private final Snapshot newest;
    private final Map<ByteBuffer, Claim> claims = new LinkedHashMap<>();

    UniqueValues(Transaction transaction, Snapshot newest) {
        this.transaction = transaction;
        this.newest = newest;
    }

    void add(IndexDefinition index, byte[] entry) {
        Claim claim = new Claim(index, entry);
        if (claims.put(ByteBuffer.wrap(prefix(0, claim)), claim) != null) {
            throw duplicate(claim);
        }
    }

    void check(Commit commit) {
        if (claims.isEmpty()) {
            return;
        }
        Writes writes = commit.writes();
        writes.sort();
        claims.values().forEach(claim -> {
            commit.guard(Guards.named(prefix(0, claim)), Commit.Mode.EXCLUSIVE, newest.number());
            for (int partition = 1; partition <= transaction.catalog().keys().partitions(); partition++) {
                newest.scan(KeyRange.withPrefix(prefix(partition, claim)), holder -> {
                    byte[] key = holder.copyKey();
                    // A write to the holder's own entry can only be this commit giving the value up.
                    if (writes.startsWith(writes.find(key), key)) {
                        return true;
                    }
                    boolean knowable = transaction.snapshot.get(key) != null
                            || !claim.index().serves(transaction.number);
                    throw knowable ? duplicate(claim) : ConflictException.over(describe(claim));
                });
            }
        });
    }

    Optional<String> describe(long guard) {
        return claims.values().stream()
                .filter(claim -> Guards.named(prefix(0, claim)) == guard)
                .findFirst()
                .map(this::describe);
    }

    private static byte[] prefix(int partition, Claim claim) {
        return Keys.indexPrefix(partition, claim.index().id(), IndexEntries.values(claim.index(), claim.entry()));
    }

    private ConstraintException duplicate(Claim claim) {
        return new ConstraintException("Another " + claim.index().label() + " already has " + describe(claim)
                + ". The transaction was rolled back.");
    }

    private String describe(Claim claim) {
        return valuesOf(transaction, claim.index(), claim.entry()) + " in the unique index "
                + claim.index().name();
    }

    /** The indexed values of the element that an entry points to, for a message. */
    static String valuesOf(Transaction transaction, IndexDefinition index, byte[] entry) {
        Label label = index.label();
        StringJoiner text = new StringJoiner(", ");
        for (int keyId : index.keyIds()) {
            Object value;
            if (label.kind() == ElementKind.VERTEX) {
                value = transaction.value(Keys.vertexOfEntry(entry), keyId);
            } else {
                EdgeKey edge = Keys.edgeOfEntry(entry, label.id());
                byte[] row = transaction.edgeRow(edge);
                value = Reserved.isEnd(keyId)
                        ? transaction.idOf(keyId == Reserved.FROM ? edge.source() : edge.target())
                        : row == null ? null : transaction.edgeValue(label, row, keyId);
            }
            text.add(transaction.catalog().keyName(keyId) + " = "
                    + (value instanceof Several several ? several.values() : value));
        }
        return text.toString();
    }
}
