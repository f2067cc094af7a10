package io.cairngraph.search;

import io.cairngraph.IndexType;
import io.cairngraph.search.index.LuceneIndex;
import io.cairngraph.search.text.TextLayout;
import io.cairngraph.search.text.TextQueries;
import org.apache.lucene.search.FuzzyTermsEnum;
import org.apache.lucene.search.IndexSearcher;
import org.apache.lucene.search.Query;
import org.apache.lucene.util.automaton.TooComplexToDeterminizeException;
import org.apache.tinkerpop.gremlin.structure.Element;

/** A search for words, ranked by BM25. The query is plain text unless {@link #syntax} says otherwise. */
public final class TextSearch extends Search<TextSearch> {
    /** Which of the query's words an element must have. */
    public enum Match {
        ANY,
        ALL,
        /** All, in their order and next to each other. */
        PHRASE
    }

    private final String query;
    private Match match = Match.ANY;
    private int edits;
    private int slop;
    private boolean prefix;
    private boolean syntax;

    TextSearch(String index, String query) {
        super(IndexType.TEXT, index);
        if (query.length() > TextQueries.LONGEST_QUERY) {
            throw new IllegalArgumentException("A query may have at most " + TextQueries.LONGEST_QUERY
                    + " characters, but this one has " + query.length() + ".");
        }
        this.query = query;
    }

    public TextSearch match(Match wanted) {
        match = wanted;
        return this;
    }

    /** Lets each word differ by up to 1 or 2 letters that are added, left out, replaced or swapped. */
    public TextSearch fuzzy(long mostEdits) {
        edits = upTo(2, "fuzzy", mostEdits);
        return this;
    }

    /** Lets the words of a phrase be moved by so many places in all. */
    public TextSearch slop(long moves) {
        slop = upTo(TextQueries.LARGEST_SLOP, "slop", moves);
        return this;
    }

    /** Takes the last word as the beginning of one, as while a user types. */
    public TextSearch prefix(boolean wanted) {
        prefix = wanted;
        return this;
    }

    /** Reads the query in Lucene's classic syntax. */
    public TextSearch syntax(boolean wanted) {
        syntax = wanted;
        return this;
    }

    private static int upTo(int most, String name, long value) {
        if (value < 0 || value > most) {
            throw new IllegalArgumentException(name + " must be from 0 to " + most + ", but is " + value + ".");
        }
        return (int) value;
    }

    @Override
    TextSearch self() {
        return this;
    }

    @Override
    void run(Run run) {
        TextQueries queries = new TextQueries(
                (TextLayout) run.index().layout(), run.transaction().catalog().keyNames(run.definition()));
        try {
            Query built = build(queries);
            run.read(scope -> queries.rank(scope, built, run.among(), run.best()));
        } catch (IndexSearcher.TooManyClauses e) {
            throw new IllegalArgumentException(
                    "The query is too long: its words times the index's keys may be at most " + e.getMaxClauseCount()
                            + ", and a fuzzy word counts as up to 12.",
                    e);
        } catch (TooComplexToDeterminizeException | FuzzyTermsEnum.FuzzyTermsException e) {
            throw new IllegalArgumentException("The query has a pattern or a fuzzy word that is too complex.", e);
        }
    }

    private Query build(TextQueries queries) {
        if (syntax && (match == Match.PHRASE || edits > 0 || prefix)) {
            throw new IllegalArgumentException(
                    "With syntax, the query itself says what is a \"phrase\", a prefix* or fuzzy~.");
        }
        if (match == Match.PHRASE ? edits > 0 || prefix : slop > 0) {
            throw new IllegalArgumentException(
                    "Only a phrase takes slop, and a phrase takes neither fuzzy nor prefix.");
        }
        if (match == Match.PHRASE) {
            return queries.phrase(query, slop);
        }
        return syntax
                ? queries.parse(query, match == Match.ALL)
                : queries.words(query, match == Match.ALL, edits, prefix);
    }

    @Override
    Hit hit(LuceneIndex index, Element element, double rank) {
        return new Hit(element, rank, Double.NaN);
    }
}
