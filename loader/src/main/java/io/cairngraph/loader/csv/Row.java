package io.cairngraph.loader.csv;

import de.siegmar.fastcsv.reader.CsvCallbackHandler;
import de.siegmar.fastcsv.reader.RecordType;
import de.siegmar.fastcsv.writer.CsvWriter;
import io.cairngraph.loader.input.LoadException;
import java.io.StringWriter;
import java.nio.CharBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.commons.lang3.StringUtils;

/** The row that the CSV parser stands on. It is reused, and makes no string of a cell that is read as a number. */
final class Row extends CsvCallbackHandler<Row> {
    /** What {@link #printedLong} gives for any other text. */
    static final long NOT_A_NUMBER = Long.MIN_VALUE;

    private static final int MOST_CELLS = 1 << 24;
    private static final int MOST_CHARACTERS = 1 << 27;
    private static final int SAFE_DIGITS = 18;
    private static final int EXACT_DIGITS = 15;

    private final char delimiter;
    private final boolean trims;
    private char[] characters;
    private int[] ends;
    private boolean[] quoted;
    private int size;
    private int length;
    private long line;

    /** @param trims whether spaces around a cell that is not quoted are dropped */
    Row(char delimiter, boolean trims) {
        this.delimiter = delimiter;
        this.trims = trims;
        this.characters = new char[1024];
        this.ends = new int[16];
        this.quoted = new boolean[16];
    }

    /** A copy that stays as it is when the parser moves on. */
    Row(Row current) {
        this.delimiter = current.delimiter;
        this.trims = current.trims;
        this.characters = Arrays.copyOf(current.characters, current.length);
        this.ends = Arrays.copyOf(current.ends, current.size);
        this.quoted = Arrays.copyOf(current.quoted, current.size);
        this.size = current.size;
        this.length = current.length;
        this.line = current.line;
    }

    @Override
    protected void beginRecord(long startingLine) {
        line = startingLine;
        size = 0;
        length = 0;
    }

    @Override
    protected void addField(char[] buffer, int offset, int count, boolean isQuoted) {
        int from = offset;
        int to = offset + count;
        if (trims && !isQuoted) {
            while (from < to && buffer[from] <= ' ') {
                from++;
            }
            while (from < to && buffer[to - 1] <= ' ') {
                to--;
            }
        }
        if (delimiter == ' ' && from == to && !isQuoted) {
            return;
        }
        if (size == ends.length || length + to - from > characters.length) {
            grow(to - from);
        }
        System.arraycopy(buffer, from, characters, length, to - from);
        length += to - from;
        quoted[size] = isQuoted;
        ends[size++] = length;
    }

    private void grow(int more) {
        if (size >= MOST_CELLS || length + more > MOST_CHARACTERS) {
            throw new LoadException(
                    "a row may have at most " + MOST_CELLS + " cells and " + MOST_CHARACTERS + " characters");
        }
        if (size == ends.length) {
            ends = Arrays.copyOf(ends, size * 2);
            quoted = Arrays.copyOf(quoted, size * 2);
        }
        if (length + more > characters.length) {
            characters = Arrays.copyOf(characters, Math.max(length + more, characters.length * 2));
        }
    }

    @Override
    protected void setComment(char[] buffer, int offset, int count) {}

    @Override
    protected void setEmpty() {}

    @Override
    protected RecordType getRecordType() {
        return RecordType.DATA;
    }

    @Override
    protected int getFieldCount() {
        return size;
    }

    @Override
    protected Row buildRecord() {
        return this;
    }

    long line() {
        return line;
    }

    /** Its characters, with one more for each cell. */
    int weight() {
        return length + size;
    }

    int size() {
        return size;
    }

    /** Whether the cells hold nothing but spaces: an empty line, or a spreadsheet's empty row. */
    boolean isBlank() {
        for (int i = 0; i < length; i++) {
            if (characters[i] > ' ' || quoted[0]) {
                return false;
            }
        }
        return true;
    }

    boolean isComment() {
        return !quoted[0] && !isEmpty(0) && !Character.isLetterOrDigit(characters[0]) && Table.isComment(text(0));
    }

    /** Whether the first cells are exactly these. */
    boolean spells(List<String> cells) {
        for (int cell = 0; cell < cells.size(); cell++) {
            String text = cells.get(cell);
            int length = ends[cell] - start(cell);
            if (text.length() != length || !text.contentEquals(CharBuffer.wrap(characters, start(cell), length))) {
                return false;
            }
        }
        return true;
    }

    boolean isEmpty(int cell) {
        return ends[cell] == start(cell);
    }

    boolean isQuoted(int cell) {
        return quoted[cell];
    }

    String text(int cell) {
        return new String(characters, start(cell), ends[cell] - start(cell));
    }

    List<String> texts() {
        return IntStream.range(0, size).mapToObj(this::text).toList();
    }

    /** The number if the cell is one of up to 18 digits exactly as Java prints it, else {@link #NOT_A_NUMBER}. */
    long printedLong(int cell) {
        int at = start(cell);
        int end = ends[cell];
        boolean negative = at < end && characters[at] == '-';
        at += negative ? 1 : 0;
        if (at == end || end - at > SAFE_DIGITS || (characters[at] == '0' && (negative || end - at > 1))) {
            return NOT_A_NUMBER;
        }
        long number = 0;
        for (; at < end; at++) {
            int digit = characters[at] - '0';
            if (digit < 0 || digit > 9) {
                return NOT_A_NUMBER;
            }
            number = number * 10 + digit;
        }
        return negative ? -number : number;
    }

    /**
     * The number if the cell is a decimal such as -12.5 of up to 15 digits, else NaN. Both it without its point and the
     * power of ten are exact doubles, so one division rounds as {@link Double#parseDouble} does.
     */
    double shortDecimal(int cell) {
        int end = ends[cell];
        boolean negative = !isEmpty(cell) && characters[start(cell)] == '-';
        int first = start(cell) + (negative ? 1 : 0);
        if (end - first > EXACT_DIGITS + 1) {
            return Double.NaN;
        }
        long digits = 0;
        int point = -1;
        double scale = 1;
        for (int at = first; at < end; at++) {
            char next = characters[at];
            if (next >= '0' && next <= '9') {
                digits = digits * 10 + (next - '0');
                scale *= point < 0 ? 1 : 10;
            } else if (next == '.' && point < 0) {
                point = at;
            } else {
                return Double.NaN;
            }
        }
        if (point <= first || point == end - 1 || (characters[first] == '0' && point > first + 1)) {
            return Double.NaN;
        }
        return negative ? -(digits / scale) : digits / scale;
    }

    private int start(int cell) {
        return cell == 0 ? 0 : ends[cell - 1];
    }

    /** The row written again as its file would hold it. */
    @Override
    public String toString() {
        StringWriter text = new StringWriter();
        CsvWriter.builder().fieldSeparator(delimiter).bufferSize(0).build(text).writeRecord(texts());
        return StringUtils.chomp(text.toString());
    }
}
