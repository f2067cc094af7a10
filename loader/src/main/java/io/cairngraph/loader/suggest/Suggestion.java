package io.cairngraph.loader.suggest;

import io.cairngraph.loader.input.LoadException;
import io.cairngraph.loader.input.LoadOption;
import io.cairngraph.loader.input.LoadOptions;
import io.cairngraph.loader.jdbc.Address;
import io.cairngraph.loader.jdbc.Database;
import io.cairngraph.loader.mapping.Mapping;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/**
 * A mapping that is worked out from tables, without loading them. Where it is unsure, its YAML says so in a comment.
 *
 * <pre>{@code
 * Suggestion suggestion = Suggestion.forFiles(Path.of("northwind"));
 * Loader.into(graph).load(suggestion.mapping());
 * }</pre>
 */
public final class Suggestion {
    private static final int SAMPLE_ROWS = 5;
    private static final int SAMPLE_WIDTH = 200;
    private static final Map<LoadOption<?>, String> CARRIED_OVER = Map.of(
            LoadOption.DELIMITER,
            "delimiter",
            LoadOption.QUOTE,
            "quote",
            LoadOption.ENCODING,
            "encoding",
            LoadOption.TIME_ZONE,
            "timeZone",
            LoadOption.FORMAT,
            "format");

    private final Map<String, Object> top;
    private final List<Draft> drafts;
    private final List<String> notes;
    private final List<String> selfDescribing;
    private final String command;

    private Suggestion(
            Map<String, Object> top,
            List<Draft> drafts,
            List<String> notes,
            List<String> selfDescribing,
            String command) {
        this.top = top;
        this.drafts = drafts;
        this.notes = notes;
        this.selfDescribing = selfDescribing;
        this.command = command;
    }

    public static Suggestion forFiles(Path... paths) {
        return forFiles(List.of(paths), LoadOptions.NONE);
    }

    /** Reads all of the files, and of those in the folders. The options say how they are written. */
    public static Suggestion forFiles(List<Path> paths, LoadOptions options) {
        try {
            FileDrafts files = new FileDrafts(paths, options);
            if (files.drafts.isEmpty() && files.selfDescribing.isEmpty()) {
                throw new LoadException("There are no tables in " + paths + ". " + String.join(" ", files.notes));
            }
            return new Suggestion(
                    withOptions(YamlText.map("folder", files.folder.toString()), options),
                    files.drafts,
                    files.notes,
                    files.selfDescribing,
                    "");
        } catch (IOException | UncheckedIOException e) {
            throw new LoadException("Cannot read the input: " + e, e);
        }
    }

    /** Reads a database's catalog. The driver, the user and the schema are those of the options. */
    public static Suggestion forDatabase(String url, LoadOptions options) {
        try (Database database = Database.connect(new Address(url, null, null).with(options), options)) {
            return forDatabase(database, options);
        }
    }

    /** As {@link #forDatabase(String, LoadOptions)}, through a connection that stays open. */
    public static Suggestion forDatabase(Connection connection, LoadOptions options) throws SQLException {
        String url = connection.getMetaData().getURL().split("[?;]", 2)[0];
        try (Database database = Database.through(connection, new Address(url, null, null).with(options))) {
            return forDatabase(database, options);
        }
    }

    private static Suggestion forDatabase(Database database, LoadOptions options) {
        DatabaseDrafts tables = new DatabaseDrafts(database, options.zone());
        Address address = database.address();
        if (tables.drafts.isEmpty()) {
            throw new LoadException(address.url()
                    + " shows this user no tables. If they are in another schema, name it with --jdbc-schema.");
        }
        Map<String, Object> top = YamlText.map(
                "database", YamlText.map("url", address.url(), "user", address.user(), "schema", address.schema()));
        Path driver = options.get(LoadOption.JDBC_DRIVER);
        return new Suggestion(
                withOptions(top, options),
                tables.drafts,
                tables.notes,
                List.of(),
                driver == null ? "" : " --jdbc-driver " + driver);
    }

    private static Map<String, Object> withOptions(Map<String, Object> top, LoadOptions options) {
        for (LoadOption<?> option : LoadOption.all()) {
            Object value = options.get(option);
            if (value != null && CARRIED_OVER.containsKey(option)) {
                top.put(
                        CARRIED_OVER.get(option),
                        value instanceof Enum<?> constant ? LoadOption.spelling(constant) : value.toString());
            }
        }
        return top;
    }

    /** False if every file says itself what it holds, and so needs no mapping. */
    public boolean hasTables() {
        return !drafts.isEmpty();
    }

    /** Throws {@link LoadException} unless it {@link #hasTables}. */
    public String yaml() {
        return yaml(top);
    }

    private String yaml(Map<String, Object> settings) {
        if (!hasTables()) {
            throw new LoadException("No mapping is needed, since these files say what they hold: "
                    + String.join(", ", selfDescribing) + ". Load them as they are.");
        }
        List<String> comments = new ArrayList<>(
                List.of(
                        "Load with: cairn load --data DIR --mapping THIS_FILE" + command,
                        "A vertex's id is its table's name, a colon and its key. A column that is not listed is loaded as it is."));
        comments.addAll(notes);
        if (!selfDescribing.isEmpty()) {
            comments.add("Left out, since they load without a mapping: " + String.join(", ", selfDescribing));
        }
        return new YamlText(comments, settings, drafts).toString();
    }

    public Mapping mapping() {
        return Mapping.parse(yaml());
    }

    /** In standard types, as the {@code cairn.load.suggest} service returns it. It names no folder. */
    public Map<String, Object> toMap() {
        Map<String, Object> settings = new LinkedHashMap<>(top);
        settings.remove("folder");
        String yaml = hasTables() ? yaml(settings) : "";
        return YamlText.map(
                "yaml", yaml,
                "mapping", hasTables() ? Mapping.parse(yaml).toMap() : Map.of(),
                "notes", notes,
                "selfDescribing", selfDescribing,
                "tables", drafts.stream().map(Suggestion::describe).toList());
    }

    private static Map<String, Object> describe(Draft draft) {
        List<Map<String, Object>> columns = IntStream.range(0, draft.columns.size())
                .mapToObj(cell -> YamlText.map(
                        "name", draft.reference(cell),
                        "type", draft.isDropped(cell) ? "drop" : draft.fields.get(cell).type,
                        "note", String.join(". ", draft.fields.get(cell).remarks)))
                .toList();
        return YamlText.map(
                "name", draft.name,
                "files", draft.settings.getOrDefault("files", List.of()),
                "rows", Math.max(0, draft.rows),
                "notes",
                        Stream.concat(
                                        draft.remarks.stream(),
                                        draft.references.stream().map(Draft.Reference::remark))
                                .filter(remark -> !remark.isEmpty())
                                .toList(),
                "columns", columns,
                "sample",
                        draft.sample.stream()
                                .limit(SAMPLE_ROWS)
                                .map(row -> row.stream()
                                        .limit(columns.size())
                                        .map(text -> StringUtils.abbreviate(text, SAMPLE_WIDTH))
                                        .toList())
                                .toList());
    }
}
