package io.cairngraph.search.text;

import io.cairngraph.search.index.Documents;
import io.cairngraph.search.index.Scope;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import java.util.function.IntPredicate;
import org.apache.lucene.index.FieldInfo;
import org.apache.lucene.index.LeafReader;
import org.apache.lucene.index.NumericDocValues;
import org.apache.lucene.search.DocIdSetIterator;
import org.apache.lucene.util.Bits;
import org.apache.lucene.util.SmallFloat;

/**
 * Which edges of one segment a role may know of, deleted ones too, and how much text those have.
 *
 * @param totals for each field that is scored
 */
record Census(Bits counted, Map<String, Totals> totals) {
    /** @param words as BM25 sees lengths, which is rounded down for long texts */
    record Totals(int texts, long words) {}

    /** Reads every document. */
    static Census take(LeafReader segment, IntPredicate seesVertex) throws IOException {
        Bits counted = Documents.edgesBetween(segment, seesVertex);
        Map<String, Totals> totals = new HashMap<>();
        for (FieldInfo field : segment.getFieldInfos()) {
            if (field.hasNorms()) {
                totals.put(field.name, sum(segment.getNormValues(field.name), counted));
            }
        }
        return new Census(counted, totals);
    }

    private static Totals sum(NumericDocValues lengths, Bits counted) throws IOException {
        int texts = 0;
        long words = 0;
        while (lengths.nextDoc() != DocIdSetIterator.NO_MORE_DOCS) {
            Scope.checkInterrupt(lengths.docID());
            if (counted.get(lengths.docID()) && lengths.longValue() != 0) {
                texts++;
                words += SmallFloat.byte4ToInt((byte) lengths.longValue());
            }
        }
        return new Totals(texts, words);
    }
}
