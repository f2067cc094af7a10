package io.cairngraph.process;

import static io.cairngraph.process.RandomArguments.by;
import static io.cairngraph.process.RandomArguments.edgeLabels;
import static io.cairngraph.process.RandomArguments.key;
import static io.cairngraph.process.RandomArguments.keys;
import static io.cairngraph.process.RandomArguments.maybeBy;
import static io.cairngraph.process.RandomArguments.parameter;
import static io.cairngraph.process.RandomArguments.test;

import io.cairngraph.process.Chain.Content;
import io.cairngraph.process.Chain.Kind;
import io.cairngraph.process.Chain.Rule;
import io.cairngraph.process.Gremlin.Test;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.tinkerpop.gremlin.process.traversal.Operator;
import org.apache.tinkerpop.gremlin.process.traversal.Order;
import org.apache.tinkerpop.gremlin.process.traversal.Pop;
import org.apache.tinkerpop.gremlin.process.traversal.step.util.WithOptions;
import org.apache.tinkerpop.gremlin.structure.Direction;

/** The steps that move over the graph, filter, read labels and reduce. */
final class RandomSteps {
    static final List<Rule> RULES = List.of(
            new Rule(40, chain -> chain.is(Kind.VERTEX), RandomSteps::hop),
            new Rule(30, chain -> chain.is(Kind.EDGE), RandomSteps::endOfEdge),
            new Rule(2, chain -> true, RandomSteps::scan),
            new Rule(20, Chain::isElement, RandomArguments::has),
            new Rule(20, Chain::isElement, RandomSteps::read),
            new Rule(30, chain -> chain.is(Kind.PROPERTY), RandomSteps::readProperty),
            new Rule(12, chain -> chain.is(Kind.NUMBER, Kind.TEXT, Kind.ANY), RandomSteps::is),
            new Rule(12, Chain::mayNest, RandomSteps::filter),
            new Rule(12, chain -> !chain.isEmpty(), chain -> chain.as(chain.pick("a", "b", "c"))),
            new Rule(14, chain -> !chain.labels.isEmpty(), RandomSteps::select),
            new Rule(10, chain -> !chain.labels.isEmpty(), RandomSteps::where),
            new Rule(5, chain -> true, RandomSteps::path),
            new Rule(7, chain -> true, RandomSteps::dedup),
            new Rule(8, chain -> true, RandomSteps::order),
            new Rule(7, chain -> true, RandomSteps::range),
            new Rule(4, Chain::mayNest, RandomSteps::project),
            new Rule(8, chain -> !chain.isLoopBody, RandomSteps::reduce),
            new Rule(6, chain -> !chain.isLoopBody, RandomSteps::group),
            new Rule(5, chain -> true, RandomSteps::other));

    private RandomSteps() {}

    static Chain hop(Chain chain) {
        boolean toEdges = chain.data.oneIn(3);
        Object[] labels = edgeLabels(chain);
        if (chain.data.oneIn(25) && toEdges) {
            chain.step("toE", chain.pick(Direction.values()), chain.data.edgeLabel());
        } else {
            chain.step(chain.pick("out", "out", "in", "both") + (toEdges ? "E" : ""), labels);
        }
        chain.gives(toEdges ? Content.EDGE : Content.VERTEX);
        if (toEdges && chain.data.oneIn(3)) {
            (chain.data.oneIn(2) ? RandomArguments.has(chain) : chain)
                    .step("otherV")
                    .gives(Content.VERTEX);
        }
        return chain;
    }

    private static void endOfEdge(Chain chain) {
        if (chain.data.oneIn(20)) {
            chain.step("toV", chain.pick(Direction.values()));
        } else {
            chain.step(chain.pick("inV", "inV", "outV", "outV", "bothV", "otherV"));
        }
        chain.gives(Content.VERTEX);
    }

