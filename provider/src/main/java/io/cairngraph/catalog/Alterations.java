package io.cairngraph.catalog;

import io.cairngraph.ConflictException;
import io.cairngraph.codec.Counters;
import io.cairngraph.codec.Keys;
import io.cairngraph.codec.ValueType;
import io.cairngraph.store.Commit;
import io.cairngraph.store.KeyRange;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Changes how stored rows read, without writing any: renames, dropped keys, defaults for old rows, dropped labels. Names
 * and columns belong to no snapshot, so open transactions see these changes too. Each takes a hook that may add to its
 * commit.
 */
public final class Alterations {
    private final Catalog catalog;

    public Alterations(Catalog catalog) {
        this.catalog = catalog;
    }

    public void rename(Label label, String name, Consumer<Commit> also) {
        catalog.changeRules(commit -> {
            label.checkOpen();
            if (label.name().equals(name)) {
                return List.of();
            }
            if (catalog.label(label.kind(), name) != null) {
                throw new IllegalArgumentException("Cannot rename " + label + ": the " + label.kind() + " label " + name
                        + " exists. Drop that one first.");
            }
            also.accept(commit);
            List<CatalogRow> rows = followDefaultNames(
                    index -> index.label().equals(label),
                    index -> IndexDefinition.defaultName(index.type(), name, catalog.keyNames(index)));
            rows.add(Catalog.labelRow(label.id(), label.kind(), name));
            return rows;
        });
    }

    /** In every label, and among meta-properties. */
    public void renameKey(String name, String newName, Consumer<Commit> also) {
        catalog.changeRules(commit -> {
            int keyId = catalog.keyId(name);
            if (keyId == Reserved.UNKNOWN) {
                throw new IllegalArgumentException("This graph has no key " + name + ".");
            }
            if (name.equals(newName)) {
                return List.of();
            }
            if (catalog.keyId(newName) != Reserved.UNKNOWN) {
                throw new IllegalArgumentException("Cannot rename " + name + ": this graph has, or once had, the key "
                        + newName + ", and two keys cannot be merged. Rename that one first.");
            }
            also.accept(commit);
            List<CatalogRow> rows = followDefaultNames(
                    index -> index.keyIds().contains(keyId),
                    index -> IndexDefinition.defaultName(
                            index.type(),
                            index.label().name(),
                            catalog.keyNames(index).stream()
                                    .map(key -> key.equals(name) ? newName : key)
                                    .toList()));
            rows.add(Catalog.keyRow(keyId, newName));
            return rows;
        });
    }

    /** An index that was never given a name would otherwise keep one that a new label or key may need. */
    private List<CatalogRow> followDefaultNames(
            Predicate<IndexDefinition> concerned, Function<IndexDefinition, String> newName) {
        return catalog.indexes().all().stream()
                .filter(concerned)
                .filter(index -> index.name()
                        .equals(IndexDefinition.defaultName(
                                index.type(), index.label().name(), catalog.keyNames(index))))
                .filter(index -> catalog.indexes().named(newName.apply(index)).isEmpty())
                .map(index -> Catalog.indexRow(index.named(newName.apply(index))))
                .collect(Collectors.toCollection(ArrayList::new));
    }

    /** Takes a key and its declaration from every element of a label. Says whether the label had either. */
    public boolean dropKey(Label label, int keyId, Consumer<Commit> also) {
        return catalog.changeRules(commit -> {
            LabelRules rules = label.rules();
            List<Column> columns = label.columns(keyId);
            if (columns.isEmpty() && rules.of(keyId) == null) {
                return List.of();
            }
            checkUnused(label, keyId, "drop the key");
            if (rules.proposed() != null) {
                throw new IllegalStateException("The schema of " + label + " is being changed. Wait for that job.");
            }
            also.accept(commit);
            List<CatalogRow> rows = new ArrayList<>();
            int firstLiveVersion = label.rows().firstLiveVersion(keyId);
            if (columns.stream().anyMatch(column -> !column.inRow())) {
                // Values outside the row have no column, so the row's version must tell the old ones from the new.
                rows.add(requiredColumn(label, 0, Reserved.BARRIER, ValueType.BOOLEAN, null));
                firstLiveVersion = label.rows().size() + 1;
            }
            rows.add(new CatalogRow(
                    CatalogRow.DROPPED_KEY,
                    label.id(),
                    keyId,
                    Map.of("columns", label.columnCount(), "version", firstLiveVersion)));
            if (rules.declared() != null) {
                rows.add(rules.declaring(rules.declared().without(List.of(keyId)))
                        .toRow(label));
            }
            columns.forEach(column -> commit.writes().delete(Keys.counter(Counters.owners(label.id(), column.id()))));
            return rows;
        });
    }

