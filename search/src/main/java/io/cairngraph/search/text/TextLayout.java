package io.cairngraph.search.text;

import io.cairngraph.catalog.IndexDefinition;
import io.cairngraph.codec.Fields;
import io.cairngraph.engine.search.Substrings;
import io.cairngraph.process.service.Arguments;
import io.cairngraph.search.index.Layout;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.lucene.analysis.Analyzer;
import org.apache.lucene.document.Document;
import org.apache.lucene.document.Field;
import org.apache.lucene.document.FieldType;
import org.apache.lucene.document.TextField;
import org.apache.lucene.index.IndexOptions;
import org.apache.lucene.index.IndexWriterConfig;
import org.apache.lucene.search.BooleanClause;
import org.apache.lucene.search.BooleanQuery;
import org.apache.lucene.search.IndexSearcher;
import org.apache.lucene.search.MatchAllDocsQuery;
import org.apache.lucene.search.Query;

/**
 * For each key a field of words, one of unstemmed words if the analyzer stems, and one of trigrams unless that is turned
 * off. What is not text is passed over.
 */
public final class TextLayout implements Layout {
    private static final String UNSTEMMED = "~unstemmed";
    private static final FieldType UNSCORED = new FieldType();

    static {
        UNSCORED.setIndexOptions(IndexOptions.DOCS);
        UNSCORED.setOmitNorms(true);
        UNSCORED.freeze();
    }

    private final List<Integer> keyIds;
    private final String analyzer;
    private final boolean substrings;
    private final Statistics statistics;

    public TextLayout(IndexDefinition index) {
        Fields options = new Fields(index.options());
        this.keyIds = index.keyIds();
        this.analyzer = options.get("analyzer", String.class);
        this.substrings = options.get("substrings", Boolean.class);
        this.statistics = new Statistics(index.label().kind());
    }

    /** With their defaults. */
    public static Map<String, Object> complete(Map<String, Object> options) {
        Arguments given = new Arguments("a text index", options, Set.of("analyzer", "substrings"));
        String analyzer = given.optional("analyzer", String.class).orElse("standard");
        if (!Analyzers.names().contains(analyzer)) {
            throw given.invalid("analyzer", "one of " + String.join(", ", Analyzers.names()));
        }
        return Map.of(
                "analyzer",
                analyzer,
                "substrings",
                given.optional("substrings", Boolean.class).orElse(true));
    }

    /** Named by the key's position, which a rename does not change, and as no key can be. */
    static String wordsField(int position) {
        return "~words" + position;
    }

    /** Beside a field of stems. An unfinished word can be longer than its stem, or look like a stop word. */
    static String unstemmedField(String wordsField) {
        return wordsField + UNSTEMMED;
    }

    static boolean isUnstemmed(String field) {
        return field.endsWith(UNSTEMMED);
    }

    boolean stems() {
        return Analyzers.stems(analyzer);
    }

    @Override
    public int revision() {
        return stems() ? 1 : 0;
    }

    private static String trigramsField(int position) {
        return "~trigrams" + position;
    }

    Statistics statistics() {
        return statistics;
    }

    Analyzer analyzer() {
        return Analyzers.named(analyzer);
    }

    @Override
    public IndexWriterConfig newConfig(boolean overlay) {
        return new IndexWriterConfig(analyzer());
    }

    @Override
    public void addFields(Document document, List<List<Object>> values) {
        for (int position = 0; position < values.size(); position++) {
            for (Object value : values.get(position)) {
                if (value instanceof String text) {
                    addWords(document, position, text);
                    if (substrings) {
                        document.add(new Field(trigramsField(position), new Trigrams(text), UNSCORED));
                    }
                } else if (value instanceof Collection<?> items) {
                    for (Object item : items) {
                        if (item instanceof String text) {
                            addWords(document, position, text);
                        }
                    }
                }
            }
        }
    }

    private void addWords(Document document, int position, String text) {
        document.add(new TextField(wordsField(position), text, Field.Store.NO));
        if (stems()) {
            document.add(new Field(unstemmedField(wordsField(position)), text, UNSCORED));
        }
    }

    @Override
    public Query candidates(Substrings wanted) {
        return pieces(wanted) * Trigrams.MOST_PER_PIECE >= IndexSearcher.getMaxClauseCount()
                ? new MatchAllDocsQuery()
                : query(wanted);
    }

    private static List<Substrings> partsOf(Substrings wanted) {
        return wanted instanceof Substrings.All all ? all.parts() : ((Substrings.Any) wanted).parts();
    }

    private static long pieces(Substrings wanted) {
        return wanted instanceof Substrings.Piece
                ? 1
                : partsOf(wanted).stream().mapToLong(TextLayout::pieces).sum();
    }

    private Query query(Substrings wanted) {
        if (wanted instanceof Substrings.Piece piece) {
            return Trigrams.holding(trigramsField(keyIds.indexOf(piece.keyId())), piece.text(), piece.atEnd());
        }
        BooleanQuery.Builder parts = new BooleanQuery.Builder();
        for (Substrings part : partsOf(wanted)) {
            parts.add(
                    query(part),
                    wanted instanceof Substrings.All ? BooleanClause.Occur.FILTER : BooleanClause.Occur.SHOULD);
        }
        return parts.build();
    }
}
