package io.cairngraph.catalog;

import io.cairngraph.IndexType;
import io.cairngraph.StorageException;
import io.cairngraph.codec.Bytes;
import io.cairngraph.codec.Counters;
import io.cairngraph.codec.Fields;
import io.cairngraph.codec.Keys;
import io.cairngraph.codec.ValueType;
import io.cairngraph.store.Commit;
import io.cairngraph.store.KeyRange;
import io.cairngraph.store.Snapshot;
import io.cairngraph.store.Store;
import io.cairngraph.store.Writes;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/**
 * The names and definitions of one space, kept in step with the store by replaying its catalog rows. The ids of keys,
 * labels and columns are never reused, so the newest catalog describes every snapshot.
 */
public final class Catalog {
    /** Every commit checks this guard, and whatever changes what a commit must derive or check takes it. */
    public static final long RULES_GUARD = 2;

    public static final int MAX_NAME_LENGTH = 4096;
    public static final int MAX_KEYS = 1 << Ids.KEY_BITS;
    public static final int MAX_LABELS = 1 << 16;

    private static final int MAX_ROW_COLUMNS = 64;

    private final Keys keys;
    private final Extents extents;
    private final Ids ids;
    private final Journal journal;
    private final Ordinals ordinals;
    private final Sequence sequence;
    private final Rules rules = new Rules(this);
    private final Map<String, Integer> keyIds = new ConcurrentHashMap<>();
    private final Map<Integer, String> keyNames = new ConcurrentHashMap<>();
    private final Map<String, Label> vertexLabelsByName = new ConcurrentHashMap<>();
    private final Map<String, Label> edgeLabelsByName = new ConcurrentHashMap<>();
    private final ReentrantReadWriteLock rulesLock = new ReentrantReadWriteLock(true);
    private final AtomicInteger version = new AtomicInteger();
    private volatile Labels labels = new Labels();
    private volatile Labels vertexLabels = new Labels();
    private volatile Labels edgeLabels = new Labels();
    private volatile Indexes indexes = Indexes.NONE;
    private volatile int nextKeyId = Reserved.FIRST_USER_KEY;
    private volatile int nextIndexId = 1;

    /** {@code catchUp} replays the store's newest commits into this catalog, and gives the number of the last. */
    public Catalog(Store store, SpaceHeader header, LongSupplier catchUp) {
        this.keys = new Keys(header.partitions());
        this.extents = new Extents(header.idBase(), store::oldestSnapshot);
        this.ids = new Ids(header.idBase(), extents);
        this.journal = new Journal(store, catchUp, row -> apply(row, 0));
        this.ordinals = new Ordinals(store, journal, extents, this::startNextIdBlock);
        this.sequence = new Sequence(journal);
        Reserved.NAMES.forEach(this::nameKey);
    }

    public Keys keys() {
        return keys;
    }

    public Ids ids() {
        return ids;
    }

    public Ordinals ordinals() {
        return ordinals;
    }

    /** The source of ranks and occurrence numbers. */
    public Sequence sequence() {
        return sequence;
    }

    /**
     * For a copy of a space whose original may have gone on, as after a restore: no id that is generated from now on was
     * generated there, but for a chance of about one in a million. Nothing else may be writing.
     */
    public void startNewIds() {
        journal.changeAlone((newest, commit) -> {
            SpaceHeader.raiseFormat(commit);
            List<CatalogRow> rows = new ArrayList<>(ordinals.abandonLeases());
            rows.add(ids.newBlock(newest, keys, true));
            rows.add(sequence.leap());
            return rows;
        });
    }

    /** Alone, since a transaction under way may have supplied an id in that block. */
    private void startNextIdBlock() {
        journal.changeAlone((newest, commit) -> {
            SpaceHeader.raiseFormat(commit);
            return List.of(ids.newBlock(newest, keys, false));
        });
    }

    public Rules rules() {
        return rules;
    }

    Journal journal() {
        return journal;
    }

    /** Changes whenever a key, label, column or index does. */
    public int version() {
        return version.get();
    }

