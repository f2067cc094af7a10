package io.cairngraph.loader.suggest;

import io.cairngraph.loader.input.TextType;
import io.cairngraph.loader.mapping.ColumnFormat;
import io.cairngraph.loader.table.Names;
import io.cairngraph.loader.table.Row;
import io.cairngraph.loader.table.Table;
import io.cairngraph.loader.table.TypeGuess;
import java.nio.ByteBuffer;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.UUID;
import java.util.regex.Pattern;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** What all the cells of one column have in common: its type, the way it is written, and whether it could be a key. */
final class ColumnProfile {
    /** These are no value in a column of text too. */
    static final List<String> SURE_NULLS = List.of("NULL", "\\N");

    /** These may be text, such as the code of Namibia, unless every other cell is a number, a date or a boolean. */
    private static final Set<String> LIKELY_NULLS =
            Set.of("null", "NA", "N/A", "n/a", "#N/A", "None", "NaN", "nan", "NaT", "-", "?");

    private static final List<String> DATES = List.of(
            "d/M/uuuu",
            "M/d/uuuu",
            "d.M.uuuu",
            "d-M-uuuu",
            "M-d-uuuu",
            "uuuu/M/d",
            "d-MMM-uuuu",
            "d MMM uuuu",
            "MMM d, uuuu");
    private static final List<String> TIMES = List.of("", "[ H:mm[:ss]]", "[ h:mm[:ss] a]");
    private static final Map<String, ColumnFormat> PATTERNS = new LinkedHashMap<>();

    static {
        DATES.forEach(date ->
                TIMES.forEach(time -> PATTERNS.put(date + time, ColumnFormat.of(Map.of("pattern", date + time)))));
    }

    private static final ColumnFormat COMMA = ColumnFormat.of(Map.of("decimal", "comma"));
    private static final Pattern MAY_GROUP = Pattern.compile("-?\\d+|-?[1-9]\\d{0,2},\\d{3}");
    private static final Pattern LEADING_ZERO = Pattern.compile("[-+]?0\\d.*|\\+.*|[^,]*[eE].*|.{18,}");
    private static final Pattern TIME_WORD =
            Pattern.compile("date|time|timestamp|ts|at|created|updated|modified|birthday|dob|epoch|datetime");
    private static final int LONGEST_KEY = 256;
    private static final int LONGEST_ITEM = 64;

    private final Table table;
    private final TypeGuess guess;
    private final Set<String> sureNulls = new TreeSet<>();
    private final Set<String> likelyNulls = new TreeSet<>();
    private final List<String> patterns = new ArrayList<>(PATTERNS.keySet());
    private final Map<String, Long> separated = new LinkedHashMap<>();
    private final Set<String> classes = new TreeSet<>();
    private @Nullable ValueSample values = new ValueSample();
    private long filled;
    private long numbers;
    private long gaps;
    private long smallest = Long.MAX_VALUE;
    private long largest = Long.MIN_VALUE;
    private boolean withComma = true;
    private boolean commaMayGroup = true;
    private boolean wholeWithPoint = true;

    ColumnProfile(Table table) {
        this.table = table;
        this.guess = new TypeGuess(table, table.isText());
        separated.put(";", 0L);
        separated.put("|", 0L);
    }

