package io.cairngraph.loader.suggest;

import io.cairngraph.loader.table.Layout;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** One table on its way into a suggested mapping. */
final class Draft {
    /** The table of an end that only the user can choose. */
    static final String UNKNOWN = "?";

    /** One column, with the settings that its entry in the mapping gets. It has no entry without any. */
    static final class Field {
        final Map<String, Object> settings = new LinkedHashMap<>();
        final List<String> remarks = new ArrayList<>();

        /** As a form should show it, also where the mapping need not say it. */
        String type = "string";

        boolean hasGaps;
    }

    /** Columns that hold the key of another table, or of their own. */
    record Reference(List<Integer> cells, String parent, boolean dangles, String remark) {}

    /** @param from null for the row's own vertex */
    record Link(
            @Nullable String label, int labelCell, @Nullable Reference from, Reference to) {}

    final String name;
    final List<String> columns;
    final List<Field> fields;

    /** Where its rows come from and how they are written, as the mapping says it. */
    final Map<String, Object> settings = new LinkedHashMap<>();

    final List<String> remarks = new ArrayList<>();
    final List<Reference> references = new ArrayList<>();
    final List<Link> links = new ArrayList<>();
    List<List<String>> sample = List.of();
    long rows = -1;
    List<Integer> key = List.of();

    /** The cells of a source and a target, if their names or the file's shape say that each row is an edge. */
    List<Integer> ends = List.of();

    int labelCell = Layout.NONE;
    boolean isVertex = true;

    /** Whether its ids go without a prefix, in one set with those of other such tables. */
    boolean sharesIds;

    Draft(String name, List<String> columns) {
        this.name = name;
        this.columns = columns;
        this.fields = Stream.generate(Field::new).limit(columns.size()).toList();
    }

    /** A name for a table that no other has, and that can come before an id. */
    static String freeName(String wanted, Collection<Draft> others) {
        String stem =
                wanted.isEmpty() || wanted.equals(UNKNOWN) ? "table" : StringUtils.replaceChars(wanted, ":~", "__");
        Set<String> taken = others.stream().map(other -> other.name).collect(Collectors.toSet());
        String name = stem;
        for (int number = 2; taken.contains(name); number++) {
            name = stem + number;
        }
        return name;
    }

    /** How a mapping names a column. */
    String reference(int cell) {
        String column = columns.get(cell);
        return column.isEmpty() || column.startsWith("$") || Collections.frequency(columns, column) > 1
                ? "$" + (cell + 1)
                : column;
    }

    boolean refersWith(int cell) {
        return references.stream().anyMatch(reference -> reference.cells().contains(cell));
    }

    boolean isDropped(int cell) {
        return "drop".equals(fields.get(cell).settings.get("type"));
    }
}
