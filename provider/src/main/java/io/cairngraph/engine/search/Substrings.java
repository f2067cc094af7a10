package io.cairngraph.engine.search;

import java.util.List;

/** Pieces of text that the values of a text index's keys must hold. */
public sealed interface Substrings {
    record Piece(int keyId, String text, boolean atEnd) implements Substrings {}

    record All(List<Substrings> parts) implements Substrings {}

    record Any(List<Substrings> parts) implements Substrings {}
}