    void see(Row row, int cell) {
        if (row.isEmpty(cell)) {
            gaps++;
            return;
        }
        long number = row.printedLong(cell);
        Object value = number != Row.NOT_A_NUMBER && table.isText() ? "" : row.value(cell);
        if (table.isText() && (SURE_NULLS.contains(value) || LIKELY_NULLS.contains(value))) {
            (SURE_NULLS.contains(value) ? sureNulls : likelyNulls).add(value.toString());
            gaps += SURE_NULLS.contains(value) ? 1 : 0;
            return;
        }
        filled++;
        numbers += table.isText() && (number != Row.NOT_A_NUMBER || !Double.isNaN(row.shortDecimal(cell))) ? 1 : 0;
        if (!table.isText()) {
            classes.add(
                    value instanceof List
                            ? "list"
                            : value instanceof Map
                                    ? "map"
                                    : value instanceof ByteBuffer
                                            ? "bytes"
                                            : String.valueOf(TextType.ofClass(value.getClass())));
        }
        if (value instanceof String || number != Row.NOT_A_NUMBER) {
            guess.see(row, cell);
        }
        if (number != Row.NOT_A_NUMBER) {
            smallest = Math.min(smallest, number);
            largest = Math.max(largest, number);
            patterns.clear();
        } else if (value instanceof String text) {
            see(text);
        } else if (!(value instanceof UUID || (value instanceof Number && TextType.isPrintedLong(row.text(cell))))) {
            values = null;
        }
        if (values != null) {
            values.add(ValueSample.hash(row, cell));
        }
    }

    private void see(String text) {
        wholeWithPoint = wholeWithPoint && text.endsWith(".0");
        if (text.length() > LONGEST_KEY || (guess.type() == TextType.DOUBLE && !wholeWithPoint)) {
            values = null;
        }
        patterns.removeIf(pattern -> !reads(Objects.requireNonNull(PATTERNS.get(pattern)), text));
        withComma = withComma && !LEADING_ZERO.matcher(text).matches() && reads(COMMA, text);
        commaMayGroup = commaMayGroup && MAY_GROUP.matcher(text).matches();
        separated.entrySet().removeIf(separator -> {
            if (!text.contains(separator.getKey())) {
                return false;
            }
            separator.setValue(separator.getValue() + 1);
            return Stream.of(StringUtils.splitByWholeSeparatorPreserveAllTokens(text, separator.getKey()))
                    .anyMatch(item -> item.isEmpty()
                            || item.length() > LONGEST_ITEM
                            || !item.equals(item.strip())
                            || StringUtils.containsAny(item, "&="));
        });
    }

    private static boolean reads(ColumnFormat format, String text) {
        return TypeGuess.reads(each -> format.parse(each, ZoneOffset.UTC), text);
    }

    /** Null if its values are of a kind that is no key. */
    @Nullable
    ValueSample values() {
        return filled == 0 || guess.type() == TextType.BOOLEAN ? null : values;
    }

    boolean isUnique() {
        ValueSample sample = values();
        return sample != null && !sample.repeats() && !hasGaps();
    }

    boolean hasGaps() {
        return gaps > 0 || (!likelyNulls.isEmpty() && !holdsText());
    }

    boolean holdsDates() {
        return guess.type() == TextType.DATE_TIME;
    }

    boolean holdsText() {
        return guess.type() == TextType.STRING && Set.of("string", "uuid").containsAll(classes);
    }

    /** Whether it is whole numbers written as 5.0. */
    boolean isWholeWithPoint() {
        return table.isText() && wholeWithPoint && guess.type() == TextType.DOUBLE;
    }

    Set<String> sureNulls() {
        return sureNulls;
    }

    /** Chooses the column's settings. A key's cells are kept as they are written. */
    void describe(String name, boolean isKey, Draft.Field field) {
        if (!table.isText()) {
            field.type = classes.isEmpty() ? "string" : String.join(" or ", classes);
            if (!isKey
                    && classes.equals(Set.of("string"))
                    && guess.type() == TextType.DATE_TIME
                    && guess.nullWords().isEmpty()) {
                choose(field, "datetime");
            } else if (!isKey && classes.equals(Set.of("string"))) {
                choosePattern(field);
            } else if (!isKey && Set.of("int", "long").containsAll(classes)) {
                chooseEpoch(name, field);
            }
            return;
        }
        if (guess.isJson()) {
            choose(field, "json");
        } else if (!holdsText()) {
            choose(field, isKey && isWholeWithPoint() ? "long" : guess.type().toString());
            if (!isKey && guess.type().isWhole()) {
                chooseEpoch(name, field);
            }
        } else if (filled > 0 && (isKey || !chooseFormat(field))) {
            explainText(field);
        }
        if (!likelyNulls.isEmpty() && !field.type.equals("string")) {
            field.settings.put(
                    "nulls",
                    Stream.concat(sureNulls.stream(), likelyNulls.stream()).toList());
        } else if (!likelyNulls.isEmpty()) {
            choose(field, "string");
            field.remarks.add("Unsure: " + String.join(" and ", likelyNulls)
                    + " stays text. If it means no value, list it under nulls");
        }
    }

