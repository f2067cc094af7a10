package io.cairngraph.search.text;

import io.cairngraph.engine.record.Locator;
import io.cairngraph.search.index.Best;
import io.cairngraph.search.index.Documents;
import io.cairngraph.search.index.Leaf;
import io.cairngraph.search.index.Scope;
import java.io.IOException;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.lucene.analysis.Analyzer;
import org.apache.lucene.index.LeafReaderContext;
import org.apache.lucene.index.Term;
import org.apache.lucene.search.BooleanClause;
import org.apache.lucene.search.BooleanQuery;
import org.apache.lucene.search.BoostQuery;
import org.apache.lucene.search.BulkScorer;
import org.apache.lucene.search.DisjunctionMaxQuery;
import org.apache.lucene.search.DocIdSetIterator;
import org.apache.lucene.search.FuzzyQuery;
import org.apache.lucene.search.LeafCollector;
import org.apache.lucene.search.MatchNoDocsQuery;
import org.apache.lucene.search.MultiTermQuery;
import org.apache.lucene.search.PrefixQuery;
import org.apache.lucene.search.Query;
import org.apache.lucene.search.Scorable;
import org.apache.lucene.search.ScoreMode;
import org.apache.lucene.search.TermQuery;
import org.apache.lucene.search.Weight;
import org.apache.lucene.util.QueryBuilder;
import org.jspecify.annotations.Nullable;

/** Turns what a user asks of a text index into Lucene's queries, and ranks their matches. */
public final class TextQueries {
    public static final int LONGEST_QUERY = 10_000;
    public static final int LARGEST_SLOP = Analyzers.GAP / 10;

    /** So many of the words nearest to a fuzzy one are scored, the nearer the higher. The others get a token score. */
    private static final int SCORED_FORMS = 10;

    private static final float TOKEN_SCORE = 0.01f;

    private final TextLayout layout;
    private final Analyzer analyzer;
    private final List<String> keys;

    /** @param keys the present names of the index's keys */
    public TextQueries(TextLayout layout, List<String> keys) {
        this.layout = layout;
        this.analyzer = layout.analyzer();
        this.keys = keys;
    }

    /**
     * Any or all of the words of a plain text, each under any key.
     *
     * @param edits by how many letters a word may differ
     * @param prefix whether a word that ends the text may be unfinished
     */
    public Query words(String text, boolean all, int edits, boolean prefix) {
        BooleanClause.Occur occur = all ? BooleanClause.Occur.MUST : BooleanClause.Occur.SHOULD;
        String first = TextLayout.wordsField(0);
        // A stemmer may have cut or dropped the last word, so what was typed is read without it.
        List<Word> typed =
                prefix && layout.stems() ? Word.cut(analyzer, TextLayout.unstemmedField(first), text) : List.of();
        Word unfinished = typed.isEmpty() || !typed.get(typed.size() - 1).isLast() ? null : typed.get(typed.size() - 1);
        BooleanQuery.Builder words = new BooleanQuery.Builder();
        BooleanQuery.Builder endings = new BooleanQuery.Builder();
        for (Word word : Word.cut(analyzer, first, text)) {
            boolean open = prefix && word.isLast() && !layout.stems();
            Query query = underAnyKey(field -> word(new Term(field, word.term()), edits, open));
            if (unfinished != null && word.isLast()) {
                endings.add(query, BooleanClause.Occur.SHOULD);
            } else {
                words.add(query, occur);
            }
        }
        if (unfinished != null) {
            endings.add(underAnyKey(field -> beginning(field, unfinished.source())), BooleanClause.Occur.SHOULD);
            words.add(endings.build(), occur);
        }
        return words.build();
    }

    /** Stems count too, for they lack an article that the language joins to a word. */
    private Query beginning(String wordsField, String typed) {
        return new DisjunctionMaxQuery(
                Stream.of(wordsField, TextLayout.unstemmedField(wordsField))
                        .<Query>map(field -> new PrefixQuery(new Term(field, analyzer.normalize(field, typed))))
                        .toList(),
                0);
    }

