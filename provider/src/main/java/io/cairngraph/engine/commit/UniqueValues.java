package io.cairngraph.engine.commit;

import io.cairngraph.ConflictException;
import io.cairngraph.ConstraintException;
import io.cairngraph.StorageException;
import io.cairngraph.catalog.ElementKind;
import io.cairngraph.catalog.IndexDefinition;
import io.cairngraph.catalog.Label;
import io.cairngraph.catalog.Reserved;
import io.cairngraph.codec.EdgeKey;
import io.cairngraph.codec.Keys;
import io.cairngraph.engine.record.IndexEntries;
import io.cairngraph.engine.record.MultiValue;
import io.cairngraph.engine.record.StoredElement;
import io.cairngraph.engine.tx.Guards;
import io.cairngraph.engine.tx.Transaction;
import io.cairngraph.store.Commit;
import io.cairngraph.store.KeyRange;
import io.cairngraph.store.Snapshot;
import io.cairngraph.store.Writes;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.StringJoiner;

/**
 * Holds one commit's new entries to their unique indexes. They are checked against the newest state, not the
 * transaction's, which may be older than the index; a guard covers the moment from there to the commit.
 */
public final class UniqueValues {
    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    private record Claim(IndexDefinition index, byte[] entry) {}

    private final Transaction transaction;
    private final Transaction newest;
    private final ExpiredHolders expiredHolders;
    private final Map<ByteBuffer, Claim> claims = new LinkedHashMap<>();

    public UniqueValues(Transaction transaction, Transaction newest, ExpiredHolders expiredHolders) {
        this.transaction = transaction;
        this.expiredHolders = expiredHolders;
        this.newest = newest;
    }

    void add(IndexDefinition index, byte[] entry) {
        Claim claim = new Claim(index, entry);
        if (claims.put(ByteBuffer.wrap(prefix(0, claim)), claim) != null) {
            throw duplicate(claim);
        }
    }

    /** Returns the edges that hold a value and must go with this commit, since it condemns one of their ends. */
    List<StoredElement.OfEdge> check(Commit commit) {
        if (claims.isEmpty()) {
            return List.of();
        }
        List<StoredElement.OfEdge> leaving = new ArrayList<>();
        Writes writes = commit.writes();
        writes.sort();
        claims.values().forEach(claim -> {
            commit.guard(Guards.named(prefix(0, claim)), Commit.Mode.EXCLUSIVE, newest.number());
            Snapshot.Visitor holders = holder -> {
                byte[] key = holder.copyKey();
                int write = writes.find(key);
                if (!writes.startsWith(write, key) || writes.kind(write) != Writes.Kind.DELETE) {
                    displace(claim, key, leaving);
                }
                return true;
            };
            for (int partition = 1; partition <= transaction.catalog().keys().partitions(); partition++) {
                newest.cache()
                        .indexes
                        .scan(
                                newest.snapshot(),
                                claim.index(),
                                KeyRange.withPrefix(prefix(partition, claim)),
                                false,
                                holders);
            }
        });
        return leaving;
    }

    private void displace(Claim claim, byte[] entry, List<StoredElement.OfEdge> leaving) {
        StoredElement holder = owner(newest, claim.index(), entry);
        boolean wasStored = transaction.snapshot().get(entry) != null;
        if (newest.hasExpired(holder)) {
            expiredHolders.add(holder);
        } else if (wasStored
                && holder instanceof StoredElement.OfEdge edge
                && Objects.requireNonNull(transaction.buffer()).dropsEndOf(edge.key())) {
            leaving.add(Objects.requireNonNull(transaction.storedEdge(edge.key())));
        } else {
            throw wasStored || !claim.index().serves(transaction.number())
                    ? duplicate(claim)
                    : ConflictException.over(describe(claim));
        }
    }

    /** The element that an entry of the transaction's snapshot points to. */
    public static StoredElement owner(Transaction transaction, IndexDefinition index, byte[] entry) {
        StoredElement owner = index.label().kind() == ElementKind.VERTEX
                ? transaction.storedVertex(Keys.vertexOfEntry(entry))
                : transaction.storedEdge(Keys.edgeOfEntry(entry, index.label().id()));
        if (owner == null) {
            throw new StorageException("The graph is damaged: the index " + index.name()
                    + " has an entry for an element that is not there. Run cairn verify --repair.");
        }
        return owner;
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
        IndexDefinition index = claim.index();
        if (!transaction.access().sees(transaction.catalog(), index)) {
            return "these values in a unique index";
        }
        return valuesOf(transaction, index, claim.entry())
                + (index.isInternal()
                        ? ", which its multiplicity allows only once"
                        : " in the unique index " + index.name());
    }

    /** The indexed values of the element that an entry points to, for a message. */
    public static String valuesOf(Transaction transaction, IndexDefinition index, byte[] entry) {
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
                    + (value instanceof MultiValue multi ? multi.values() : value));
        }
        return text.toString();
    }
}