    static Chain scan(Chain chain) {
        boolean edges = chain.data.oneIn(5);
        Object[] ids = Stream.generate(() -> parameter(chain, edges ? chain.data.edgeId() : chain.data.vertexId()))
                .limit(chain.pick(0, 0, 0, 1, 1, 3))
                .toArray();
        chain.step(edges ? "E" : "V", ids).gives(edges ? Content.EDGE : Content.VERTEX);
        return ids.length == 0 && chain.data.oneIn(2) ? RandomArguments.has(chain) : chain;
    }

    private static void read(Chain chain) {
        String key = key(chain);
        Content map = Content.of(Kind.MAP, Content.ANY, Content.ANY);
        switch (chain.data.below(14)) {
            case 0 -> chain.step("id").gives(Content.ANY);
            case 1 -> chain.step("label").gives(Content.TEXT);
            case 2 -> chain.step("values", keys(chain)).gives(Content.ANY);
            case 3, 4 -> chain.step("properties", keys(chain)).gives(Content.of(Kind.PROPERTY, chain.type));
            case 5 ->
                chain.step(chain.pick("elementMap", "propertyMap"), keys(chain)).gives(map);
            case 6 -> {
                chain.step("valueMap", keys(chain)).gives(map);
                if (chain.data.oneIn(3)) {
                    chain.step("with", WithOptions.tokens);
                }
                if (chain.data.oneIn(3)) {
                    chain.step("by", chain.child().step("unfold"));
                }
            }
            case 7 -> chain.step("elementMap", key).gives(Content.row(Map.of(key, Content.ofKey(key))));
            default -> chain.step("values", key).gives(Content.ofKey(key));
        }
    }

    private static void readProperty(Chain chain) {
        Content owner = chain.type.part(0);
        switch (chain.data.below(owner.equals(Content.VERTEX) ? 9 : 6)) {
            case 0 -> chain.step("key").gives(Content.TEXT);
            case 1, 2 -> chain.step("value").gives(Content.ANY);
            case 3 -> chain.step("hasKey", key(chain));
            case 4 -> chain.step("hasValue", chain.data.oneIn(2) ? chain.data.value("i") : test(chain, Content.NUMBER));
            case 5 -> chain.step("element").gives(owner);
            case 6 -> chain.step(chain.pick("has", "hasNot"), "meta");
            case 7 -> chain.step(chain.pick("values", "valueMap", "label")).gives(Content.ANY);
            default -> chain.step("properties").gives(Content.of(Kind.PROPERTY, Content.ANY));
        }
    }

    private static void is(Chain chain) {
        chain.step("is", chain.data.oneIn(4) ? RandomArguments.value(chain, chain.type) : test(chain, chain.type));
    }

    static Chain condition(Chain chain) {
        Chain child = chain.child();
        return switch (chain.data.below(6)) {
            case 0, 1 -> chain.isElement() ? RandomArguments.has(child) : child.grow(1);
            case 2 -> child.grow(1).step("count").step("is", test(chain, Content.NUMBER));
            case 3 -> chain.is(Kind.VERTEX) ? RandomArguments.has(hop(child)) : child.grow(2);
            default -> chain.randomChild();
        };
    }

    private static void filter(Chain chain) {
        switch (chain.data.below(8)) {
            case 0, 1 -> chain.step(chain.pick("and", "or"), condition(chain), condition(chain));
            case 2 -> {
                Chain infix = condition(chain).step(chain.pick("and", "or")).gives(chain.type);
                chain.step("filter", infix.grow(1));
            }
            default -> chain.step(chain.pick("where", "where", "filter", "not"), condition(chain));
        }
    }

