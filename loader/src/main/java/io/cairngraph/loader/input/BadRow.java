package io.cairngraph.loader.input;

import org.jspecify.annotations.Nullable;

/**
 * A row, or an element of a document, that cannot be loaded.
 *
 * @param line counts from 1; 0 if the input has no lines
 * @param column a column's name, or else a position in the line
 * @param text the row as it was read, as far as that is known
 */
public record BadRow(String file, long line, @Nullable String column, String cause, String text) {
    @Override
    public String toString() {
        return file + (line > 0 ? " line " + line : "") + (column == null ? "" : ", column " + column) + ": " + cause;
    }
}