    /** The words of a plain text in their order, within one value. */
    public Query phrase(String text, int slop) {
        return underAnyKey(field -> Objects.requireNonNullElseGet(
                new QueryBuilder(analyzer).createPhraseQuery(field, text, slop), MatchNoDocsQuery::new));
    }

    /** Lucene's classic syntax. Throws {@link IllegalArgumentException} for a text that is not in it. */
    public Query parse(String text, boolean all) {
        return new Syntax(layout, keys, all).read(text);
    }

    /**
     * Lucene's own ranking of similar words keeps only the closest few, which would miss elements. Here all of them
     * match, and the word itself ranks first.
     */
    static Query word(Term term, int edits, boolean unfinished) {
        if (edits == 0 && !unfinished) {
            return new TermQuery(term);
        }
        BooleanQuery.Builder forms = new BooleanQuery.Builder();
        // Two edits turn any word of two letters into any other.
        int allowed = Math.min(edits, term.text().codePointCount(0, term.text().length()) - 1);
        if (allowed > 0) {
            Query similar = new FuzzyQuery(
                    term,
                    allowed,
                    0,
                    FuzzyQuery.defaultMaxExpansions,
                    true,
                    MultiTermQuery.CONSTANT_SCORE_BLENDED_REWRITE);
            forms.add(new BoostQuery(similar, TOKEN_SCORE), BooleanClause.Occur.SHOULD);
            forms.add(new FuzzyQuery(term, allowed, 0, SCORED_FORMS, true), BooleanClause.Occur.SHOULD);
        } else {
            forms.add(new TermQuery(term), BooleanClause.Occur.SHOULD);
        }
        if (unfinished) {
            forms.add(new PrefixQuery(term), BooleanClause.Occur.SHOULD);
        }
        return forms.build();
    }

    private Query underAnyKey(Function<String, Query> inField) {
        if (keys.size() == 1) {
            return inField.apply(TextLayout.wordsField(0));
        }
        BooleanQuery.Builder any = new BooleanQuery.Builder();
        for (int position = 0; position < keys.size(); position++) {
            any.add(inField.apply(TextLayout.wordsField(position)), BooleanClause.Occur.SHOULD);
        }
        return any.build();
    }

    /** Scores by BM25. Of matches that tie for the last place, the first found stay, so that the rest can be skipped. */
    public void rank(Scope scope, Query query, @Nullable Collection<Locator> among, Best best) throws IOException {
        Query narrowed = among == null
                ? query
                : new BooleanQuery.Builder()
                        .add(query, BooleanClause.Occur.MUST)
                        .add(Documents.of(among), BooleanClause.Occur.FILTER)
                        .build();
        layout.statistics().score(scope, searcher -> {
            Weight weight = searcher.createWeight(searcher.rewrite(narrowed), ScoreMode.TOP_SCORES, 1);
            for (LeafReaderContext context : searcher.getLeafContexts()) {
                BulkScorer scorer = weight.bulkScorer(context);
                if (scorer != null) {
                    scorer.score(
                            new Ranker(scope.leaves().get(context.ord), best), null, 0, DocIdSetIterator.NO_MORE_DOCS);
                }
            }
        });
    }

    private static final class Ranker implements LeafCollector {
        private final Leaf leaf;
        private final Best best;
        private @Nullable Scorable scorer;
        private long turns;

        Ranker(Leaf leaf, Best best) {
            this.leaf = leaf;
            this.best = best;
        }

        @Override
        public void setScorer(Scorable newScorer) throws IOException {
            scorer = newScorer;
            raiseBar(newScorer);
        }

        @Override
        public void collect(int document) throws IOException {
            Scope.checkInterrupt(++turns);
            Scorable current = Objects.requireNonNull(scorer);
            float score = current.score();
            if (score > best.floor()) {
                best.offer(leaf, document, score);
                raiseBar(current);
            }
        }

        private void raiseBar(Scorable current) throws IOException {
            if (best.isFull()) {
                current.setMinCompetitiveScore(Math.nextUp((float) best.floor()));
            }
        }
    }
}