    /** Says why a column that looks like numbers is text. Its odd cell may be a row of totals, or a spreadsheet's error. */
    private void explainText(Draft.Field field) {
        if (guess.reason().matches("(?s).* has \"[-+$€£]?\\d.*")) {
            choose(field, "string");
            field.remarks.add(guess.reason());
        } else if (2 * numbers > filled) {
            choose(field, "string");
            field.remarks.add("Unsure: most cells are numbers, but " + guess.reason());
        }
    }

    private static void choose(Draft.Field field, String type) {
        field.type = type;
        field.settings.put("type", type);
    }

    private void chooseEpoch(String name, Draft.Field field) {
        long size = Math.max(Math.abs(smallest), Math.abs(largest));
        if (filled == 0 || Names.words(name).stream().noneMatch(TIME_WORD.asMatchPredicate())) {
            return;
        }
        long perSecond = 1;
        for (String unit : List.of("seconds", "milliseconds", "microseconds", "nanoseconds")) {
            // From 1973 to 2100. Numbers such as 2024123123 and 202412312359 are dates in another way.
            if (size / perSecond >= 100_000_000
                    && size / perSecond < 4_102_444_800L
                    && !spellsDate(smallest, largest)) {
                choose(field, "datetime");
                field.settings.put("epoch", unit);
                field.remarks.add("Unsure: by its name and size. If it is no date, write long");
            }
            perSecond *= 1000;
        }
    }

    private static boolean spellsDate(long... numbers) {
        return LongStream.of(numbers)
                .allMatch(number ->
                        String.valueOf(number).matches("(19|20)\\d\\d(0[1-9]|1[0-2])[0-3]\\d([0-2]\\d([0-5]\\d)?)"));
    }

    /** Returns whether the text is dates, in one pattern or in either of two. */
    private boolean choosePattern(Draft.Field field) {
        List<String> dates = patterns.stream()
                .map(pattern -> StringUtils.substringBefore(pattern, "["))
                .distinct()
                .toList();
        if (dates.size() == 1) {
            choose(field, "datetime");
            field.settings.put("pattern", patterns.get(0));
        } else if (dates.size() > 1) {
            choose(field, "string");
            field.remarks.add("Unsure: the day or the month may come first. For dates write {pattern: \""
                    + patterns.get(0) + "\"}, or with " + dates.get(1));
        }
        return !dates.isEmpty();
    }

    /** Returns whether the text is written in a way that the mapping now names, or remarks on. */
    private boolean chooseFormat(Draft.Field field) {
        if (choosePattern(field)) {
            return true;
        } else if (withComma && guess.isText() && commaMayGroup && !table.hasSemicolons()) {
            choose(field, "string");
            field.remarks.add(
                    "Unsure: the comma may separate thousands. If it starts decimals, write {decimal: comma}");
        } else if (withComma && guess.isText()) {
            choose(field, "double");
            field.settings.put("decimal", "comma");
            if (!table.hasSemicolons()) {
                field.remarks.add("Unsure: if these are lists, write {split: \",\"}");
            }
        } else {
            Optional<Map.Entry<String, Long>> usual = separated.entrySet().stream()
                    .filter(separator -> separator.getValue() * 10 >= filled)
                    .findFirst();
            usual.ifPresent(separator -> {
                field.settings.put("split", separator.getKey());
                field.remarks.add("Unsure: " + separator.getValue() + " of " + filled
                        + " cells look like lists. If not, write string");
            });
            return usual.isPresent();
        }
        return true;
    }
}
