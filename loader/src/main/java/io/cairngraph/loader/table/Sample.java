package io.cairngraph.loader.table;

import io.cairngraph.loader.input.TextType;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/** The first rows of a table as text, which settle what its header leaves open. */
public record Sample(List<String> header, List<List<String>> rows) {
    private static final int ROWS = 1000;
    private static final int MOST_WEIGHT = 1 << 22;
    private static final Pattern NUMBER = Pattern.compile("[-+]?[\\d.]+([eE][-+]?\\d+)?");

    public static Sample of(Table table) {
        List<List<String>> rows = new ArrayList<>();
        int[] seen = new int[2];
        table.forEachRow(read -> {}, row -> {
            if (Table.fits(row, table.columns().size())) {
                rows.add(row.texts());
            }
            seen[1] += row.weight();
            return ++seen[0] < ROWS && seen[1] < MOST_WEIGHT;
        });
        return new Sample(table.columns(), rows);
    }

    /** The cells of a column that are not empty. */
    public List<String> column(int cell) {
        return rows.stream()
                .map(row -> row.get(cell))
                .filter(text -> !text.isEmpty())
                .toList();
    }

    public boolean holdsNumbers(int cell) {
        return column(cell).stream().allMatch(NUMBER.asMatchPredicate());
    }

    /** Whether the header is itself a row, since its cells come again below it or it starts with a number as they do. */
    public boolean headerIsData() {
        Set<String> cells = new HashSet<>();
        rows.stream().filter(row -> !row.equals(header)).forEach(cells::addAll);
        long again = header.stream()
                .filter(name -> !name.isEmpty() && cells.contains(name))
                .count();
        return again >= (header.size() <= 2 ? 1 : 2)
                || (!rows.isEmpty() && !header.isEmpty() && TextType.isPrintedLong(header.get(0)) && holdsNumbers(0));
    }

    /** Whether rows are a source, a label and a target, and not a source, a target and a weight. */
    public boolean holdsTriples() {
        if (header.size() != 3 || column(1).stream().anyMatch(NUMBER.asMatchPredicate())) {
            return false;
        }
        Set<String> first = new HashSet<>(column(0));
        Set<String> second = new HashSet<>(column(1));
        Set<String> third = new HashSet<>(column(2));
        if (second.isEmpty() || !Collections.disjoint(second, first) || !Collections.disjoint(second, third)) {
            return false;
        }
        boolean chained = !Collections.disjoint(first, third);
        boolean fewLabels = second.size() < third.size();
        return holdsNumbers(2) ? chained && fewLabels : chained || fewLabels;
    }
}
