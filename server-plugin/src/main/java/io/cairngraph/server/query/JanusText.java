package io.cairngraph.server.query;

import io.cairngraph.process.strategy.InterruptibleRegex;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.text.similarity.LevenshteinDistance;
import org.apache.tinkerpop.gremlin.process.traversal.P;
import org.apache.tinkerpop.gremlin.process.traversal.PBiPredicate;
import org.apache.tinkerpop.gremlin.process.traversal.TextP;
import org.jspecify.annotations.Nullable;

/**
 * JanusGraph's text predicates, with the meaning that they have there without an index. Those named "Contains" look at the
 * words of a value in lower case: its runs of two or more letters and digits.
 */
public final class JanusText implements PBiPredicate<Object, Object> {
    private static final Pattern WORD = Pattern.compile("\\p{javaLetterOrDigit}{2,}");

    public static final Set<String> NAMES = Stream.of(
                    "Contains",
                    "ContainsPrefix",
                    "ContainsRegex",
                    "ContainsFuzzy",
                    "ContainsPhrase",
                    "Prefix",
                    "Regex",
                    "Fuzzy")
            .flatMap(kind -> Stream.of("text" + kind, "textNot" + kind))
            .collect(Collectors.toUnmodifiableSet());

    private final String name;
    private final boolean negated;
    private final String operand;
    private final Predicate<String> test;

    private JanusText(String name, String operand) {
        this.name = name;
        this.negated = name.startsWith("textNot");
        this.operand = operand;
        this.test = test(name.substring((negated ? "textNot" : "text").length()), operand);
    }

    /** The predicate that has one of the {@link #NAMES}. */
    public static P<Object> of(String name, String operand) {
        return new P<>(new JanusText(name, operand), (Object) operand);
    }

    private static Predicate<String> test(String kind, String operand) {
        String lower = operand.toLowerCase(Locale.ROOT);
        List<String> wanted = words(operand);
        return switch (kind) {
            case "Contains" -> text -> !wanted.isEmpty() && new HashSet<>(words(text)).containsAll(wanted);
            case "ContainsPhrase" -> text -> !wanted.isEmpty() && Collections.indexOfSubList(words(text), wanted) >= 0;
            case "ContainsPrefix" -> anyWord(test("Prefix", lower));
            case "ContainsFuzzy" -> anyWord(test("Fuzzy", lower));
            case "ContainsRegex" -> anyWord(test("Regex", operand));
            case "Prefix" -> text -> text.startsWith(operand.trim());
            case "Regex" -> InterruptibleRegex.in(TextP.regex("\\A(?:" + operand + ")\\z"));
            case "Fuzzy" -> fuzzy(operand.trim());
            default -> throw new IllegalArgumentException("JanusGraph has no predicate text" + kind + ".");
        };
    }

    private static Predicate<String> fuzzy(String term) {
        LevenshteinDistance edits = new LevenshteinDistance(Math.min(2, term.length() / 3));
        return text -> edits.apply(text.trim(), term) >= 0;
    }

    private static Predicate<String> anyWord(Predicate<String> test) {
        return text -> words(text).stream().anyMatch(test);
    }

    private static List<String> words(String text) {
        return WORD.matcher(text.toLowerCase(Locale.ROOT))
                .results()
                .map(MatchResult::group)
                .toList();
    }

    @Override
    public boolean test(@Nullable Object value, Object given) {
        if (!operand.equals(given)) {
            // where() puts a labelled value in the operand's place.
            return new JanusText(name, String.valueOf(given)).test(value, String.valueOf(given));
        }
        return value != null && test.test(value.toString()) != negated;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof JanusText that && name.equals(that.name);
    }

    @Override
    public int hashCode() {
        return name.hashCode();
    }

    @Override
    public String toString() {
        return name;
    }
}