    private static void select(Chain chain) {
        String first = chain.anyOf(chain.labels);
        String second = chain.anyOf(chain.labels);
        Content type = chain.labels.get(first);
        switch (chain.data.below(8)) {
            case 0 -> chain.step("select", Pop.all, first).gives(Content.of(Kind.LIST, type));
            case 1 -> chain.step("select", Pop.mixed, first).gives(Content.ANY);
            case 2 ->
                chain.step("select", chain.pick(Pop.first, Pop.last), first).gives(type);
            case 3, 4 -> {
                Map<String, Content> fields = new HashMap<>(Map.of(first, type));
                fields.put(second, chain.labels.get(second));
                chain.step("select", first, second);
                if (chain.data.oneIn(2)) {
                    fields.put(first, by(chain, type));
                    fields.put(second, by(chain, chain.labels.get(second)));
                }
                chain.gives(Content.row(fields));
            }
            case 5 ->
                chain.step("select", chain.child().step("constant", first)).gives(type);
            default -> chain.gives(maybeBy(chain.step("select", first), type));
        }
    }

    private static void where(Chain chain) {
        String first = chain.anyOf(chain.labels);
        String second = chain.anyOf(chain.labels);
        Content type = chain.labels.get(second);
        Test test = Test.of(chain.pick("eq", "neq", "neq", "lt", "gte"), second);
        switch (chain.data.below(chain.mayNest() ? 7 : 4)) {
            case 0, 1 -> {
                if (chain.step("where", test).data.oneIn(2)) {
                    by(chain, chain.type);
                    if (!chain.type.equals(type)) {
                        by(chain, type);
                    }
                }
            }
            case 2 -> maybeBy(chain.step("where", first, test), chain.labels.get(first));
            case 3 -> chain.step("where", Test.of(chain.pick("and", "or"), test, Test.of("neq", first)));
            case 4 -> chain.step("where", chain.randomChild().leadTo(type).step("as", second));
            default -> {
                Chain child =
                        chain.child(chain.labels.get(first)).step("as", first).grow(1);
                if (chain.data.oneIn(2)) {
                    child.leadTo(type).step("as", second);
                }
                chain.step("where", chain.data.oneIn(4) ? chain.child().step("not", child) : child);
            }
        }
    }

    private static void path(Chain chain) {
        String name = chain.pick("path", "path", "simplePath", "simplePath", "cyclicPath");
        chain.step(name);
        for (String end : List.of("from", "to")) {
            if (!chain.labels.isEmpty() && chain.data.oneIn(6)) {
                chain.step(end, chain.anyOf(chain.labels));
            }
        }
        Content items = chain.isElement() && chain.data.oneIn(3) ? by(chain, chain.type) : Content.ANY;
        if (name.equals("path")) {
            chain.gives(Content.of(Kind.PATH, items));
        }
    }

    private static void dedup(Chain chain) {
        if (!chain.labels.isEmpty() && chain.data.oneIn(3)) {
            String first = chain.anyOf(chain.labels);
            chain.step("dedup", first, chain.anyOf(chain.labels));
            if (chain.data.oneIn(3)) {
                by(chain, chain.labels.get(first));
            }
        } else if (chain.step("dedup").data.oneIn(3)) {
            by(chain, chain.type);
        }
    }

    static void order(Chain chain) {
        chain.step("order");
        for (int keys = chain.pick(0, 1, 1, 1, 2); keys > 0; keys--) {
            by(chain, chain.type, chain.pick(Order.asc, Order.desc));
        }
        if (chain.data.oneIn(2)) {
            range(chain);
        }
    }

    static void range(Chain chain) {
        long low = chain.data.below(4);
        switch (chain.data.below(7)) {
            case 0 -> chain.step("skip", low);
            case 1 -> chain.step("tail", low);
            case 2, 3 -> chain.step("range", low, chain.data.oneIn(6) ? -1 : low + chain.data.below(5));
            default -> chain.step("limit", parameter(chain, chain.pick(0L, 1L, 1L, 1L, 2L, 3L, 5L, 10L)));
        }
    }

