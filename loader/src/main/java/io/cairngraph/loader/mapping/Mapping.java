package io.cairngraph.loader.mapping;

import io.cairngraph.loader.files.Folders;
import io.cairngraph.loader.files.Formats;
import io.cairngraph.loader.input.InputFile;
import io.cairngraph.loader.input.LoadException;
import io.cairngraph.loader.input.LoadOptions;
import io.cairngraph.loader.input.Source;
import io.cairngraph.loader.input.TextType;
import io.cairngraph.loader.jdbc.Address;
import io.cairngraph.loader.jdbc.Database;
import io.cairngraph.loader.jdbc.JdbcTable;
import io.cairngraph.loader.table.Table;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import org.apache.commons.lang3.ArrayUtils;
import org.jspecify.annotations.Nullable;

/**
 * Says which tables are vertices and which are edges. It is checked as it is made, all but its columns, and is immutable.
 * The YAML is described in docs/mappings.md. Every fault is a {@link LoadException} that says where it is.
 */
public final class Mapping {
    private static final int LARGEST_FILE = 3 << 20;

    private final Part root;
    private final Path beside;
    private final Map<String, TableMapping> tables = new LinkedHashMap<>();
    private final List<Map<String, Object>> indexes = new ArrayList<>();
    private final @Nullable Address database;

    private Mapping(Part root, Path beside) {
        this.root = root.having(
                ArrayUtils.addAll(new String[] {"tables", "indexes", "folder", "database"}, TableMapping.SHARED));
        this.beside = root.get("folder").isGiven() ? root.get("folder").parsed(beside::resolve) : beside;
        Part address = root.get("database").having("url", "user", "schema");
        this.database = address.isGiven()
                ? new Address(
                        address.get("url").text(),
                        address.get("user").optionalText(),
                        address.get("schema").optionalText())
                : null;
        root.get("tables").members().forEach((name, table) -> tables.put(name, TableMapping.of(name, table, root)));
        if (tables.values().stream().noneMatch(TableMapping::hasRows)) {
            throw root.error("has no tables with files, a table or a query");
        }
        for (TableMapping table : tables.values()) {
            if (database == null && table.hasRows() && table.files().isEmpty()) {
                throw table.part().error("reads a database, but the mapping names none");
            }
        }
        root.get("indexes").items().forEach(index -> indexes.add(index(index)));
    }

    /** Its files are looked for from the file's own folder. */
    public static Mapping read(Path file) {
        try (InputStream bytes = Files.newInputStream(file)) {
            byte[] yaml = bytes.readNBytes(LARGEST_FILE + 1);
            if (yaml.length > LARGEST_FILE) {
                throw new LoadException(
                        file + " is larger than the " + (LARGEST_FILE >> 20) + " MB that a mapping may take.");
            }
            return new Mapping(
                    Part.ofYaml(new String(yaml, StandardCharsets.UTF_8)),
                    Files.isRegularFile(file) ? file.resolveSibling("") : Path.of(""));
        } catch (IOException e) {
            throw new LoadException("Cannot read the mapping " + file + ": " + e, e);
        }
    }

    /** Its files are looked for from the current folder. */
    public static Mapping parse(String yaml) {
        return new Mapping(Part.ofYaml(yaml), Path.of(""));
    }

    /** From maps and lists in the shape of the YAML. */
    public static Mapping of(Map<?, ?> data) {
        return new Mapping(Part.of(data), Path.of(""));
    }

    /** What {@link #of} takes. Every value in it is text. */
    public Map<String, Object> toMap() {
        Map<String, Object> copy = new LinkedHashMap<>();
        Part.of(root.value()).members().forEach((name, part) -> copy.put(name, Objects.requireNonNull(part.value())));
        return copy;
    }

    /** The same mapping with other names for the files of each table. */
    public Mapping withFiles(Map<String, List<String>> byTable) {
        Map<String, Object> data = toMap();
        Map<String, Object> renamed = new LinkedHashMap<>();
        tables.forEach((name, table) -> {
            Map<String, @Nullable Object> members = new LinkedHashMap<>();
            table.part()
                    .members()
                    .forEach((key, part) -> members.put(key, key.equals("files") ? byTable.get(name) : part.value()));
            renamed.put(name, members);
        });
        data.put("tables", renamed);
        data.remove("folder");
        return of(data);
    }

    /** The files that each table reads, looked for among the given paths if there are any. */
    public Map<String, List<Path>> files(List<Path> given) throws IOException {
        FileFinder finder = new FileFinder(beside, given);
        Map<String, List<Path>> files = new LinkedHashMap<>();
        for (TableMapping table : tables.values()) {
            files.put(table.name(), finder.find(table));
        }
        return files;
    }

    /** Null if it reads only files. */
    public @Nullable Address database() {
        return database;
    }

    /** Each as the parameters of {@code cairn.index.create}. */
    public List<Map<String, Object>> indexes() {
        return List.copyOf(indexes);
    }

    private Map<String, Object> index(Part index) {
        index.having("label", "keys", "on", "unique", "name", "type", "analyzer", "substrings", "dimensions", "metric");
        String label = index.get("label").text();
        boolean ofEdges = tables.values().stream()
                        .flatMap(table -> table.edges().stream())
                        .anyMatch(edges -> edges.label().equals(label))
                && tables.values().stream()
                        .noneMatch(table -> table.vertices() != null
                                && table.vertices().label().equals(label));
        Map<String, Object> parameters = new LinkedHashMap<>(Map.of("on", ofEdges ? "edge" : "vertex"));
        index.members()
                .forEach((name, part) -> parameters.put(
                        name,
                        switch (name) {
                            case "keys" -> part.texts();
                            case "unique", "substrings" -> part.flag(false);
                            case "dimensions" -> part.parsed(TextType.INT::parse);
                            default -> part.text();
                        }));
        return Map.copyOf(parameters);
    }

    /**
     * Opens every table, so that a fault in the mapping stops a load before its long part.
     *
     * @param given the only files and folders that it may read; none for any
     */
    public List<Source> open(List<Path> given, @Nullable Database database, LoadOptions options, Consumer<String> notes)
            throws IOException {
        FileFinder finder = new FileFinder(beside, given);
        List<Source> sources = new ArrayList<>();
        for (TableMapping table : tables.values()) {
            LoadOptions own = table.options(options);
            List<Table> parts;
            if (!table.files().isEmpty()) {
                List<InputFile> files = new ArrayList<>();
                for (Path path : finder.find(table)) {
                    files.add(InputFile.of(path, own));
                    Folders.checkIsNotForBadRows(files.get(files.size() - 1), own);
                }
                parts = Formats.openTable(files, own, table.joins());
            } else if (table.hasRows()) {
                Database open = Objects.requireNonNull(database);
                Part query = table.part().get("query");
                parts = List.of(new JdbcTable(
                        open,
                        table.name(),
                        query.isGiven()
                                ? query.text()
                                : open.selectAll(table.part().get("table").text()),
                        own.zone()));
            } else {
                continue;
            }
            if (parts.isEmpty()) {
                notes.accept("The table " + table.name() + " has no rows.");
            } else {
                sources.add(new MappedTable(table, tables, parts, own).source());
            }
        }
        if (!finder.unused().isEmpty()) {
            notes.accept("Not in the mapping, and left out: " + Folders.listed(finder.unused()));
        }
        return sources;
    }
}
