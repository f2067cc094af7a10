package io.cairngraph.search.text;

import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import org.apache.lucene.analysis.Analyzer;
import org.apache.lucene.analysis.AnalyzerWrapper;
import org.apache.lucene.analysis.LowerCaseFilter;
import org.apache.lucene.analysis.TokenStream;
import org.apache.lucene.analysis.Tokenizer;
import org.apache.lucene.analysis.ar.ArabicAnalyzer;
import org.apache.lucene.analysis.cjk.CJKAnalyzer;
import org.apache.lucene.analysis.cn.smart.SmartChineseAnalyzer;
import org.apache.lucene.analysis.core.KeywordAnalyzer;
import org.apache.lucene.analysis.core.WhitespaceAnalyzer;
import org.apache.lucene.analysis.de.GermanAnalyzer;
import org.apache.lucene.analysis.en.EnglishAnalyzer;
import org.apache.lucene.analysis.es.SpanishAnalyzer;
import org.apache.lucene.analysis.fr.FrenchAnalyzer;
import org.apache.lucene.analysis.hi.HindiAnalyzer;
import org.apache.lucene.analysis.it.ItalianAnalyzer;
import org.apache.lucene.analysis.miscellaneous.ASCIIFoldingFilter;
import org.apache.lucene.analysis.miscellaneous.TruncateTokenFilter;
import org.apache.lucene.analysis.nl.DutchAnalyzer;
import org.apache.lucene.analysis.pt.PortugueseAnalyzer;
import org.apache.lucene.analysis.ru.RussianAnalyzer;
import org.apache.lucene.analysis.standard.StandardTokenizer;
import org.apache.lucene.analysis.sv.SwedishAnalyzer;
import org.apache.lucene.analysis.tr.TurkishAnalyzer;

/** The ways to cut text into words, by name. A name is stored with its index, so its meaning must never change. */
final class Analyzers {
    /** Lucene refuses a term of more than 32,766 bytes. */
    private static final int LONGEST_WORD = 8000;

    /** Keeps a phrase from matching across two values of one key. */
    static final int GAP = 1000;

    private static final Map<String, Supplier<Analyzer>> PLAIN = Map.of(
            "standard", Folding::new,
            "whitespace", WhitespaceAnalyzer::new,
            "keyword", KeywordAnalyzer::new,
            "chinese", SmartChineseAnalyzer::new,
            "cjk", CJKAnalyzer::new);

    private static final Map<String, Supplier<Analyzer>> STEMMING = Map.ofEntries(
            Map.entry("arabic", ArabicAnalyzer::new),
            Map.entry("dutch", DutchAnalyzer::new),
            Map.entry("english", EnglishAnalyzer::new),
            Map.entry("french", FrenchAnalyzer::new),
            Map.entry("german", GermanAnalyzer::new),
            Map.entry("hindi", HindiAnalyzer::new),
            Map.entry("italian", ItalianAnalyzer::new),
            Map.entry("portuguese", PortugueseAnalyzer::new),
            Map.entry("russian", RussianAnalyzer::new),
            Map.entry("spanish", SpanishAnalyzer::new),
            Map.entry("swedish", SwedishAnalyzer::new),
            Map.entry("turkish", TurkishAnalyzer::new));

    private static final Map<String, Analyzer> MADE = new ConcurrentHashMap<>();

    private Analyzers() {}

    static Set<String> names() {
        Set<String> names = new TreeSet<>(PLAIN.keySet());
        names.addAll(STEMMING.keySet());
        return names;
    }

    static boolean stems(String name) {
        return STEMMING.containsKey(name);
    }

    /** In a field of {@linkplain TextLayout#unstemmedField unstemmed words} it is the standard one. */
    static Analyzer named(String name) {
        return MADE.computeIfAbsent(
                name,
                absent -> new Bounded(Objects.requireNonNull((stems(name) ? STEMMING : PLAIN).get(name))
                        .get()));
    }

    /** Unicode's words, in lower case and without accents. */
    private static final class Folding extends Analyzer {
        @Override
        protected TokenStreamComponents createComponents(String field) {
            Tokenizer words = new StandardTokenizer();
            return new TokenStreamComponents(words, normalize(field, words));
        }

        @Override
        protected TokenStream normalize(String field, TokenStream words) {
            return new ASCIIFoldingFilter(new LowerCaseFilter(words));
        }
    }

    private static final class Bounded extends AnalyzerWrapper {
        private final Analyzer analyzer;
        private final Analyzer unstemmed = new Folding();

        Bounded(Analyzer analyzer) {
            super(PER_FIELD_REUSE_STRATEGY);
            this.analyzer = analyzer;
        }

        @Override
        protected Analyzer getWrappedAnalyzer(String field) {
            return TextLayout.isUnstemmed(field) ? unstemmed : analyzer;
        }

        @Override
        protected TokenStreamComponents wrapComponents(String field, TokenStreamComponents components) {
            return new TokenStreamComponents(
                    components.getSource(), new TruncateTokenFilter(components.getTokenStream(), LONGEST_WORD));
        }

        @Override
        public int getPositionIncrementGap(String field) {
            return GAP;
        }
    }
}