    private static void project(Chain chain) {
        // Keys that are also labels hide them.
        Object[] names = chain.pick(new Object[] {"p"}, new Object[] {"p", "q"}, new Object[] {"b", "a", "p"});
        Map<String, Content> fields = new HashMap<>();
        chain.step("project", names);
        for (Object name : names) {
            fields.put((String) name, by(chain, chain.type));
        }
        chain.gives(Content.row(fields));
    }

    static void reduce(Chain chain) {
        int choice = chain.data.below(12);
        if (choice < 4) {
            chain.step("count").reducesTo(Content.NUMBER);
        } else if (choice < 8) {
            chain.step("fold").reducesTo(Content.of(Kind.LIST, chain.type));
        } else if (chain.is(Kind.TEXT, Kind.ANY) && choice < 10) {
            chain.step(chain.pick("min", "max")).reducesTo(chain.type);
        } else if (choice < 11 || chain.data.oneIn(2)) {
            chain.leadTo(Content.NUMBER).step(chain.pick("sum", "sum", "min", "max", "mean"));
            chain.reducesTo(Content.NUMBER);
        } else {
            chain.leadTo(Content.NUMBER).step("fold", 1, chain.pick(Operator.sum, Operator.max, Operator.minus));
            chain.reducesTo(Content.NUMBER);
        }
    }

    static void group(Chain chain) {
        switch (chain.data.below(9)) {
            case 0 -> {
                maybeBy(chain.step("tree"), chain.type);
                chain.reducesTo(Content.of(Kind.MAP, Content.ANY, Content.ANY));
            }
            case 1, 2, 3, 4 ->
                chain.reducesTo(Content.of(Kind.MAP, maybeBy(chain.step("groupCount"), chain.type), Content.NUMBER));
            default -> chain.reducesTo(groupBy(chain.step("group")));
        }
    }

    static Content groupBy(Chain chain) {
        Content keys = by(chain, chain.type);
        Content values = Content.of(Kind.LIST, chain.type);
        if (chain.data.oneIn(4) && chain.isElement()) {
            chain.step("by", "i");
            values = Content.of(Kind.LIST, Content.NUMBER);
        } else if (!chain.data.oneIn(4) && chain.mayNest()) {
            Chain child = chain.child().grow(chain.data.below(3));
            if (!chain.data.oneIn(6)) {
                reduce(child);
            }
            chain.step("by", child);
            values = child.type;
        }
        return Content.of(Kind.MAP, keys, values);
    }

    /** Chance is left only where the answer does not show it. */
    private static void other(Chain chain) {
        switch (chain.data.below(chain.inLoop ? 11 : 13)) {
            case 0 -> chain.step("identity");
            case 1, 2, 3 -> chain.step("barrier");
            case 4 -> chain.step("barrier", 1 + chain.data.below(3));
            case 5, 6 -> chain.step("constant", chain.data.value("n")).gives(Content.NUMBER);
            case 7 -> chain.step("coin", chain.pick(1.0, 1.0, 0.0));
            case 8 -> chain.step("timeLimit", 3_600_000L);
            case 9 -> chain.step("optional", chain.child().step("discard"));
            case 10 ->
                chain.step("sideEffect", chain.child().step("is", "never").step("fail", "never"));
            case 11 -> {
                if (chain.data.oneIn(3)) {
                    chain.step("order").step("by", Order.shuffle);
                } else {
                    chain.step("sample", 1 + chain.data.below(4));
                    if (chain.isElement() && chain.data.oneIn(2)) {
                        // TinkerPop's step never ends once only rows of no weight are left, and no interrupt reaches
                        // it.
                        chain.step("by", chain.child().step("values", "i").step("is", Test.of("gt", 0)));
                    }
                }
                chain.step("count").reducesTo(Content.NUMBER);
            }
            default -> {
                Content injected = chain.is(Kind.NUMBER, Kind.TEXT) ? chain.type : Content.ANY;
                chain.step("inject", RandomArguments.value(chain, injected)).gives(injected);
            }
        }
    }
}