    /** {@link Reserved#UNKNOWN} unless the name is that of a user's key. */
    public int keyId(@Nullable String name) {
        Integer id = name == null ? null : keyIds.get(name);
        return id == null || id < Reserved.FIRST_USER_KEY ? Reserved.UNKNOWN : id;
    }

    public String keyName(int keyId) {
        String name = keyNames.get(keyId);
        if (name == null) {
            throw new StorageException("The graph is damaged: the catalog has no key " + keyId);
        }
        return name;
    }

    public List<String> keyNames(IndexDefinition index) {
        return index.keyIds().stream().map(this::keyName).toList();
    }

    /** The id of a user's key, or of {@code ~from} or {@code ~to}. */
    public int ensureKey(String name) {
        if (!keyIds.containsKey(name)) {
            journal.append(() -> keyIds.containsKey(name)
                    ? List.of()
                    : List.of(keyRow(below(MAX_KEYS, nextKeyId, "property keys"), name)));
        }
        return Objects.requireNonNull(keyIds.get(name));
    }

    public @Nullable Label label(ElementKind kind, @Nullable String name) {
        return name == null ? null : byName(kind).get(name);
    }

    public Label label(int id) {
        Label label = labelOrNull(id);
        if (label == null) {
            throw new StorageException("The graph is damaged: the catalog has no label " + id);
        }
        return label;
    }

    public @Nullable Label labelOrNull(int id) {
        List<Label> all = labels;
        return id < 1 || id > all.size() ? null : all.get(id - 1);
    }

    /** Above every label's id. */
    public int labelLimit() {
        return labels.size() + 1;
    }

    /** Without those that were dropped. */
    public List<Label> labels(ElementKind kind) {
        return kind == ElementKind.VERTEX ? vertexLabels : edgeLabels;
    }

    public Label ensureLabel(ElementKind kind, String name) {
        if (label(kind, name) == null) {
            journal.append(() -> label(kind, name) != null
                    ? List.of()
                    : List.of(labelRow(below(MAX_LABELS, labels.size() + 1, "labels"), kind, name)));
        }
        return Objects.requireNonNull(label(kind, name));
    }

    static CatalogRow keyRow(int id, String name) {
        return new CatalogRow(CatalogRow.KEY, id, 0, Map.of("name", checked(name)));
    }

    static CatalogRow labelRow(int id, ElementKind kind, String name) {
        return new CatalogRow(CatalogRow.LABEL, id, 0, Map.of("name", checked(name), "kind", kind.name()));
    }

    /** The row column for a key and type; null if there is none and the row has no room for more. */
    public @Nullable Column ensureRowColumn(Label label, int keyId, ValueType type) {
        Column column = label.rows().find(keyId, type);
        if (column != null || !hasRoom(label, keyId)) {
            return column;
        }
        journal.append(() -> label.rows().find(keyId, type) != null || !hasRoom(label, keyId)
                ? List.of()
                : newColumn(label, keyId, type, label.rows().size()));
        return label.rows().find(keyId, type);
    }

    /** Records that a label has values of this key and type outside its rows. */
    public void ensureOutsideColumn(Label label, int keyId, ValueType type) {
        if (label.outsideColumn(keyId, type) == null) {
            journal.append(() -> label.outsideColumn(keyId, type) != null
                    ? List.of()
                    : newColumn(label, keyId, type, Column.OUTSIDE_ROW));
        }
    }

    private static boolean hasRoom(Label label, int keyId) {
        return keyId < Reserved.FIRST_USER_KEY || label.rows().size() < MAX_ROW_COLUMNS;
    }

    private static List<CatalogRow> newColumn(Label label, int keyId, ValueType type, int position) {
        return List.of(new CatalogRow(
                CatalogRow.COLUMN,
                label.id(),
                label.columnCount(),
                Map.of("key", keyId, "type", type.code(), "position", position)));
    }

    public Indexes indexes() {
        return indexes;
    }

    /** Ids are never reused, so that no old snapshot can mistake one index for another. */
    public int nextIndexId() {
        return nextIndexId;
    }

