package io.cairngraph.search.text;

import org.apache.lucene.analysis.TokenStream;
import org.apache.lucene.analysis.tokenattributes.BytesTermAttribute;
import org.apache.lucene.index.Term;
import org.apache.lucene.search.BooleanClause;
import org.apache.lucene.search.BooleanQuery;
import org.apache.lucene.search.PrefixQuery;
import org.apache.lucene.search.Query;
import org.apache.lucene.search.TermQuery;
import org.apache.lucene.util.BytesRef;

/**
 * Every run of three UTF-16 units of a text, exactly as they are, which is how Java's strings compare. Two end marks
 * follow the text, so that each unit starts a trigram and an ending can be asked for.
 */
final class Trigrams extends TokenStream {
    private static final String END = "\uffff\uffff";
    private static final int LENGTH = 3;

    /** More narrow the candidates very little. */
    static final int MOST_PER_PIECE = 12;

    private final BytesTermAttribute term = addAttribute(BytesTermAttribute.class);
    private final BytesRef bytes = new BytesRef(2 * LENGTH);
    private final String text;
    private int position;

    Trigrams(String text) {
        this.text = text + END;
    }

    /** Matches at least the documents that hold a piece of text, which is not empty. */
    static Query holding(String field, String piece, boolean atEnd) {
        String text = atEnd ? piece + END : piece;
        if (text.length() < LENGTH) {
            return new PrefixQuery(new Term(field, encode(text, 0, text.length(), new BytesRef(2 * LENGTH))));
        }
        int last = text.length() - LENGTH;
        int count = Math.min(last + 1, MOST_PER_PIECE);
        BooleanQuery.Builder all = new BooleanQuery.Builder();
        for (int i = 0; i < count; i++) {
            int from = (int) ((long) last * i / Math.max(1, count - 1));
            Term trigram = new Term(field, encode(text, from, LENGTH, new BytesRef(2 * LENGTH)));
            all.add(new TermQuery(trigram), BooleanClause.Occur.FILTER);
        }
        return all.build();
    }

    private static BytesRef encode(String text, int from, int length, BytesRef into) {
        for (int i = 0; i < length; i++) {
            char unit = text.charAt(from + i);
            into.bytes[2 * i] = (byte) (unit >> 8);
            into.bytes[2 * i + 1] = (byte) unit;
        }
        into.length = 2 * length;
        return into;
    }

    @Override
    public boolean incrementToken() {
        if (position + LENGTH > text.length()) {
            return false;
        }
        clearAttributes();
        term.setBytesRef(encode(text, position++, LENGTH, bytes));
        return true;
    }

    @Override
    public void reset() {
        position = 0;
    }
}
