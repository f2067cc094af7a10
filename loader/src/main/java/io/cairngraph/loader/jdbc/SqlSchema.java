package io.cairngraph.loader.jdbc;

import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The tables of one schema and their keys, as the database declares them. */
public record SqlSchema(List<Definition> tables, List<String> views) {
    /** A table. Its key is empty if it has no primary key. */
    public record Definition(String name, List<String> key, List<ForeignKey> foreignKeys) {}

    /** The parent's name has its schema before it, if that is another one. */
    public record ForeignKey(List<String> columns, String parent, List<String> parentColumns) {}

    public static SqlSchema of(Database database) {
        try {
            Connection connection = database.connection();
            DatabaseMetaData metadata = connection.getMetaData();
            String given = database.address().schema();
            // MySQL calls its schemas catalogs.
            boolean hasSchemas = metadata.supportsSchemasInTableDefinitions();
            String catalog = given != null && !hasSchemas ? given : connection.getCatalog();
            String schema = !hasSchemas ? null : given != null ? given : connection.getSchema();
            Set<String> partitions = partitions(database, schema);
            List<String> names = new ArrayList<>();
            List<String> views = new ArrayList<>();
            try (ResultSet tables = metadata.getTables(catalog, schema, "%", null)) {
                while (tables.next()) {
                    String name = tables.getString("TABLE_NAME");
                    String type = String.valueOf(tables.getString("TABLE_TYPE"));
                    // The schema was taken as a pattern, in which an underscore matches anything.
                    if (partitions.contains(name)
                            || (schema != null && !schema.equals(tables.getString("TABLE_SCHEM")))) {
                        continue;
                    }
                    if (List.of("TABLE", "BASE TABLE", "PARTITIONED TABLE").contains(type)) {
                        names.add(name);
                    } else if (List.of("VIEW", "MATERIALIZED VIEW", "FOREIGN TABLE")
                            .contains(type)) {
                        views.add(name);
                    }
                }
            }
            List<Definition> definitions = new ArrayList<>();
            for (String name : names.stream().sorted().toList()) {
                List<ForeignKey> foreignKeys = foreignKeys(metadata, catalog, schema, name).stream()
                        .filter(key -> !partitions.contains(key.parent()))
                        .toList();
                definitions.add(new Definition(name, key(metadata, catalog, schema, name), foreignKeys));
            }
            return new SqlSchema(definitions, views);
        } catch (SQLException e) {
            throw Database.failure(
                    "Cannot read the catalog of " + database.address().url(), e);
        }
    }

    /** PostgreSQL lists a table's partitions beside it, and their rows would be loaded twice. */
    private static Set<String> partitions(Database database, @Nullable String schema) throws SQLException {
        Set<String> names = new HashSet<>();
        if (database.product().equals("PostgreSQL")) {
            try (Statement statement = database.connection().createStatement();
                    ResultSet rows = statement.executeQuery(
                            "SELECT relname, nspname FROM pg_class JOIN pg_namespace n ON n.oid = relnamespace WHERE relispartition")) {
                while (rows.next()) {
                    if (rows.getString(2).equals(schema)) {
                        names.add(rows.getString(1));
                    }
                }
            }
        }
        return names;
    }

    private static List<String> key(
            DatabaseMetaData metadata, @Nullable String catalog, @Nullable String schema, String table)
            throws SQLException {
        Map<Integer, String> byPosition = new TreeMap<>();
        try (ResultSet columns = metadata.getPrimaryKeys(catalog, schema, table)) {
            while (columns.next()) {
                byPosition.put(columns.getInt("KEY_SEQ"), columns.getString("COLUMN_NAME"));
            }
        }
        return List.copyOf(byPosition.values());
    }

    private static List<ForeignKey> foreignKeys(
            DatabaseMetaData metadata, @Nullable String catalog, @Nullable String schema, String table)
            throws SQLException {
        List<ForeignKey> keys = new ArrayList<>();
        Map<List<String>, ForeignKey> open = new HashMap<>();
        try (ResultSet columns = metadata.getImportedKeys(catalog, schema, table)) {
            while (columns.next()) {
                String parentSchema = columns.getString("PKTABLE_SCHEM");
                String parent = (schema == null || schema.equals(parentSchema) ? "" : parentSchema + ".")
                        + columns.getString("PKTABLE_NAME");
                List<String> name = List.of(parent, String.valueOf(columns.getString("FK_NAME")));
                ForeignKey key = open.get(name);
                if (key == null || columns.getInt("KEY_SEQ") == 1) {
                    key = new ForeignKey(new ArrayList<>(), parent, new ArrayList<>());
                    open.put(name, key);
                    keys.add(key);
                }
                key.columns().add(columns.getString("FKCOLUMN_NAME"));
                key.parentColumns().add(columns.getString("PKCOLUMN_NAME"));
            }
        }
        return keys;
    }
}