    /**
     * Stores what {@code plan} makes of the current definitions, if anything; it may add to the commit. Commits under way
     * are derived again, even if the definition is the same as before.
     */
    public boolean defineIndex(BiFunction<Indexes, Commit, Optional<IndexDefinition>> plan) {
        return changeRules(commit ->
                plan.apply(indexes, commit).stream().map(Catalog::indexRow).toList());
    }

    static CatalogRow indexRow(IndexDefinition index) {
        Map<String, Object> fields = new HashMap<>(Map.of(
                "name", checked(index.name()),
                "label", index.label().id(),
                "keys", index.keyIds().stream().mapToInt(Integer::intValue).toArray(),
                "unique", index.unique(),
                "state", index.state().name()));
        if (index.isSearch()) {
            fields.put("type", index.type().name());
            fields.put("options", new TreeMap<>(index.options()));
        }
        return new CatalogRow(CatalogRow.INDEX, index.id(), 0, fields);
    }

    /** Removes a definition together with its entries. */
    public void dropIndex(int id) {
        changeRules(commit -> {
            for (int partition = 1; partition <= keys.partitions(); partition++) {
                commit.deleteRange(KeyRange.withPrefix(Keys.indexPrefix(partition, id, Bytes.EMPTY)));
            }
            commit.writes().delete(Keys.counter(Counters.entries(id)));
            return List.of(new CatalogRow(CatalogRow.INDEX, id, 0, Map.of("dropped", true)));
        });
    }

    /** While this is held, this process changes nothing that takes {@link #RULES_GUARD}. */
    public Lock steadyRules() {
        return rulesLock.readLock();
    }

    boolean changeRules(Function<Commit, List<CatalogRow>> plan) {
        rulesLock.writeLock().lock();
        try {
            return journal.change(commit -> {
                commit.guard(RULES_GUARD, Commit.Mode.EXCLUSIVE, Long.MAX_VALUE);
                return plan.apply(commit);
            });
        } finally {
            rulesLock.writeLock().unlock();
        }
    }

    /** Reads the whole catalog, at the start or when the store cannot say what changed. */
    public void load(Snapshot snapshot) {
        Set<Integer> withUnusedOrdinals = new HashSet<>();
        snapshot.scan(KeyRange.withPrefix(Keys.typePrefix(Keys.CATALOG)), entry -> {
            CatalogRow row = CatalogRow.decode(entry.key(), entry.value());
            if (row.kind() == CatalogRow.UNUSED_ORDINALS) {
                withUnusedOrdinals.add(row.id());
            }
            apply(row, snapshot.number());
            return true;
        });
        ordinals.keepUnusedOf(withUnusedOrdinals);
    }

    /** Says whether the commit drops a key, after which stored rows no longer read as they did. */
    public boolean apply(Store.Change change) {
        boolean dropsKey = false;
        Writes writes = change.writes();
        byte[] prefix = Keys.typePrefix(Keys.CATALOG);
        for (int i = writes.find(prefix); writes.startsWith(i, prefix); i++) {
            CatalogRow row = CatalogRow.decode(writes.key(i), writes.value(i));
            apply(row, change.number());
            dropsKey |= row.kind() == CatalogRow.DROPPED_KEY;
        }
        return dropsKey;
    }

