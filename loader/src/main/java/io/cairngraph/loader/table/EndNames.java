package io.cairngraph.loader.table;

import io.cairngraph.loader.input.LoadException;
import io.cairngraph.loader.input.Target;
import io.cairngraph.loader.input.TextType;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Watches the ends of plain edges whose columns are named like the keys of two tables, as itemID and shelfID are. A plain
 * load has one set of ids, so the shelf 2 would be taken for the item 2.
 */
final class EndNames {
    private final List<String> columns;
    private final Set<String> tables;
    private final List<BitSet> seen = List.of(new BitSet(), new BitSet());
    private final Map<String, Integer> endByLabel = new HashMap<>();
    private @Nullable Boolean namesTwoTables;
    private boolean overlaps;

    /** @param tables the names of the files in and beside the load */
    EndNames(String from, String to, Set<String> tables) {
        this.columns = List.of(from, to);
        this.tables = tables;
    }

    /** Follows the adding of an edge. */
    void check(Table table, long line, List<Object> ends, Target target) {
        if (namesTwoTables == null) {
            List<String> known = Stream.concat(tables.stream(), target.vertexLabels().stream())
                    .toList();
            namesTwoTables = columns.stream()
                    .allMatch(column -> known.stream().anyMatch(name -> Names.namesTable(column, name)));
        }
        for (int end = 0; end < 2; end++) {
            int vertex = target.find(ends.get(end));
            seen.get(end).set(vertex);
            boolean atBothEnds = seen.get(1 - end).get(vertex);
            overlaps |= atBothEnds;
            if (namesTwoTables && (atBothEnds || endNamedAfter(target.labelOf(vertex)) == 1 - end)) {
                throw new LoadException(table + " line " + line + ": " + TextType.quote(columns.get(end)) + " is "
                        + TextType.quote(ends.get(end)) + ", which is an id of the table that "
                        + TextType.quote(columns.get(1 - end)) + " names. Nothing was loaded. " + PlainTables.ADVICE
                        + ".");
            }
        }
    }

    private int endNamedAfter(String label) {
        return endByLabel.computeIfAbsent(
                label,
                name -> Names.namesTable(columns.get(0), name)
                        ? 0
                        : Names.namesTable(columns.get(1), name) ? 1 : Layout.NONE);
    }

    void noteDoubts(Table table, Target target) {
        if (overlaps) {
            target.note("In " + table + ", an id under both " + TextType.quote(columns.get(0)) + " and "
                    + TextType.quote(columns.get(1)) + " is one vertex. " + PlainTables.ADVICE + ".");
        }
    }
}
