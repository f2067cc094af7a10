package io.cairngraph.loader.csv;

import io.cairngraph.loader.input.TextType;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.regex.Pattern;

/** Narrows down the type of a column, cell by cell, to one that holds every cell without loss. */
final class TypeGuess {
    /** An exponent needs a point or a sign, since 12E3 is more often a code than a number. */
    private static final Pattern DECIMAL =
            Pattern.compile("-?(0|[1-9]\\d*)(\\.\\d+([eE][-+]?\\d{1,3})?|[eE][-+]\\d{1,3})");

    private static final Pattern LOOKS_TYPED = Pattern.compile("(?iU)[-+$€£#]?\\d|#\\w|(nan|inf|n/a|na|null|-)$");

    private static final long LARGEST_EXACT_DOUBLE = 1L << 53;

    private static final int LONGEST_DECIMAL = 400;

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

    /** @param delimiter spreadsheets put semicolons between cells just where a decimal is written with a comma */
    TypeGuess(char delimiter) {
        this.mayBeGrouped = delimiter == ';';
    }

    void see(Row row, int cell) {
        if (row.isEmpty(cell) || isText()) {
            return;
        }
        narrow(row, cell);
        if (isText() && (sawValue || LOOKS_TYPED.matcher(row.text(cell)).lookingAt())) {
            reason = " (" + place(row, cell) + ")";
        }
        sawValue = true;
        if (mayBeGrouped && decimal && !whole && row.printedLong(cell) == Row.NOT_A_NUMBER) {
            mayBeGrouped = GROUPED.matcher(row.text(cell)).matches();
            firstGrouped = firstGrouped.isEmpty() ? place(row, cell) : firstGrouped;
        }
    }

    private static String place(Row row, int cell) {
        return "line " + row.line() + " has " + TextType.quote(row.text(cell));
    }

    private boolean isAmbiguous() {
        return mayBeGrouped && decimal && !whole;
    }

    private void narrow(Row row, int cell) {
        long number = row.printedLong(cell);
        if (number != Row.NOT_A_NUMBER) {
            see(number);
            return;
        }
        if (decimal && !Double.isNaN(row.shortDecimal(cell))) {
            bool = date = integer = whole = false;
            return;
        }
        String text = row.text(cell);
        if (TextType.isPrintedLong(text)) {
            see(Long.parseLong(text));
            return;
        }
        integer = false;
        whole = false;
        decimal = decimal && isExactDouble(text);
        bool = bool && (text.equalsIgnoreCase("true") || text.equalsIgnoreCase("false"));
        date = date && isDate(text);
    }

    private void see(long number) {
        bool = false;
        date = false;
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

    private static boolean isDate(String text) {
        try {
            TextType.DATE_TIME.parse(text);
            return true;
        } catch (IllegalArgumentException notOne) {
            return false;
        }
    }

    /** The type and, where text may come as a surprise, the cell that made it so. */
    @Override
    public String toString() {
        return type() + (isAmbiguous() ? " (" + firstGrouped + ", whose point may separate thousands)" : reason);
    }

    /** Once true, no further cell can change the type. */
    boolean isText() {
        return !(bool || whole || decimal || date);
    }

    TextType type() {
        if (!sawValue || isText() || isAmbiguous()) {
            return TextType.STRING;
        }
        if (whole) {
            return integer ? TextType.INT : TextType.LONG;
        }
        return decimal ? TextType.DOUBLE : bool ? TextType.BOOLEAN : TextType.DATE_TIME;
    }
}