    /** Throws if an index or the TTL depends on the key, whose values are about to change unseen by them. */
    public void checkUnused(Label label, int keyId, String action) {
        String refusal = "Cannot " + action + " " + catalog.keyName(keyId) + " of " + label + ": ";
        for (IndexDefinition index : catalog.indexes().on(label)) {
            if (index.keyIds().contains(keyId)) {
                throw new IllegalArgumentException(refusal + "the index " + index.name() + " has it. Drop that first.");
            }
        }
        if (label.rules().lifetime().reads(keyId)) {
            throw new IllegalArgumentException(
                    refusal + "the label's TTL counts from it. Remove the TTL and run a sweep first.");
        }
    }

    /**
     * Declares a label, and makes its stored rows read the defaults of some keys that none of them has. Other commits
     * wait meanwhile, so that the counters are exact, and transactions that are open must then run again.
     */
    public void declareWithDefaults(Label label, Declaration declaration, List<Integer> keyIds, Consumer<Commit> also) {
        catalog.journal().changeAlone((newest, commit) -> {
            label.checkOpen();
            long elements = Counters.decode(newest.get(Keys.counter(Counters.elements(label.id()))));
            List<CatalogRow> rows = new ArrayList<>();
            for (int keyId : keyIds) {
                checkUnused(label, keyId, "give stored elements a default for");
                if (label.hasValues(newest, keyId)) {
                    throw ConflictException.over("the new key " + catalog.keyName(keyId) + " of " + label);
                }
                Object fill = Objects.requireNonNull(
                        Objects.requireNonNull(declaration.keys().get(keyId)).defaultValue());
                commit.count(Counters.owners(label.id(), label.columnCount() + rows.size()), elements);
                rows.add(requiredColumn(label, rows.size(), keyId, ValueType.of(fill), fill));
            }
            rows.add(label.rules().declaring(declaration).toRow(label));
            also.accept(commit);
            return rows;
        });
    }

    /** A column that every row written from now on has a place for, so that the older rows can be told apart. */
    private static CatalogRow requiredColumn(
            Label label, int earlier, int keyId, ValueType type, @Nullable Object fill) {
        Map<String, Object> fields = new TreeMap<>(Map.of(
                "key", keyId, "type", type.code(), "position", label.rows().size() + earlier, "barrier", true));
        fields.compute("fill", (name, absent) -> fill);
        return new CatalogRow(CatalogRow.COLUMN, label.id(), label.columnCount() + earlier, fields);
    }

    /** Frees the name of a closed label that has no elements or indexes left. Its id is never used again. */
    public void retire(Label label) {
        catalog.changeRules(commit -> {
            if (label.kind() == ElementKind.EDGE) {
                for (int partition = 1; partition <= catalog.keys().partitions(); partition++) {
                    commit.deleteRange(new KeyRange(
                            Keys.edgeSource(partition, label.id(), 0),
                            Keys.edgeSource(partition, label.id(), Long.MAX_VALUE)));
                }
            }
            Map<String, Object> fields =
                    Map.of("name", label.name(), "kind", label.kind().name(), "retired", true);
            return List.of(new CatalogRow(CatalogRow.LABEL, label.id(), 0, fields), LabelRules.NONE.toRow(label));
        });
    }
}
