package io.cairngraph.loader.csv;

import de.siegmar.fastcsv.reader.CsvCallbackHandler;
import de.siegmar.fastcsv.reader.RecordType;
import de.siegmar.fastcsv.writer.CsvWriter;
import io.cairngraph.loader.input.IdType;
import io.cairngraph.loader.input.LoadException;
import io.cairngraph.loader.table.Row;
import java.io.StringWriter;
import java.nio.CharBuffer;
import java.util.Arrays;
import org.apache.commons.lang3.StringUtils;

/** The row that the CSV parser stands on. It is reused, and makes no string of a cell that is read as a number. */
final class CsvRow extends CsvCallbackHandler<CsvRow> implements Row {

    private static final int MOST_CELLS = 1 << 24;
    private static final int MOST_CHARACTERS = 1 << 27;
    private static final int SAFE_DIGITS = 18;
    private static final int EXACT_DIGITS = 15;

    private final char delimiter;
    private final boolean trims;
    private final boolean joins;
    private char[] characters;
    private int[] ends;
    private boolean[] quoted;
    private boolean[] cleared;
    private int size;
    private int length;
    private long line;

    /**
     * @param trims whether spaces around a cell that is not quoted are dropped
     * @param joins whether a delimiter that a space follows is text
     */
    CsvRow(char delimiter, boolean trims, boolean joins) {
        this.joins = joins;
        this.delimiter = delimiter;
        this.trims = trims;
        this.characters = new char[1024];
        this.ends = new int[16];
        this.quoted = new boolean[16];
        this.cleared = new boolean[16];
    }

    private CsvRow(CsvRow current) {
        this.joins = current.joins;
        this.cleared = Arrays.copyOf(current.cleared, current.size);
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
        if (joins && count > 0 && buffer[from] == ' ' && !isQuoted && size > 0 && !quoted[size - 1]) {
            grow(count + 1);
            characters[length++] = delimiter;
            System.arraycopy(buffer, from, characters, length, count);
            length += count;
            ends[size - 1] = length;
            return;
        }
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
        cleared[size] = false;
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
            cleared = Arrays.copyOf(cleared, size * 2);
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
    protected CsvRow buildRecord() {
        return this;
    }

    @Override
    public long line() {
        return line;
    }

    @Override
    public int weight() {
        return length + size;
    }

    @Override
    public int size() {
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
        return !quoted[0] && !isEmpty(0) && !Character.isLetterOrDigit(characters[0]) && CsvFile.isComment(text(0));
    }

    @Override
    public boolean holds(int cell, String text) {
        int length = ends[cell] - start(cell);
        return text.length() == length && text.contentEquals(CharBuffer.wrap(characters, start(cell), length));
    }

    @Override
    public boolean isEmpty(int cell) {
        return ends[cell] == start(cell) || cleared[cell];
    }

    @Override
    public boolean isQuoted(int cell) {
        return quoted[cell] && !cleared[cell];
    }

    @Override
    public void clear(int cell) {
        cleared[cell] = true;
    }

    @Override
    public Row copy() {
        return new CsvRow(this);
    }

    @Override
    public String text(int cell) {
        return new String(characters, start(cell), ends[cell] - start(cell));
    }

    @Override
    public Object value(int cell) {
        return text(cell);
    }

    @Override
    public Object id(int cell) {
        return IdType.AUTO.parse(text(cell));
    }

    /** The number if the cell is one of up to 18 digits exactly as Java prints it, else {@link #NOT_A_NUMBER}. */
    @Override
    public long printedLong(int cell) {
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
    @Override
    public double shortDecimal(int cell) {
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
