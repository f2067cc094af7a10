package io.cairngraph.cli.output;

import de.siegmar.fastcsv.writer.CsvWriter;
import de.siegmar.fastcsv.writer.LineDelimiter;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.text.StringEscapeUtils;
import org.jspecify.annotations.Nullable;

/** Plain results as rows and columns. A map or an element is a row, and any other result is a row of one value. */
final class Table {
    /** What spreadsheets take for the start of a formula, also after blanks and in full width. */
    private static final Pattern FORMULA = Pattern.compile("[\\t\\r\\n]|[\\s\\p{Z}]*+[-=+@＝＋－＠]");

    private static final Pattern CONTROL = Pattern.compile("[\\p{Cc}\\u202A-\\u202E\\u2066-\\u2069]");
    /** One long value does not widen every row past this. */
    private static final int WIDEST_PADDING = 80;

    private final List<Map<?, ?>> rows = new ArrayList<>();
    private final Set<Object> columns = new LinkedHashSet<>();
    /** The columns with anything but lists of one, which {@code valueMap()} puts around each value. */
    private final Set<Object> unwrapped = new HashSet<>();

    Table(List<@Nullable Object> results) {
        boolean entries = areEntries(results);
        for (Object result : results) {
            Map<?, ?> row = row(result, entries);
            rows.add(row);
            row.forEach((column, cell) -> {
                columns.add(column);
                if (entries || !(result instanceof Map) || !(cell instanceof List<?> list && list.size() == 1)) {
                    unwrapped.add(column);
                }
            });
        }
    }

    /** Whether these are a map's entries, as {@code groupCount().unfold()} gives: maps of one, each with another key. */
    private static boolean areEntries(List<@Nullable Object> results) {
        Set<Object> keys = new HashSet<>();
        return results.size() > 1
                && results.stream()
                        .allMatch(result ->
                                result instanceof Map<?, ?> map && map.size() == 1 && keys.addAll(map.keySet()));
    }

    private static Map<?, ?> row(@Nullable Object result, boolean entries) {
        if (result instanceof Plain.Item item) {
            Map<String, @Nullable Object> row = new LinkedHashMap<>();
            item.header().forEach((name, value) -> row.put("~" + name, value));
            row.putAll(item.properties());
            return row;
        } else if (result instanceof Map<?, ?> map) {
            return entries
                    ? Plain.ordered(
                            "key",
                            map.keySet().iterator().next(),
                            "value",
                            map.values().iterator().next())
                    : map;
        }
        return Collections.singletonMap("value", result);
    }

    private @Nullable Object cell(Map<?, ?> row, Object column) {
        Object cell = row.get(column);
        return cell instanceof List<?> list && !unwrapped.contains(column) ? list.get(0) : cell;
    }

    private static String text(@Nullable Object cell) {
        boolean nested = cell instanceof List || cell instanceof Map || cell instanceof Plain.Item;
        return cell == null ? "" : nested ? Plain.json(cell) : cell.toString();
    }

    /** As RFC 4180 has it, but with the platform's line ends. */
    void writeCsv(PrintWriter out) {
        if (columns.isEmpty()) {
            return;
        }
        CsvWriter csv =
                CsvWriter.builder().lineDelimiter(LineDelimiter.PLATFORM).build(out);
        csv.writeRecord(columns.stream().map(Table::inert).toList());
        for (Map<?, ?> row : rows) {
            csv.writeRecord(
                    columns.stream().map(column -> inert(cell(row, column))).toList());
        }
        try {
            csv.flush();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** An apostrophe tells a spreadsheet that the rest is text. A negative number needs none. */
    private static String inert(@Nullable Object cell) {
        String text = text(cell);
        boolean number = cell instanceof Number && !text.equals("-Infinity");
        return !number && FORMULA.matcher(text).lookingAt() ? "'" + text : text;
    }

    void writeAligned(PrintWriter out) {
        if (columns.isEmpty()) {
            return;
        }
        Map<Object, Integer> widths = new LinkedHashMap<>();
        Set<Object> numeric = new HashSet<>(columns);
        for (Object column : columns) {
            int width = width(visible(column));
            for (Map<?, ?> row : rows) {
                Object cell = cell(row, column);
                width = Math.max(width, width(visible(cell)));
                if (cell != null && !(cell instanceof Number)) {
                    numeric.remove(column);
                }
            }
            widths.put(column, Math.min(width, WIDEST_PADDING));
        }
        out.println(line(widths, numeric, Table::visible));
        out.println(line(widths, numeric, column -> "-".repeat(widths.getOrDefault(column, 0))));
        rows.forEach(row -> out.println(line(widths, numeric, column -> visible(cell(row, column)))));
    }

    private static String line(Map<Object, Integer> widths, Set<Object> numeric, Function<Object, String> cells) {
        StringBuilder line = new StringBuilder();
        widths.forEach((column, width) -> {
            String text = cells.apply(column);
            String padding = " ".repeat(Math.max(0, width - width(text)));
            line.append(numeric.contains(column) ? padding + text : text + padding)
                    .append("  ");
        });
        return line.toString().stripTrailing();
    }

    /** A value must not break its row or steer the terminal. */
    private static String visible(@Nullable Object cell) {
        return CONTROL.matcher(text(cell))
                .replaceAll(found -> Matcher.quoteReplacement(StringEscapeUtils.escapeJava(found.group())));
    }

    /** Terminals give two cells to Chinese, Japanese and Korean characters and to emoji, and none to a combining mark. */
    private static int width(String text) {
        return text.codePoints()
                .map(c -> Character.getType(c) == Character.NON_SPACING_MARK
                        ? 0
                        : (c >= 0x2E80 && c <= 0xD7A3) || (c >= 0xFF01 && c <= 0xFF60) || c >= 0x1F300 ? 2 : 1)
                .sum();
    }
}
