package io.cairngraph.engine;

import io.cairngraph.ConstraintException;
import io.cairngraph.catalog.Catalog;
import io.cairngraph.catalog.ElementKind;
import io.cairngraph.catalog.IndexDefinition;
import io.cairngraph.catalog.IndexDefinition.State;
import io.cairngraph.catalog.Indexes;
import io.cairngraph.catalog.Label;
import io.cairngraph.catalog.Ordinals;
import io.cairngraph.codec.Bytes;
import io.cairngraph.codec.Counters;
import io.cairngraph.codec.EdgeKey;
import io.cairngraph.codec.Keys;
import io.cairngraph.engine.IndexEntries.Entry;
import io.cairngraph.store.Commit;
import io.cairngraph.store.GuardViolation;
import io.cairngraph.store.KeyRange;
import io.cairngraph.store.Snapshot;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.apache.tinkerpop.gremlin.structure.Graph;
import org.apache.tinkerpop.gremlin.structure.util.ElementHelper;
import org.jspecify.annotations.Nullable;

/**
 * Creates and drops indexes while writes go on.
 *
 * <p>Once an index is defined, every commit keeps it up. The entries of the elements that were there before are then
 * written in batches, each of which fails and is read again if one of its elements has changed meanwhile. No user's
 * commit waits for the build or fails because of it, and the build waits for no transaction.
 */
public final class IndexBuilder {
    public static final int MAX_KEYS = 16;

    private static final int BATCH = 20_000;
    private static final int DUPLICATES_NAMED = 5;

    private final Engine engine;

    IndexBuilder(Engine engine) {
        this.engine = engine;
    }

    /** Returns once the index is usable. If the same index exists, that one is returned, or its build is finished. */
    public synchronized IndexDefinition create(
            ElementKind kind, String labelName, List<String> keyNames, boolean unique, @Nullable String name) {
        validate(kind, labelName, keyNames);
        Catalog catalog = engine.catalog();
        engine.catchUp();
        Label label = catalog.ensureLabel(kind, labelName);
        List<Integer> keyIds = keyNames.stream().map(catalog::ensureKey).toList();
        String chosen = name != null ? name : defaultName(catalog, label, keyNames);
        catalog.defineIndex(indexes ->
                existing(indexes, label, keyIds, unique, name, chosen).isPresent()
                        ? Optional.empty()
                        : Optional.of(new IndexDefinition(
                                catalog.nextIndexId(), chosen, label, keyIds, unique, State.BUILDING, 0)));
        IndexDefinition index =
                existing(catalog.indexes(), label, keyIds, unique, name, chosen).orElseThrow();
        if (index.state() == State.BUILDING) {
            try {
                build(index);
            } catch (RuntimeException e) {
                if (!engine.isClosed()) {
                    catalog.dropIndex(index.id());
                }
                throw e;
            }
        }
        return catalog.indexes().withId(index.id()).orElseThrow();
    }

    /** Whether there was such an index. */
    public synchronized boolean drop(String name) {
        engine.catchUp();
        Optional<IndexDefinition> index = engine.catalog().indexes().named(name);
        index.ifPresent(found -> engine.catalog().dropIndex(found.id()));
        return index.isPresent();
    }

    private static void validate(ElementKind kind, String label, List<String> keys) {
        ElementHelper.validateLabel(label);
        if (keys.isEmpty() || keys.size() > MAX_KEYS || Set.copyOf(keys).size() < keys.size()) {
            throw new IllegalArgumentException(
                    "An index needs from 1 to " + MAX_KEYS + " different keys, but got " + keys);
        }
        for (String key : keys) {
            boolean isEnd = kind == ElementKind.EDGE && (key.equals("~from") || key.equals("~to"));
            if (key.isEmpty() || (Graph.Hidden.isHidden(key) && !isEnd)) {
                throw new IllegalArgumentException(
                        "Cannot index \"" + key + "\": use property keys, or on edges also ~from and ~to");
            }
        }
    }

    private static String defaultName(Catalog catalog, Label label, List<String> keys) {
        String name = label.name() + "(" + String.join(",", keys) + ")";
        boolean clash = catalog.indexes()
                .named(name)
                .filter(other -> other.label().kind() != label.kind())
                .isPresent();
        return clash ? label.kind() + ":" + name : name;
    }

    private static Optional<IndexDefinition> existing(
            Indexes indexes, Label label, List<Integer> keyIds, boolean unique, @Nullable String wanted, String name) {
        Optional<IndexDefinition> alike = indexes.on(label).stream()
                .filter(index -> index.keyIds().equals(keyIds))
                .findFirst();
        Optional<IndexDefinition> found = indexes.named(name).or(() -> alike);
        if (found.isPresent()
                && !(found.equals(alike)
                        && found.get().unique() == unique
                        && (wanted == null || wanted.equals(found.get().name())))) {
            throw new IllegalArgumentException("The index " + found.get().name() + " already exists with "
                    + (!found.equals(alike)
                            ? "other keys"
                            : found.get().unique() != unique ? "unique: " + !unique : "the same keys")
                    + ". Drop it first to change it.");
        }
        return found;
    }

