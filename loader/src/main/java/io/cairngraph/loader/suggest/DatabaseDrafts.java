package io.cairngraph.loader.suggest;

import io.cairngraph.loader.jdbc.Database;
import io.cairngraph.loader.jdbc.JdbcTable;
import io.cairngraph.loader.jdbc.SqlSchema;
import io.cairngraph.loader.table.Names;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Drafts a table for each of a database's, from its catalog. */
final class DatabaseDrafts {
    final List<Draft> drafts = new ArrayList<>();
    final List<String> notes = new ArrayList<>();
    private final Database database;
    private final Map<String, Draft> byName = new HashMap<>();

    DatabaseDrafts(Database database, ZoneId zone) {
        this.database = database;
        SqlSchema schema = SqlSchema.of(database);
        for (SqlSchema.Definition definition : schema.tables()) {
            JdbcTable table = new JdbcTable(database, definition.name(), database.selectAll(definition.name()), zone);
            Draft draft = new Draft(Draft.freeName(definition.name(), drafts), table.columns());
            draft.settings.put("table", definition.name());
            draft.key = cells(draft, definition.key());
            for (int cell = 0; cell < draft.fields.size(); cell++) {
                draft.fields.get(cell).type = table.typeName(cell);
            }
            drafts.add(draft);
            byName.put(definition.name(), draft);
        }
        schema.tables().forEach(definition -> definition.foreignKeys().forEach(key -> refer(definition, key, zone)));
        Links.plan(drafts);
        if (!schema.views().isEmpty()) {
            notes.add("Views are left out, and can be added like tables: " + String.join(", ", schema.views()));
        }
        if (schema.tables().size() > 1
                && schema.tables().stream()
                        .allMatch(table -> table.foreignKeys().isEmpty())) {
            notes.add("Unsure: the database declares no foreign keys, so there are no edges.");
        }
    }

    private static List<Integer> cells(Draft draft, List<String> columns) {
        return columns.stream().map(draft.columns::indexOf).toList();
    }

    private void refer(SqlSchema.Definition definition, SqlSchema.ForeignKey key, ZoneId zone) {
        Draft child = Objects.requireNonNull(byName.get(definition.name()));
        Draft parent = byName.get(key.parent());
        String columns = String.join(", ", key.columns());
        if (parent == null || cells(parent, key.parentColumns()).contains(-1)) {
            child.remarks.add(columns + " stays a property, since " + key.parent() + " is not in this schema");
            return;
        }
        List<Integer> referred = cells(parent, key.parentColumns());
        parent.key = parent.key.isEmpty() ? referred : parent.key;
        if (Set.copyOf(referred).equals(Set.copyOf(parent.key))) {
            List<Integer> own = cells(child, key.columns());
            List<Integer> inKeyOrder = parent.key.stream()
                    .map(cell -> own.get(referred.indexOf(cell)))
                    .toList();
            child.references.add(new Draft.Reference(inKeyOrder, parent.name, false, ""));
            child.references.sort(
                    Comparator.comparing(reference -> reference.cells().get(0)));
            for (String column : key.columns()) {
                String nulls = database.selectAll(definition.name()) + " WHERE " + database.quoted(column) + " IS NULL";
                child.fields.get(child.columns.indexOf(column)).hasGaps = definition
                                        .foreignKeys()
                                        .size()
                                == 2
                        && !definition.key().contains(column)
                        && new JdbcTable(database, definition.name(), nulls, zone).hasRows();
            }
        } else if (child.key.isEmpty()) {
            child.remarks.add("Unsure: " + columns + " stays a property, since it refers to a column of " + key.parent()
                    + " that is not its key");
        } else {
            join(definition, key, child, parent);
        }
    }

    /** A foreign key to a unique column other than the key becomes a query that pairs the two keys. */
    private void join(SqlSchema.Definition definition, SqlSchema.ForeignKey key, Draft child, Draft parent) {
        List<String> selected = new ArrayList<>();
        child.key.forEach(
                cell -> selected.add("c." + database.quoted(child.columns.get(cell)) + " k" + selected.size()));
        parent.key.forEach(
                cell -> selected.add("p." + database.quoted(parent.columns.get(cell)) + " k" + selected.size()));
        String condition = IntStream.range(0, key.columns().size())
                .mapToObj(i -> "c." + database.quoted(key.columns().get(i)) + " = p."
                        + database.quoted(key.parentColumns().get(i)))
                .collect(Collectors.joining(" AND "));
        Draft pairs = new Draft(
                Draft.freeName(child.name + "_" + Names.withoutKey(key.columns().get(0)) + "_" + parent.name, drafts),
                Collections.nCopies(selected.size(), ""));
        pairs.settings.put(
                "query",
                "SELECT " + String.join(", ", selected) + " FROM " + database.qualified(definition.name()) + " c JOIN "
                        + database.qualified(key.parent()) + " p ON " + condition);
        List<Integer> all = IntStream.range(0, selected.size()).boxed().toList();
        pairs.references.add(new Draft.Reference(all.subList(0, child.key.size()), child.name, false, ""));
        pairs.references.add(new Draft.Reference(all.subList(child.key.size(), all.size()), parent.name, false, ""));
        drafts.add(pairs);
    }
}
