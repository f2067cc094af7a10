package io.cairngraph.loader.suggest;

import com.carrotsearch.hppc.LongHashSet;
import io.cairngraph.loader.input.LoadOptions;
import io.cairngraph.loader.table.Names;
import io.cairngraph.loader.table.PlainHeader;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/** Finds the keys of tables, and the columns that refer to them: from their names, confirmed by their values. */
final class KeyFinder {
    /** The least share of a column's values that must be keys of the table that it is named after. */
    private static final double MOSTLY = 0.8;

    private static final Pattern SAME_TABLE = Pattern.compile(
            "parent.*|.*manager|mgr|reportsto|boss|supervisor|replyof|replyto|inreplyto|mother|father|referredby");

    private final List<TableProfile> tables;
    private final List<Draft> drafts;

    /** @param drafts takes the tables that only the ends of edges imply */
    KeyFinder(List<TableProfile> tables, List<Draft> drafts) {
        this.tables = tables;
        this.drafts = drafts;
    }

    void find() {
        tables.forEach(KeyFinder::keyByName);
        tables.stream()
                .filter(table -> table.draft.key.isEmpty() && table.draft.ends.isEmpty())
                .forEach(this::keyByValues);
        for (TableProfile table : tables) {
            for (int cell = 0; cell < table.columns.size(); cell++) {
                if (!table.draft.key.contains(cell) && cell != table.draft.labelCell && !table.draft.isDropped(cell)) {
                    reference(table, cell);
                }
            }
            settleEnds(table);
        }
    }

    private static void keyByName(TableProfile table) {
        Draft draft = table.draft;
        for (int pass = 0; pass < 2; pass++) {
            for (int cell = 0; cell < draft.columns.size() && draft.key.isEmpty(); cell++) {
                String name = nameOf(draft, cell);
                boolean named = pass == 0
                        ? List.of("id", "uuid", "pk").contains(Names.joined(name))
                        : Names.namesTable(name, draft.name)
                                && !Names.forms(draft.name).contains(Names.joined(name));
                if (named
                        && !draft.ends.contains(cell)
                        && (table.columns.get(cell).isUnique() || draft.rows == 0)) {
                    draft.key = List.of(cell);
                } else if (named && draft.ends.isEmpty()) {
                    draft.remarks.add("Unsure: " + name + " is named like a key, but has repeats or gaps");
                }
            }
        }
    }

    private static String nameOf(Draft draft, int cell) {
        String name = draft.columns.get(cell);
        return PlainHeader.declaredType(name) == null ? name : StringUtils.substringBeforeLast(name, ":");
    }

    /** The first column, or else one that is named like a key, if no value comes twice and it is not another table's. */
    private void keyByValues(TableProfile table) {
        Draft draft = table.draft;
        int first = draft.columns.size() > 1 && draft.isDropped(0) ? 1 : 0;
        boolean mayJoin = draft.columns.stream()
                        .filter(name -> parents().anyMatch(parent -> likeness(name, draft, parent.draft) > 1))
                        .count()
                > 1;
        for (int cell = first; cell < draft.columns.size(); cell++) {
            String name = nameOf(draft, cell);
            if (((cell == first && !mayJoin && !table.columns.get(cell).holdsDates()) || Names.isKey(name))
                    && table.columns.get(cell).isUnique()
                    && parents().noneMatch(parent -> likeness(name, draft, parent.draft) > 1)) {
                draft.key = List.of(cell);
                draft.remarks.add(
                        "Unsure: " + draft.reference(cell) + " is taken as the key, since no value comes twice");
                return;
            }
            if (cell == first && parents().anyMatch(parent -> likeness(name, draft, parent.draft) > 1)) {
                return;
            }
        }
    }

    private Stream<TableProfile> parents() {
        return tables.stream().filter(table -> !table.draft.key.isEmpty() && table.draft.ends.isEmpty());
    }

