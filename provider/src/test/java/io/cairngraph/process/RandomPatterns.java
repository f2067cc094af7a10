package io.cairngraph.process;

import static io.cairngraph.process.RandomArguments.edgeLabels;
import static io.cairngraph.process.RandomArguments.has;

import io.cairngraph.process.Chain.Content;
import io.cairngraph.process.Chain.Kind;
import io.cairngraph.process.Chain.Rule;
import io.cairngraph.process.Gremlin.Test;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.apache.tinkerpop.gremlin.process.traversal.Scope;
import org.apache.tinkerpop.gremlin.structure.T;

/** Patterns, spelled with {@code match()} and as chains, and the searches for paths. Each starts at vertices. */
final class RandomPatterns {
    static final List<Rule> RULES = List.of(
            new Rule(2, chain -> chain.is(Kind.VERTEX) && chain.mayNest(), chain -> sort(chain, match(chain))),
            new Rule(2, chain -> chain.is(Kind.VERTEX) && chain.mayNest(), RandomPatterns::chained),
            new Rule(1, chain -> chain.is(Kind.VERTEX) && chain.mayNest(), RandomPatterns::search));

    private static final List<String> NAMES = List.of("d", "e", "f", "g", "h");

    private RandomPatterns() {}

    /** A pattern, and what applications do with its rows. */
    static void whole(Chain chain) {
        boolean matched = chain.data.oneIn(2);
        List<String> names = matched ? match(chain) : chained(chain);
        String first = chain.data.of(names);
        String second = chain.data.of(names);
        switch (chain.data.below(12)) {
            case 0, 1, 2 -> chain.step("count");
            case 3 -> chain.step("select", first).step("groupCount").step("by", chain.pick(T.id, T.label, "i"));
            case 4 -> chain.step("select", first).step("values", "n").step(chain.pick("sum", "max", "mean"));
            case 5 -> chain.step("select", first).step("dedup").step(chain.pick("count", "id"));
            case 6 -> chain.step("dedup", first, second).step("count");
            case 7 -> chain.step("select", first, second).step("by", chain.pick(T.id, "i"));
            case 8 -> {
                chain.step("group").step("by", chain.child().step("select", first));
                chain.step(
                        "by",
                        chain.child().step("select", second).step("values", "i").step("sum"));
            }
            case 9, 10 -> (matched ? sort(chain, names) : chain).grow(1 + chain.data.below(2));
            default -> {}
        }
    }

    /** The rows of {@code match()} come in an order and in bulks that it finds as it runs, which no later step may show. */
    private static Chain sort(Chain chain, List<String> names) {
        chain.step("order");
        names.forEach(name -> chain.step("by", chain.child().step("select", name)));
        return chain.step("local", chain.child());
    }

    private static Chain edge(Chain from) {
        if (from.data.oneIn(5)) {
            String way = from.pick("out", "in", "both");
            has(from.step(way + "E", edgeLabels(from)).gives(Content.EDGE));
            from.step(way.equals("out") ? "inV" : way.equals("in") ? "outV" : "otherV");
        } else {
            from.step(from.pick("out", "out", "in", "both"), edgeLabels(from));
        }
        from.gives(Content.VERTEX);
        return from.data.oneIn(6) ? has(from) : from;
    }

    private static Chain from(Chain chain, String name) {
        return chain.child(Content.VERTEX).step("as", name);
    }

    private static List<String> match(Chain chain) {
        RandomData data = chain.data;
        List<String> names = new ArrayList<>(NAMES.subList(0, chain.pick(2, 2, 3, 3, 4)));
        List<Chain> parts = new ArrayList<>();
        for (int i = 1; i < names.size(); i++) {
            Chain part = from(chain, names.get(data.below(i)));
            switch (data.below(10)) {
                case 0 -> part.step("optional", edge(part.child()));
                case 1 -> edge(edge(part));
                case 2 -> edge(part).step("dedup");
                default -> edge(part);
            }
            parts.add(part.step("as", names.get(i)));
        }
        for (int more = chain.pick(0, 1, 1, 2, 3); more > 0; more--) {
            parts.add(data.below(parts.size() + 1), constraint(chain, names));
        }
        Map<String, Content> fields = new HashMap<>();
        names.forEach(name -> fields.put(name, Content.VERTEX));
        if (data.oneIn(6)) {
            // A join on equal values.
            parts.add(from(chain, data.of(names)).step("values", "i").step("as", "k"));
            parts.add(from(chain, data.of(names))
                    .step("values", chain.pick("i", "n", "many"))
                    .step("as", "k"));
            names.add("k");
            fields.put("k", Content.NUMBER);
        }
        chain.labels.putAll(fields);
        chain.step("match", parts.toArray()).gives(Content.row(fields));
        return names;
    }

