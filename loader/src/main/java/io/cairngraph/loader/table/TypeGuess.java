package io.cairngraph.loader.table;

import io.cairngraph.loader.input.Json;
import io.cairngraph.loader.input.TextType;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;

/** Narrows down the type of a column, cell by cell, to one that holds every cell without loss. */
public final class TypeGuess {
    /** What databases and R write for no value. Among numbers, dates or booleans these can mean nothing else. */
    private static final Set<String> NULL_WORDS = Set.of("NULL", "null", "\\N", "NA");

    /** An exponent needs a point or a sign, since 12E3 is more often a code than a number. */
    private static final Pattern DECIMAL =
            Pattern.compile("-?(0|[1-9]\\d*)(\\.\\d+([eE][-+]?\\d{1,3})?|[eE][-+]\\d{1,3})");

    private static final long LARGEST_EXACT_DOUBLE = 1L << 53;

    private static final int LONGEST_DECIMAL = 400;
    private static final int SHOWN_CHARACTERS = 28;

    private static final Pattern GROUPED = Pattern.compile("-?[1-9]\\d{0,2}\\.\\d{3}");

    /** Whether every point so far may separate thousands, as in 1.200, and the first cell that has one. */
    private boolean mayBeGrouped;

    private String firstGrouped = "";

    private String reason = "";
    private boolean sawValue;
    private boolean bool = true;
    private boolean integer = true;
    private boolean whole = true;
    private boolean decimal = true;
    private boolean date = true;

    private boolean json;
    private final Set<String> nullWords = new TreeSet<>();

    /** @param json whether a column of JSON arrays and objects is to be found out */
    public TypeGuess(Table table, boolean json) {
        this.mayBeGrouped = table.hasSemicolons();
        this.json = json;
    }

    public void see(Row row, int cell) {
        if (row.isEmpty(cell) || isText() || !narrow(row, cell)) {
            return;
        }
        if (isText()) {
            reason = place(row, cell);
        }
        sawValue = true;
        if (mayBeGrouped && decimal && !whole && row.printedLong(cell) == Row.NOT_A_NUMBER) {
            mayBeGrouped = GROUPED.matcher(row.text(cell)).matches();
            firstGrouped = firstGrouped.isEmpty() ? place(row, cell) : firstGrouped;
        }
    }

    private static String place(Row row, int cell) {
        return "line " + row.line() + " has "
                + TextType.quote(StringUtils.abbreviate(row.text(cell), SHOWN_CHARACTERS));
    }

    private boolean isAmbiguous() {
        return mayBeGrouped && decimal && !whole;
    }

    /** False if the cell is a word for no value. */
    private boolean narrow(Row row, int cell) {
        long number = row.printedLong(cell);
        if (number != Row.NOT_A_NUMBER) {
            see(number);
            return true;
        }
        if (decimal && !Double.isNaN(row.shortDecimal(cell))) {
            bool = date = integer = whole = json = false;
            return true;
        }
        String text = row.text(cell);
        if (NULL_WORDS.contains(text)) {
            nullWords.add(text);
            return false;
        }
        if (TextType.isPrintedLong(text)) {
            see(Long.parseLong(text));
            return true;
        }
        integer = false;
        whole = false;
        decimal = decimal && isExactDouble(text);
        bool = bool && (text.equalsIgnoreCase("true") || text.equalsIgnoreCase("false"));
        date = date && reads(TextType.DATE_TIME::parse, text);
        json = json && StringUtils.startsWithAny(text, "[", "{") && reads(Json::plain, text);
        return true;
    }

    private void see(long number) {
        bool = date = json = false;
        integer &= number == (int) number;
        decimal &= number >= -LARGEST_EXACT_DOUBLE && number <= LARGEST_EXACT_DOUBLE;
    }

    private static boolean isExactDouble(String text) {
        if (text.length() > LONGEST_DECIMAL || !DECIMAL.matcher(text).matches()) {
            return false;
        }

        double nearest = Double.parseDouble(text);
        BigDecimal written = new BigDecimal(text).stripTrailingZeros();
        return Double.isFinite(nearest)
                && (BigDecimal.valueOf(nearest).compareTo(written) == 0
                        || new BigDecimal(nearest)
                                        .round(new MathContext(written.precision()))
                                        .compareTo(written)
                                == 0);
    }

    /** Whether the reader takes the text without an {@link IllegalArgumentException}. */
    public static boolean reads(Consumer<String> reader, String text) {
        try {
            reader.accept(text);
            return true;
        } catch (IllegalArgumentException notOne) {
            return false;
        }
    }

    /** Why the column is text; empty if it is not. */
    public String reason() {
        return isAmbiguous()
                ? firstGrouped + ", whose point may separate thousands"
                : sawValue
                        ? reason
                        : nullWords.isEmpty() ? "it is empty" : "it has only " + String.join(" and ", nullWords);
    }

    /** The words that stand for no value in it. In a column of text they are text too. */
    public Set<String> nullWords() {
        return type() == TextType.STRING && !isJson() ? Set.of() : nullWords;
    }

    public boolean isJson() {
        return json && sawValue;
    }

    @Override
    public String toString() {
        String remark = nullWords().isEmpty() ? reason() : String.join(" or ", nullWords) + " for no value";
        return (isJson() ? "json" : type().toString()) + (remark.isEmpty() ? "" : " (" + remark + ")");
    }

    /** Once true, no further cell can change the type. */
    public boolean isText() {
        return !(bool || whole || decimal || date || json);
    }

    public TextType type() {
        if (!sawValue || isText() || json || isAmbiguous()) {
            return TextType.STRING;
        }
        if (whole) {
            return integer ? TextType.INT : TextType.LONG;
        }
        return decimal ? TextType.DOUBLE : bool ? TextType.BOOLEAN : TextType.DATE_TIME;
    }
}