    /** A row that the journal appended comes a second time with its commit, so applying must be idempotent. */
    private synchronized void apply(CatalogRow row, long number) {
        switch (row.kind()) {
            case CatalogRow.SPACE -> {}
            case CatalogRow.KEY -> nameKey(row.id(), row.get("name", String.class));
            case CatalogRow.LABEL -> nameLabel(row);
            case CatalogRow.COLUMN ->
                label(row.id())
                        .add(
                                new Column(
                                        row.subId(),
                                        row.get("key", Integer.class),
                                        ValueType.ofCode(row.get("type", Integer.class)),
                                        row.get("position", Integer.class)),
                                row.fields().containsKey("barrier"),
                                row.fields().get("fill"));
            case CatalogRow.EXTENTS -> {
                // A row is deleted only where another covers its extents.
                if (!row.fields().isEmpty()) {
                    int labelId = row.get("label", Integer.class);
                    extents.apply(row, labelId == 0 ? null : label(labelId), number);
                }
            }
            case CatalogRow.ID_BLOCK -> {
                if (ids.addBlock(row.id() * Ids.BLOCK_SIZE)) {
                    rules.noteReshaped();
                }
                extents.advance(row);
            }
            case CatalogRow.UNUSED_ORDINALS -> ordinals.applyUnused(row);
            case CatalogRow.REVOKED_ORDINALS -> ordinals.applyRevoked(row);
            case CatalogRow.SEQUENCE -> sequence.apply(row);
            case CatalogRow.INDEX -> applyIndex(row, number);
            case CatalogRow.DROPPED_KEY -> {
                Label label = label(row.id());
                if (label.drop(
                        row.subId(), row.get("columns", Integer.class), row.get("version", Integer.class), number)) {
                    rules.noteReshaped();
                }
            }
            case CatalogRow.RULES -> rules.applyToLabel(row);
            case CatalogRow.SPACE_RULES -> rules.applyToSpace(row, number);
            default ->
                throw new StorageException("The catalog is damaged: it has a row of the unknown kind " + row.kind());
        }
        version.incrementAndGet();
    }

    private void nameKey(int id, String name) {
        String former = keyNames.put(id, name);
        keyIds.put(name, id);
        if (former != null && !former.equals(name)) {
            keyIds.remove(former, id);
        }
        nextKeyId = Math.max(nextKeyId, id + 1);
    }

    private void nameLabel(CatalogRow row) {
        String name = row.get("name", String.class);
        Label label = labelOrNull(row.id());
        if (label == null) {
            label = new Label(row.id(), ElementKind.valueOf(row.get("kind", String.class)), name);
            labels = labels.with(label);
            if (label.kind() == ElementKind.VERTEX) {
                vertexLabels = vertexLabels.with(label);
            } else {
                edgeLabels = edgeLabels.with(label);
            }
        } else if (!label.name().equals(name)) {
            byName(label.kind()).remove(label.name(), label);
            label.rename(name);
        }
        if (!row.fields().containsKey("retired")) {
            byName(label.kind()).put(name, label);
        } else if (!label.isRetired()) {
            label.retire();
            byName(label.kind()).remove(name, label);
            vertexLabels = vertexLabels.withoutRetired();
            edgeLabels = edgeLabels.withoutRetired();
            rules.noteReshaped();
        }
    }

    private void applyIndex(CatalogRow row, long number) {
        nextIndexId = Math.max(nextIndexId, row.id() + 1);
        if (row.fields().containsKey("dropped")) {
            indexes = indexes.replacing(row.id(), null);
            return;
        }
        IndexDefinition.State state = IndexDefinition.State.valueOf(row.get("state", String.class));
        long since = indexes.withId(row.id())
                .filter(known -> known.state() == state)
                .map(IndexDefinition::since)
                .orElse(number);
        indexes = indexes.replacing(
                row.id(),
                new IndexDefinition(
                        row.id(),
                        row.get("name", String.class),
                        label(row.get("label", Integer.class)),
                        Arrays.stream(row.get("keys", int[].class)).boxed().toList(),
                        row.get("unique", Boolean.class),
                        IndexType.valueOf((String) row.fields().getOrDefault("type", IndexType.ORDERED.name())),
                        Fields.of(row.fields().getOrDefault("options", Map.of()))
                                .values(),
                        state,
                        since));
    }

    private Map<String, Label> byName(ElementKind kind) {
        return kind == ElementKind.VERTEX ? vertexLabelsByName : edgeLabelsByName;
    }

    private static String checked(String name) {
        if (name.length() > MAX_NAME_LENGTH) {
            throw new IllegalArgumentException("A label, key or index name may have at most " + MAX_NAME_LENGTH
                    + " characters, but the one that starts \"" + name.substring(0, 40) + "\" has " + name.length());
        }
        return name;
    }

    private static int below(int limit, int id, String things) {
        if (id >= limit) {
            throw new IllegalStateException("A graph may have fewer than " + limit + " distinct " + things);
        }
        return id;
    }
}