    private void build(IndexDefinition index) {
        Keys keys = engine.catalog().keys();
        Label label = index.label();
        if (label.kind() == ElementKind.VERTEX) {
            for (Ordinals.Range range : engine.catalog().ordinals().ranges(label)) {
                for (int partition = 1; partition <= keys.partitions(); partition++) {
                    fill(
                            index,
                            new KeyRange(
                                    Keys.vertexPrefix(partition, Keys.TAG, range.from()),
                                    Keys.vertexPrefix(partition, Keys.TAG, range.to())));
                }
            }
        } else {
            fill(index, KeyRange.withPrefix(Keys.typePrefix(Keys.EDGE)));
        }
        // Commits that checked uniqueness against the partial index must check again.
        engine.catalog().defineIndex(indexes -> indexes.withId(index.id()));
        finish(index);
        engine.catalog().defineIndex(indexes -> indexes.withId(index.id()).map(built -> built.in(State.READY)));
    }

    private void fill(IndexDefinition index, KeyRange whole) {
        int size = BATCH;
        for (KeyRange unread = whole; unread != null; ) {
            try (Snapshot snapshot = engine.snapshot()) {
                Batch batch = new Batch(snapshot, index, size);
                boolean finished = snapshot.scan(unread, batch);
                if (batch.commit.writes().size() > 0) {
                    engine.commit(batch.commit);
                }
                unread = finished ? null : unread.after(batch.lastKey);
                size = Math.min(BATCH, size * 2);
            } catch (GuardViolation changedMeanwhile) {
                size = Math.max(1, size / 4);
            }
        }
    }

    private final class Batch implements Snapshot.Visitor {
        final Commit commit = new Commit();
        byte[] lastKey = Bytes.EMPTY;
        private final Keys keys = engine.catalog().keys();
        private final Snapshot snapshot;
        private final IndexDefinition index;
        private int room;

        Batch(Snapshot snapshot, IndexDefinition index, int size) {
            this.snapshot = snapshot;
            this.index = index;
            this.room = size;
            check(Catalog.RULES_GUARD);
        }

        @Override
        public boolean visit(Snapshot.Entry stored) {
            byte[] key = stored.key();
            Label label = index.label();
            if (Keys.labelId(key) != label.id()) {
                return true;
            }
            List<Entry> entries;
            if (label.kind() == ElementKind.VERTEX) {
                int vertex = Keys.vertex(key);
                entries =
                        IndexEntries.of(keys, index, VertexRecord.read(snapshot, keys, vertex, label, stored.value()));
                check(Guards.vertex(vertex));
            } else {
                EdgeKey edge = Keys.edgeOf(key);
                entries = IndexEntries.of(keys, index, edge, stored.value());
                check(Guards.edge(edge));
                check(Guards.existence(edge.source()));
                check(Guards.existence(edge.target()));
            }
            entries.forEach(entry -> commit.writes().put(entry.key(), Bytes.EMPTY));
            if (--room > 0) {
                return true;
            }
            lastKey = stored.copyKey();
            return false;
        }

        private void check(long guard) {
            commit.guard(guard, Commit.Mode.CHECK, snapshot.number());
        }
    }

    /** Looks for duplicates and sets the counter, which commits have so far changed without knowing what was there. */
    private void finish(IndexDefinition index) {
        try (Transaction transaction = engine.begin(Access.UNRESTRICTED)) {
            IndexCursor cursor = new IndexCursor(() -> transaction, index, IndexCursor.EVERYTHING, -1, false, BATCH);
            Set<String> duplicates = new LinkedHashSet<>();
            byte[] previous = Bytes.EMPTY;
            long count = 0;
            for (byte[] entry = cursor.next();
                    entry != null && duplicates.size() < DUPLICATES_NAMED;
                    entry = cursor.next()) {
                count++;
                byte[] values = index.unique() ? IndexEntries.values(index, entry) : Bytes.EMPTY;
                if (index.unique() && Arrays.equals(values, previous) && isComplete(transaction, index, entry)) {
                    duplicates.add(UniqueValues.valuesOf(transaction, index, entry));
                }
                previous = values;
            }
            if (!duplicates.isEmpty()) {
                throw new ConstraintException("Cannot create the unique index " + index.name() + ": more than one "
                        + index.label() + " has " + String.join("; ", duplicates) + ". Remove the duplicates first.");
            }
            Commit commit = new Commit();
            commit.count(Counters.entries(index.id()), count - transaction.stored(Counters.entries(index.id())));
            engine.commit(commit);
        } catch (GuardViolation e) {
            throw new IllegalStateException("A commit without guards was refused", e);
        }
    }

    private static boolean isComplete(Transaction transaction, IndexDefinition index, byte[] entry) {
        Keys keys = transaction.catalog().keys();
        List<Entry> entries;
        if (index.label().kind() == ElementKind.VERTEX) {
            entries = IndexEntries.of(keys, index, transaction.vertex(Keys.vertexOfEntry(entry)));
        } else {
            EdgeKey edge = Keys.edgeOfEntry(entry, index.label().id());
            entries = IndexEntries.of(keys, index, edge, transaction.edgeRow(edge));
        }
        return entries.stream().anyMatch(Entry::complete);
    }
}
