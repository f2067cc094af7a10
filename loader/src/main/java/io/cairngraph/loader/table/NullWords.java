package io.cairngraph.loader.table;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;

/** The words, such as NULL, that stand for the absence of a value in each column. */
public final class NullWords {
    private record Word(int cell, String text) {}

    private final List<Word> words = new ArrayList<>();

    public void add(int cell, Collection<String> texts) {
        texts.forEach(text -> words.add(new Word(cell, text)));
    }

    /** Empties the cells that hold one. */
    public Row applyTo(Row row) {
        for (int i = 0; i < words.size(); i++) {
            Word word = words.get(i);
            if (word.cell() < row.size() && row.holds(word.cell(), word.text())) {
                row.clear(word.cell());
            }
        }
        return row;
    }
}