    private static Chain constraint(Chain chain, List<String> names) {
        // The first name must stay one that no part ends at, or the pattern might start elsewhere.
        String first = chain.data.of(names);
        String second = chain.data.of(chain.data.oneIn(4) ? names : names.subList(1, names.size()));
        Supplier<Chain> link = () -> edge(from(chain, first)).step("as", second);
        return switch (chain.data.below(10)) {
            case 0, 1, 2 -> link.get();
            case 3, 4 -> has(from(chain, first));
            case 5 -> chain.child().step("not", link.get());
            case 6 -> chain.child().step("where", link.get());
            case 7 -> chain.child().step("or", link.get(), chain.data.oneIn(2) ? link.get() : has(from(chain, first)));
            case 8 -> edge(from(chain, first)).step("count").step("is", RandomArguments.test(chain, Content.NUMBER));
            default -> comparison(chain.child(), first, second);
        };
    }

    private static Chain comparison(Chain chain, String first, String second) {
        chain.step("where", first, Test.of(chain.pick("neq", "neq", "eq", "lt"), second));
        return chain.data.oneIn(2) ? chain.step("by", chain.pick("i", "n", T.id, T.label)) : chain;
    }

    private static List<String> chained(Chain chain) {
        RandomData data = chain.data;
        List<String> names = NAMES.subList(0, chain.pick(2, 2, 3, 3, 4));
        (chain.isEmpty() ? chain.step("identity") : chain).as(names.get(0));
        for (int i = 1; i < names.size(); i++) {
            String earlier = names.get(data.below(i));
            if (data.oneIn(4)) {
                chain.step("select", earlier);
            }
            switch (data.below(12)) {
                case 0 -> chain.step("V").step("where", Test.of("eq", earlier)).step("by", chain.pick("i", "n", "s"));
                case 1 -> chain.step("optional", edge(chain.child()));
                default -> edge(chain);
            }
            chain.as(names.get(i));
            String other = names.get(data.below(i));
            switch (data.below(12)) {
                case 0, 1 -> chain.step("where", Test.of(chain.pick("neq", "eq"), other));
                case 2 -> chain.step("where", edge(chain.child()).step("as", other));
                case 3 ->
                    chain.step(chain.pick("not", "filter"), edge(chain.child()).step("where", Test.of("eq", other)));
                case 4 ->
                    chain.step(
                            "where",
                            chain.child().step("not", edge(from(chain, other)).step("as", names.get(i))));
                case 5 -> chain.step(chain.pick("where", "not"), edge(edge(chain.child())));
                case 6 -> comparison(chain, names.get(i), other);
                case 7 -> has(chain);
                default -> {}
            }
        }
        if (data.oneIn(4)) {
            edge(chain).step("where", Test.of("eq", names.get(0)));
        }
        return names;
    }

    /** The forms in which people ask for a shortest path, or for what can be reached. */
    static void search(Chain chain) {
        RandomData data = chain.data;
        Chain search = data.oneIn(4) ? chain.child() : chain;
        Chain target = data.oneIn(3) ? has(chain.child()) : chain.child().step("hasId", data.vertexId());
        Chain body = edge(chain.child()).step(data.oneIn(5) ? "dedup" : "simplePath");
        int depth = 1 + data.below(4);
        switch (data.below(8)) {
            case 0 -> search.step("until", target).step("repeat", body);
            case 1 -> search.step("repeat", body).step("emit", target).step("times", depth);
            case 2 -> {
                Gremlin guarded = target.gremlin().then("or").then("loops").then("is", depth);
                search.step("repeat", body).step("until", guarded).step("filter", target);
            }
            case 3 -> search.step("repeat", body).step("emit", target);
            case 4 -> search.step("repeat", edge(chain.child()).step("dedup")).step("emit");
            case 5 ->
                search.step("emit").step("repeat", body).step("times", depth).step("dedup");
            default -> search.step("repeat", body).step("until", target);
        }
        long limit = chain.pick(1L, 1L, 1L, 2L, 5L);
        Content path = Content.of(Kind.PATH, Content.ANY);
        switch (data.below(8)) {
            case 0 ->
                search.step("path")
                        .step("by", T.id)
                        .step("by", "i")
                        .step("limit", limit)
                        .gives(path);
            case 1 -> search.step("path").step("limit", limit).gives(path);
            case 2 ->
                search.step("limit", limit)
                        .step("path")
                        .step("count", Scope.local)
                        .gives(Content.NUMBER);
            case 3 -> {
                search.step("limit", limit).step("project", "p");
                search.step("by", chain.child().step("path").step("count", Scope.local));
                search.gives(Content.row(Map.of("p", Content.NUMBER)));
            }
            case 4 -> search.step("limit", limit);
            case 5 -> {}
            default -> search.step("limit", limit).step("path").gives(path);
        }
        if (search.equals(chain)) {
            return;
        }
        switch (data.below(3)) {
            case 0 ->
                chain.step("coalesce", search, chain.child().step("constant", -1))
                        .gives(Content.ANY);
            case 1 -> chain.step(chain.pick("where", "not"), search);
            default -> chain.step(chain.pick("local", "map", "flatMap"), search).gives(search.type);
        }
    }
}
