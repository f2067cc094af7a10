package io.cairngraph.catalog;

import io.cairngraph.codec.ValueType;

/** A key with one type, under one label. Its position is its place in the row, or {@link #OUTSIDE_ROW}. */
public record Column(int id, int keyId, ValueType type, int position) {
    public static final int OUTSIDE_ROW = -1;

    public boolean inRow() {
        return position != OUTSIDE_ROW;
    }
}
