package io.cairngraph.search.text;

import java.io.IOException;
import org.apache.lucene.index.FilterLeafReader;
import org.apache.lucene.index.LeafReader;
import org.apache.lucene.index.PostingsEnum;
import org.apache.lucene.index.Terms;
import org.apache.lucene.index.TermsEnum;
import org.apache.lucene.search.DocIdSetIterator;
import org.apache.lucene.util.BytesRef;
import org.apache.lucene.util.automaton.CompiledAutomaton;
import org.jspecify.annotations.Nullable;

/**
 * A segment whose words and frequencies are those of the documents that a census counts. The others stay in the
 * postings. A word costs one pass over its postings.
 */
final class CountedSegment extends FilterLeafReader {
    private final Census census;

    CountedSegment(LeafReader segment, Census census) {
        super(segment);
        this.census = census;
    }

    @Override
    public @Nullable Terms terms(String field) throws IOException {
        Terms all = in.terms(field);
        Census.Totals totals = census.totals().get(field);
        if (all == null || totals == null) {
            return all;
        }
        return totals.texts() == 0 ? null : new CountedTerms(all, totals);
    }

    @Override
    public @Nullable CacheHelper getCoreCacheHelper() {
        return null;
    }

    @Override
    public @Nullable CacheHelper getReaderCacheHelper() {
        return null;
    }

    private final class CountedTerms extends FilterTerms {
        private final Census.Totals totals;

        CountedTerms(Terms all, Census.Totals totals) {
            super(all);
            this.totals = totals;
        }

        @Override
        public int getDocCount() {
            return totals.texts();
        }

        @Override
        public long getSumTotalTermFreq() {
            return totals.words();
        }

        /** BM25 does not use it, but Lucene checks that it lies between the other two. */
        @Override
        public long getSumDocFreq() {
            return totals.texts();
        }

        @Override
        public TermsEnum iterator() throws IOException {
            return new CountedWords(in.iterator());
        }

        @Override
        public TermsEnum intersect(CompiledAutomaton pattern, BytesRef after) throws IOException {
            return new CountedWords(in.intersect(pattern, after));
        }
    }

    /** Passes over a word that no counted document has, since it would take the place of another among fuzzy ones. */
    private final class CountedWords extends FilterTermsEnum {
        private @Nullable PostingsEnum postings;

        CountedWords(TermsEnum all) {
            super(all);
        }

        @Override
        public @Nullable BytesRef next() throws IOException {
            while (in.next() != null) {
                if (count(1) > 0) {
                    return term();
                }
            }
            return null;
        }

        @Override
        public boolean seekExact(BytesRef word) throws IOException {
            return in.seekExact(word) && count(1) > 0;
        }

        @Override
        public SeekStatus seekCeil(BytesRef word) throws IOException {
            SeekStatus status = in.seekCeil(word);
            if (status == SeekStatus.END || count(1) > 0) {
                return status;
            }
            return next() == null ? SeekStatus.END : SeekStatus.NOT_FOUND;
        }

        @Override
        public int docFreq() throws IOException {
            return count(Integer.MAX_VALUE);
        }

        private int count(int most) throws IOException {
            PostingsEnum documents = in.postings(postings, PostingsEnum.NONE);
            postings = documents;
            int count = 0;
            while (count < most && documents.nextDoc() != DocIdSetIterator.NO_MORE_DOCS) {
                count += census.counted().get(documents.docID()) ? 1 : 0;
            }
            return count;
        }
    }
}