    /** From 3 for a column that is named after the parent, down to 0 for one whose name says nothing of it. */
    @SuppressWarnings("ReferenceEquality") // Drafts have identity.
    private static int likeness(String column, Draft table, Draft parent) {
        List<String> words = Names.words(Names.withoutKey(column)).stream()
                .filter(word -> !StringUtils.isNumeric(word))
                .toList();
        String key = nameOf(parent, parent.key.get(0));
        String stem = String.join("", words);
        if (stem.isEmpty()) {
            return 0;
        }
        if (Names.namesTable(column, parent.name)
                || Names.namesTable(stem, parent.name)
                || (Names.isKey(key) && Names.joined(column).equals(Names.joined(key)))) {
            return 3;
        }
        for (int i = 1; i < words.size(); i++) {
            // billing_address_id, o_custkey for c_custkey, and customer_of_record.
            String tail = String.join("", words.subList(i, words.size()));
            if (Names.namesTable(tail, parent.name)
                    || (tail.length() > 4
                            && tail.endsWith("key")
                            && Names.joined(key).endsWith(tail))
                    || (Names.isKey(column) && Names.namesTable(String.join("", words.subList(0, i)), parent.name))) {
                return 2;
            }
        }
        boolean abbreviates = words.get(0).length() >= (Names.isKey(column) ? 3 : 4)
                && Names.joined(parent.name).startsWith(words.get(0))
                && (Names.isKey(column) || List.of("via", "by", "to", "from").contains(words.get(words.size() - 1)));
        return abbreviates
                        || Names.joined(column).equals(Names.joined(key))
                        || (table == parent && SAME_TABLE.matcher(stem).matches())
                ? 1
                : 0;
    }

    /** The share of a column's distinct values that are keys of any of the parents. */
    private static double share(ValueSample values, List<TableProfile> parents) {
        LongHashSet found = new LongHashSet();
        parents.stream().filter(parent -> parent.draft.rows > 0).forEach(parent -> parent.findKeys(values, found));
        return (double) found.size() / Math.max(1, values.size());
    }

    private void reference(TableProfile table, int cell) {
        Draft draft = table.draft;
        String name = nameOf(draft, cell);
        ValueSample values = table.columns.get(cell).values();
        if (values == null) {
            return;
        }
        boolean isEnd = draft.ends.contains(cell);
        int mostLike = parents()
                .mapToInt(parent -> likeness(name, draft, parent.draft))
                .max()
                .orElse(0);
        // Small numbers are keys of every table, so without a name to go by only text is evidence.
        boolean byValues = mostLike == 0
                && (isEnd || Names.isKey(name) || (table.columns.get(cell).holdsText() && values.size() > 1));
        if (mostLike == 0 && !byValues) {
            return;
        }
        List<TableProfile> named = parents()
                .filter(parent -> likeness(name, draft, parent.draft) == mostLike)
                .filter(parent -> !byValues || isEnd || isWorthComparing(table.columns.get(cell), parent.key()))
                .toList();
        Map<TableProfile, Double> shares = new LinkedHashMap<>();
        named.forEach(parent -> shares.put(parent, share(values, List.of(parent))));
        double best = shares.values().stream().max(Double::compare).orElse(0.0);
        double needed = mostLike < 2 ? (isEnd ? MOSTLY : 1) : Names.isKey(name) ? 0.5 : MOSTLY;
        List<String> fitting = named.stream()
                .filter(parent -> best >= needed && Objects.equals(shares.get(parent), best))
                .map(parent -> parent.draft.name)
                .toList();
        if (isEnd && fitting.size() != 1) {
            String hinted = Links.tableInName(draft, draft.ends.indexOf(cell), drafts);
            fitting = hinted != null && fitting.contains(hinted) ? List.of(hinted) : fitting;
        }
        boolean onlyNumbersAgree =
                mostLike == 0 && !isEnd && !table.columns.get(cell).holdsText();
        if (fitting.size() == 1 && !onlyNumbersAgree) {
            String remark = best < 1
                    ? "Unsure: only " + (int) (best * 100) + "% of the values of " + draft.reference(cell)
                            + " are keys of " + fitting.get(0)
                    : mostLike < 2 && !isEnd
                            ? "Unsure: all values of " + name + " are keys of " + fitting.get(0)
                                    + ", but its name does not say so"
                            : "";
            draft.references.add(new Draft.Reference(List.of(cell), fitting.get(0), best < 1, remark));
        } else if (!fitting.isEmpty() && isEnd) {
            draft.references.add(new Draft.Reference(
                    List.of(cell),
                    Draft.UNKNOWN,
                    false,
                    "Unsure: " + draft.reference(cell) + " fits " + String.join(" and ", fitting)
                            + ". Put one in place of the ?"));
        } else if (!fitting.isEmpty()) {
            draft.remarks.add("Unsure: " + name + " stays a property, though its values are keys of "
                    + String.join(" and ", fitting));
        } else if (mostLike > 1 && Names.isKey(name) && !isEnd) {
            draft.remarks.add("Unsure: " + name + " stays a property, since " + (int) (best * 100)
                    + "% of its values are keys of " + named.get(0).draft.name);
        }
    }

