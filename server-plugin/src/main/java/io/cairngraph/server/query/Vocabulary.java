package io.cairngraph.server.query;

import java.util.Collection;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.text.similarity.DamerauLevenshteinDistance;
import org.jspecify.annotations.Nullable;

/** Which words can be called in a script, and what to say of one that cannot. */
final class Vocabulary {
    private static final String NO_GROOVY = "Scripts are Gremlin, and Groovy is not available.";
    private static final int LONGEST_WORD = 60;

    private Vocabulary() {}

    /** The likeliest first, so that a script of plain steps loads none of the others. */
    static boolean canCall(String name) {
        return Overloads.STEPS.has(name)
                || Overloads.PREDICATES.has(name)
                || Overloads.STARTS.has(name)
                || Overloads.SETTINGS.has(name)
                || Evaluator.METHODS.contains(name)
                || others().stream().anyMatch(names -> names.contains(name))
                || StrategySpec.named(name).isPresent();
    }

    private static List<Set<String>> others() {
        return List.of(Functions.NAMES, ValueMethods.NAMES, GraphMethods.NAMES, StrategySpec.METHODS, JanusText.NAMES);
    }

    static String noSuchCall(String name) {
        Set<String> common = new HashSet<>(Overloads.STEPS.names());
        common.addAll(Overloads.PREDICATES.names());
        common.addAll(Overloads.SETTINGS.names());
        common.addAll(Evaluator.METHODS);
        common.addAll(JanusText.NAMES);
        if (nearest(name, common).isEmpty()) {
            others().forEach(common::addAll);
        }
        return noSuchStep(name, common);
    }

    static String noSuchStep(String name, Set<String> candidates) {
        if (Overloads.STEPS.has(name)) {
            return name + "() cannot start a traversal. Start with V(), E() or inject(), as in g.V()." + name + "().";
        } else if (Overloads.SETTINGS.has(name)) {
            return name + "() belongs before the first step, as in g." + name + "(...).V().";
        }
        String instead = instead(name);
        return "There is no step " + shown(name) + "(). "
                + (instead != null
                        ? instead
                        : nearest(name, candidates)
                                .map(near -> "Did you mean " + near + "()?")
                                .orElse(NO_GROOVY));
    }

    static String noSuchName(String name, Set<String> candidates) {
        String instead = instead(name);
        String unknown = "There is no variable or parameter " + shown(name) + ". ";
        if (instead != null) {
            return unknown + instead;
        } else if (Overloads.STEPS.has(name)) {
            return unknown + "The step is written with brackets: " + name + "().";
        } else if (name.endsWith("Strategy")) {
            return "There is no strategy " + shown(name) + ".";
        }
        return unknown
                + nearest(name, candidates)
                        .filter(near -> name.length() > 2)
                        .map(near -> "Did you mean " + near + "?")
                        .orElse(
                                Character.isUpperCase(name.charAt(0))
                                        ? "If it is text, put it in quotes. If it is a Java class, Groovy is not available."
                                        : "If it is text, put it in quotes.");
    }

    static String noSuchMember(String owner, String name, Set<String> candidates) {
        return owner + " has no " + shown(name) + ". "
                + nearest(name, candidates)
                        .map(near -> "Did you mean " + near + "?")
                        .orElse(NO_GROOVY);
    }

    /** Case and underscores count for nothing, as other languages spell steps {@code has_label} or {@code HasLabel}. */
    private static Optional<String> nearest(String name, Collection<String> candidates) {
        if (name.length() > LONGEST_WORD) {
            return Optional.empty();
        }
        DamerauLevenshteinDistance edits = new DamerauLevenshteinDistance();
        String wanted = plain(name);
        return candidates.stream()
                .filter(candidate -> candidate.length() <= LONGEST_WORD)
                .filter(candidate -> edits.apply(wanted, plain(candidate)) <= Math.max(1, wanted.length() / 3))
                .min(Comparator.<String>comparingInt(candidate -> edits.apply(wanted, plain(candidate)))
                        .thenComparingInt(candidate -> edits.apply(name, candidate))
                        .thenComparingInt(String::length)
                        .thenComparing(Comparator.naturalOrder()));
    }

    private static String plain(String name) {
        return name.replace("_", "").toLowerCase(Locale.ROOT);
    }

    private static String shown(String name) {
        return StringUtils.abbreviate(name, LONGEST_WORD);
    }

    /** For words of earlier Gremlins, of other databases and of Groovy. */
    private static @Nullable String instead(String name) {
        return switch (name) {
            case "mapKeys" -> "It is now select(keys).unfold().";
            case "mapValues" -> "It is now select(values).unfold().";
            case "keyIncr", "keyDecr", "valueIncr", "valueDecr" -> "Write by(keys, asc) or by(values, desc).";
            case "addInE", "addOutE" -> "It is now addE(label).from(...) or addE(label).to(...).";
            case "back" -> "It is now select(label).";
            case "except" -> "It is now where(without(label)), or is(without(values)).";
            case "retain" -> "It is now where(within(label)), or is(within(values)).";
            case "loop" -> "It is now repeat(...).times(n), or repeat(...).until(...).";
            case "transform" -> "It is now map(traversal).";
            case "gather" -> "It is now fold().";
            case "scatter" -> "It is now unfold().";
            case "groupBy" -> "It is now group().by(...).";
            case "ifThenElse" -> "It is now choose(test, then, else).";
            case "copySplit" -> "It is now union(...).";
            case "interval" -> "It is now has(key, between(low, high)).";
            case "distinct" -> "Write dedup().";
            case "orderBy", "sortBy" -> "Write order().by(...).";
            case "avg", "average" -> "Write mean().";
            case "delete" -> "Write drop().";
            case "like" -> "Write containing(), startingWith() or regex().";
            case "Math" -> "Groovy is not available. Use the math() step, as in g.inject(2).math('sqrt(_) * pi').";
            case "Geo", "Geoshape", "geoWithin", "geoIntersect", "geoDisjoint", "geoContains" ->
                "Places are searched through a geo index, with g.call('cairn.search.geo', ...).";
            case "openManagement", "mgmt", "createIndex", "dropIndex", "getIndexedKeys" ->
                "Schemas and indexes are services, as in g.call('cairn.index.create', [label: 'airport', keys: ['code']]).";
            case "TinkerGraph", "TinkerFactory", "JanusGraphFactory", "GraphFactory", "open" ->
                "A script opens no graph: g and graph are the one that it runs on.";
            case "compute" -> "Use steps such as pageRank(), or the services under cairn.algo.";
            default -> null;
        };
    }
}
