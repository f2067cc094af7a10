package io.cairngraph.loader.csv;

import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.FieldMismatchStrategy;
import io.cairngraph.loader.input.InputFile;
import io.cairngraph.loader.input.LoadException;
import io.cairngraph.loader.input.LoadOption;
import io.cairngraph.loader.input.LoadOptions;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.LongConsumer;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.jspecify.annotations.Nullable;

/**
 * A file of delimited text: where its rows start, and what separates their cells.
 *
 * @param skippedLines the comments and blank lines above the first row
 * @param lastSkipped the line just above the first row; empty if there is none
 */
record CsvFile(InputFile file, char delimiter, char quote, int skippedLines, String lastSkipped) {
    /** The longest cell, and so also how far a quote that is never closed is followed. */
    private static final int LONGEST_CELL = 1 << 26;

    private static final int LONGEST_FIRST_LINE = 1 << 20;
    private static final String SEPARATOR_HINT = "sep=";
    /** After this and further comments comes a line that gives the matrix's size, and would pass for an edge. */
    private static final String MATRIX_MARKET = "%%MatrixMarket matrix coordinate";

    private static final Pattern ERROR_VALUE = Pattern.compile("#(N/A|[A-Z/0]+[!?])");

    static CsvFile of(InputFile file, LoadOptions options) {
        try (BufferedReader reader = file.text(read -> {})) {
            Character delimiter = options.get(LoadOption.DELIMITER);
            char quote = options.get(LoadOption.QUOTE, '"');
            int above = options.get(LoadOption.SKIP_LINES, 0);
            int skipped = 0;
            String lastSkipped = "";
            boolean sizeFollows = false;
            String line = startOfLine(reader);
            for (; line != null && (skipped < above || sizeFollows || isPreamble(line)); line = startOfLine(reader)) {
                sizeFollows = line.startsWith(MATRIX_MARKET) || (sizeFollows && isPreamble(line));
                lastSkipped = skipped < above ? "" : line;
                if (delimiter == null && isSeparatorHint(line)) {
                    delimiter = line.charAt(SEPARATOR_HINT.length());
                }
                skipped++;
            }
            if (line != null && line.indexOf(0) >= 0) {
                throw new LoadException(file + " is not " + file.encoding()
                        + " text. Unpack an archive, save a spreadsheet as CSV, or pass --encoding UTF-16LE.");
            }
            if (delimiter == null) {
                delimiter = delimiterOf(line == null ? "" : line.replace(quote, '"'));
            }
            return new CsvFile(file, delimiter, quote, skipped, lastSkipped);
        } catch (IOException e) {
            throw file.unreadable(e);
        }
    }

    /** Reads a whole line, but keeps only as much as is needed to judge it. */
    private static @Nullable String startOfLine(BufferedReader reader) throws IOException {
        StringBuilder line = new StringBuilder();
        int next = reader.read();
        if (next < 0) {
            return null;
        }
        for (; next >= 0 && next != '\n' && next != '\r'; next = reader.read()) {
            if (line.length() < LONGEST_FIRST_LINE) {
                line.append((char) next);
            }
        }
        reader.mark(1);
        if (next == '\r' && reader.read() != '\n') {
            reader.reset();
        }
        return line.toString();
    }

    private static boolean isPreamble(String line) {
        return StringUtils.containsOnly(line, ",;|\t \"") || isComment(line) || isSeparatorHint(line);
    }

    /** A spreadsheet's error value, such as #N/A, is a bad cell and no comment. */
    static boolean isComment(String start) {
        return (start.startsWith("#") || start.startsWith("%"))
                && !ERROR_VALUE.matcher(start).lookingAt();
    }

    /** The line by which Excel is told the delimiter. */
    private static boolean isSeparatorHint(String line) {
        return line.length() == SEPARATOR_HINT.length() + 1 && line.startsWith(SEPARATOR_HINT);
    }

    private static char delimiterOf(String line) {
        String bare = line.replaceAll("\"[^\"]*\"|\\{[^{}]*}", "x").strip();
        return Stream.of(',', '\t', ';', '|')
                .filter(candidate -> bare.indexOf(candidate) >= 0)
                .max(Comparator.comparingInt(candidate -> StringUtils.countMatches(bare, candidate)))
                .orElse(bare.indexOf(' ') >= 0 ? ' ' : line.indexOf('\t') >= 0 ? '\t' : ',');
    }

    CsvFile withDelimiter(char other) {
        return new CsvFile(file, other, quote, skippedLines, lastSkipped);
    }

    /** A file that is written like this one, and has nothing above its rows. */
    CsvFile likewise(InputFile other) {
        return new CsvFile(other, delimiter, quote, 0, "");
    }

    /** The cells of a comment just above the first row, which may be a header in disguise. */
    List<String> commentedCells() {
        String bare = StringUtils.stripStart(lastSkipped, "#% ");
        return Stream.of(StringUtils.splitPreserveAllTokens(bare, delimiter))
                .map(String::strip)
                .toList();
    }

    /** Empty if the file has no row. */
    List<String> firstRow(boolean trims) {
        List<String> cells = new ArrayList<>();
        forEachRow(trims, false, read -> {}, row -> !cells.addAll(row.texts()));
        return cells;
    }

    /** Whether the file has spaces around the cells of its first row. */
    boolean hasSpacesAround(List<String> firstRow) {
        try {
            return !firstRow.equals(firstRow(false));
        } catch (LoadException spaceAfterQuote) {
            return true;
        }
    }

    /** Visits the rows that are not blank, the first too, until the visitor returns false. */
    void forEachRow(boolean trims, boolean joins, LongConsumer progress, Predicate<CsvRow> visitor) {
        CsvRow current = new CsvRow(delimiter, trims, joins);
        try (CsvReader<CsvRow> reader = CsvReader.builder()
                .fieldSeparator(delimiter)
                .quoteCharacter(quote)
                .trimWhitespacesAroundQuotes(trims)
                .extraFieldStrategy(FieldMismatchStrategy.IGNORE)
                .missingFieldStrategy(FieldMismatchStrategy.IGNORE)
                .allowUnclosedQuote(false)
                .maxBufferSize(LONGEST_CELL)
                .build(current, file.text(progress))) {
            reader.skipLines(skippedLines);
            for (CsvRow row : reader) {
                if (!row.isBlank() && !visitor.test(row)) {
                    return;
                }
            }
        } catch (IOException | UncheckedIOException e) {
            throw file.unreadable(e);
        } catch (CsvParseException e) {
            throw new LoadException(
                    file + " line " + current.line() + " is not well-formed CSV: "
                            + ExceptionUtils.getRootCause(e).getMessage()
                            + ". A cell that holds a quote must be quoted, with each quote in it doubled."
                            + " If the file quotes no cells, pass --quote none.",
                    e);
        }
    }
}