    /** With no name to go by, a large table is read again only for text that may be among its keys. */
    private static boolean isWorthComparing(ColumnProfile column, ColumnProfile key) {
        ValueSample keys = key.values();
        return keys != null && column.holdsText() == key.holdsText() && (column.holdsText() || keys.isWhole());
    }

    /** Gives a table to each end that has none yet: several that share their ids, or one that is made from the ends. */
    private void settleEnds(TableProfile table) {
        Draft draft = table.draft;
        if (draft.ends.isEmpty()
                && draft.key.isEmpty()
                && draft.columns.size() > 1
                && Names.isKey(nameOf(draft, 0))
                && Names.isKey(nameOf(draft, 1))
                && draft.references.size() < 2
                && !table.columns.get(0).hasGaps()
                && !table.columns.get(1).hasGaps()
                && !(table.columns.get(0).isUnique() && table.columns.get(1).isUnique() && draft.refersWith(0))) {
            draft.ends = List.of(0, 1);
        }
        for (int cell : draft.ends) {
            ValueSample values = table.columns.get(cell).values();
            if (draft.refersWith(cell)) {
                continue;
            }
            String name = nameOf(draft, cell);
            boolean ownKind = Names.isKey(name)
                    && PlainHeader.ends(draft.columns, LoadOptions.NONE).isEmpty();
            List<TableProfile> holders = values == null || ownKind
                    ? List.of()
                    : parents()
                            .filter(parent -> share(values, List.of(parent)) > 0)
                            .toList();
            if (holders.isEmpty()) {
                String wanted = ownKind ? Names.withoutKey(name).replaceAll("[-_ ]?\\d+$", "") : "vertex";
                Draft implied = drafts.stream()
                        .filter(other -> other.columns.isEmpty() && other.name.equals(wanted))
                        .findFirst()
                        .orElseGet(() -> imply(wanted, !ownKind));
                draft.references.add(new Draft.Reference(List.of(cell), implied.name, false, ""));
            } else if (share(Objects.requireNonNull(values), holders) == 1 && areDisjoint(holders)) {
                holders.forEach(holder -> holder.draft.sharesIds = true);
                draft.references.add(new Draft.Reference(
                        List.of(cell),
                        holders.get(0).draft.name,
                        false,
                        draft.reference(cell) + " is found in "
                                + holders.stream()
                                        .map(holder -> holder.draft.name)
                                        .collect(Collectors.joining(" and ")) + ", which therefore have one prefix"));
            } else {
                draft.references.add(new Draft.Reference(
                        List.of(cell),
                        Draft.UNKNOWN,
                        false,
                        "Unsure: no one table has the values of " + draft.reference(cell)
                                + ". Put one in place of the ?"));
            }
        }
    }

    private boolean areDisjoint(List<TableProfile> holders) {
        List<TableProfile> all = parents()
                .filter(parent -> parent.draft.sharesIds || holders.contains(parent))
                .toList();
        for (int i = 0; i < all.size(); i++) {
            ValueSample keys = all.get(i).key().values();
            if (keys != null && share(keys, all.subList(0, i)) > 0) {
                return false;
            }
        }
        return true;
    }

    private Draft imply(String name, boolean isOnlyKind) {
        Draft implied = new Draft(Draft.freeName(name, drafts), List.of());
        implied.sharesIds = isOnlyKind && parents().findAny().isEmpty();
        implied.remarks.add(
                isOnlyKind
                        ? "No file lists these, so they are made from the ends of edges"
                        : "Unsure: no file lists these, so they are made from the ends of edges. If two such tables are one, name it at both ends");
        drafts.add(implied);
        return implied;
    }
}
