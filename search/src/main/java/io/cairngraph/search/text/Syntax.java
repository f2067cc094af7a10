package io.cairngraph.search.text;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.apache.lucene.index.Term;
import org.apache.lucene.queryparser.classic.ParseException;
import org.apache.lucene.queryparser.classic.QueryParser;
import org.apache.lucene.search.BooleanClause;
import org.apache.lucene.search.DisjunctionMaxQuery;
import org.apache.lucene.search.FuzzyQuery;
import org.apache.lucene.search.MatchAllDocsQuery;
import org.apache.lucene.search.Query;
import org.jspecify.annotations.Nullable;

/** Lucene's classic query syntax over the keys of one index. A part that names no key is looked for under each. */
final class Syntax extends QueryParser {
    private static final String EVERY_KEY = "*";

    /** The parsers of queries and of regular expressions recurse. */
    private static final int MOST_BRACKETS = 200;

    private final boolean stems;
    private final List<String> keys;
    private final List<String> fields;

    private interface InField {
        @Nullable
        Query build(String field) throws ParseException;
    }

    Syntax(TextLayout layout, List<String> keys, boolean all) {
        super(EVERY_KEY, layout.analyzer());
        this.stems = layout.stems();
        this.keys = keys;
        this.fields =
                IntStream.range(0, keys.size()).mapToObj(TextLayout::wordsField).toList();
        setSplitOnWhitespace(true);
        setAllowLeadingWildcard(true);
        setDefaultOperator(all ? Operator.AND : Operator.OR);
    }

    Query read(String text) {
        if (text.chars().filter(unit -> unit == '(').count() > MOST_BRACKETS) {
            throw new IllegalArgumentException("A query may have at most " + MOST_BRACKETS + " opening brackets.");
        }
        try {
            return parse(text);
        } catch (ParseException e) {
            // The lines after the first list the grammar's tokens.
            String cause = String.valueOf(
                            Objects.requireNonNullElse(e.getCause(), e).getMessage())
                    .lines()
                    .findFirst()
                    .orElse("");
            throw new IllegalArgumentException("The query is not in Lucene's syntax: " + cause, e);
        } catch (StackOverflowError e) {
            throw new IllegalArgumentException("The query has a regular expression that is too long.", e);
        }
    }

    private @Nullable Query spread(String key, InField inField) throws ParseException {
        if (fields.contains(key)) {
            return inField.build(key);
        }
        if (!key.equals(EVERY_KEY) && !keys.contains(key)) {
            throw new ParseException(
                    "it names the key " + key + ", but the index has only " + String.join(", ", keys) + ".");
        }
        List<BooleanClause> any = new ArrayList<>();
        for (String name : key.equals(EVERY_KEY) ? fields : List.of(fields.get(keys.indexOf(key)))) {
            Query query = inField.build(name);
            if (query != null) {
                any.add(new BooleanClause(query, BooleanClause.Occur.SHOULD));
            }
        }
        return getBooleanQuery(any);
    }

    /** A pattern may describe a word as it was written, or its stem. */
    private @Nullable Query pattern(String key, InField inField) throws ParseException {
        return spread(
                key,
                name -> stems
                        ? new DisjunctionMaxQuery(
                                Arrays.asList(inField.build(name), inField.build(TextLayout.unstemmedField(name))), 0)
                        : inField.build(name));
    }

    @Override
    protected @Nullable Query getFieldQuery(String key, String text, boolean quoted) throws ParseException {
        return spread(key, name -> super.getFieldQuery(name, text, quoted));
    }

    @Override
    protected @Nullable Query getFieldQuery(String key, String text, int slop) throws ParseException {
        if (slop > TextQueries.LARGEST_SLOP) {
            throw new ParseException("a phrase's slop may be at most " + TextQueries.LARGEST_SLOP + ".");
        }
        return spread(key, name -> super.getFieldQuery(name, text, slop));
    }

    @Override
    protected @Nullable Query getPrefixQuery(String key, String text) throws ParseException {
        return pattern(key, name -> super.getPrefixQuery(name, text));
    }

    @Override
    protected @Nullable Query getWildcardQuery(String key, String text) throws ParseException {
        return pattern(key, name -> super.getWildcardQuery(name, text));
    }

    @Override
    protected @Nullable Query getRegexpQuery(String key, String text) throws ParseException {
        return pattern(key, name -> super.getRegexpQuery(name, text));
    }

    @Override
    protected @Nullable Query getFuzzyQuery(String key, String text, float similarity) throws ParseException {
        return spread(key, name -> super.getFuzzyQuery(name, text, similarity));
    }

    @Override
    protected @Nullable Query getRangeQuery(String key, String from, String to, boolean withFrom, boolean withTo)
            throws ParseException {
        return spread(key, name -> newRangeQuery(name, from, to, withFrom, withTo));
    }

    /** To Lucene a group that only forbids matches nothing, even in {@code graph AND (NOT retired)}. */
    @Override
    protected @Nullable Query getBooleanQuery(List<BooleanClause> clauses) throws ParseException {
        List<BooleanClause> all = new ArrayList<>(clauses);
        if (!all.isEmpty() && all.stream().allMatch(BooleanClause::isProhibited)) {
            all.add(new BooleanClause(new MatchAllDocsQuery(), BooleanClause.Occur.FILTER));
        }
        return super.getBooleanQuery(all);
    }

    @Override
    protected Query newFuzzyQuery(Term term, float similarity, int prefixLength) {
        // The parser has only put it in lower case, which can be many letters away from its own stem.
        List<Word> words = stems ? Word.cut(getAnalyzer(), term.field(), term.text()) : List.of();
        return TextQueries.word(
                words.size() == 1 ? new Term(term.field(), words.get(0).term()) : term,
                FuzzyQuery.floatToEdits(similarity, term.text().length()),
                false);
    }
}
