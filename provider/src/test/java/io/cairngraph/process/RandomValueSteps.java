package io.cairngraph.process;

import static io.cairngraph.process.RandomArguments.by;
import static io.cairngraph.process.RandomArguments.test;
import static io.cairngraph.process.RandomArguments.value;

import io.cairngraph.process.Chain.Content;
import io.cairngraph.process.Chain.Kind;
import io.cairngraph.process.Chain.Rule;
import java.time.OffsetDateTime;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import org.apache.tinkerpop.gremlin.process.traversal.DT;
import org.apache.tinkerpop.gremlin.process.traversal.GType;
import org.apache.tinkerpop.gremlin.process.traversal.Order;
import org.apache.tinkerpop.gremlin.process.traversal.Scope;
import org.apache.tinkerpop.gremlin.structure.Column;

/** The steps on numbers, texts, dates, lists and maps. */
final class RandomValueSteps {
    static final List<Rule> RULES = List.of(
            new Rule(14, chain -> chain.is(Kind.NUMBER), RandomValueSteps::onNumber),
            new Rule(2, chain -> chain.labels.containsValue(Content.VERTEX), RandomValueSteps::onLabels),
            new Rule(30, chain -> chain.is(Kind.TEXT), RandomValueSteps::onText),
            new Rule(60, chain -> chain.is(Kind.DATE), RandomValueSteps::onDate),
            new Rule(70, chain -> chain.is(Kind.LIST, Kind.PATH), RandomValueSteps::onList),
            new Rule(70, chain -> chain.is(Kind.MAP), RandomValueSteps::onMap),
            new Rule(40, chain -> chain.is(Kind.ENTRY), RandomValueSteps::onEntry),
            new Rule(3, chain -> true, RandomValueSteps::onAnything));

    private RandomValueSteps() {}

    private static void onNumber(Chain chain) {
        switch (chain.data.below(6)) {
            case 0 -> chain.step("asBool").gives(Content.ANY);
            case 1 -> chain.step("asNumber", chain.pick(GType.INT, GType.LONG, GType.DOUBLE));
            case 2 -> chain.step("asNumber", GType.LONG).step("asDate").gives(Content.DATE);
            default -> chain.step("math", chain.pick("_ + 1", "_ * 2", "abs(_) / 4", "_ % 2", "floor(_) - _"));
        }
    }

    private static void onLabels(Chain chain) {
        String first = chain.anyOf(chain.labels);
        String second = chain.anyOf(chain.labels);
        chain.step("math", first + chain.pick(" + ", " - ", " * ") + second);
        for (String label : new LinkedHashSet<>(List.of(first, second))) {
            chain.step("by", chain.child(chain.labels.get(label)).leadTo(Content.NUMBER));
        }
        chain.gives(Content.NUMBER);
    }

    private static void onText(Chain chain) {
        switch (chain.data.below(10)) {
            case 0 -> chain.step("concat", " x ");
            case 1 -> chain.step("concat", operand(chain, Content.TEXT));
            case 2 -> chain.step("length").gives(Content.NUMBER);
            case 3 -> chain.step("replace", "a", "zz");
            case 4 -> chain.step("split", "b").gives(Content.of(Kind.LIST, Content.TEXT));
            case 5 -> chain.step("substring", chain.data.below(3) - 1, chain.data.below(4));
            default -> chain.step(chain.pick("toUpper", "toLower", "trim", "lTrim", "rTrim", "reverse"));
        }
    }

    private static void onDate(Chain chain) {
        switch (chain.data.below(3)) {
            case 0 -> chain.step("dateAdd", chain.pick(DT.values()), chain.data.below(5) - 2);
            case 1 ->
                chain.step("dateDiff", OffsetDateTime.parse("1970-01-02T00:00Z"))
                        .gives(Content.NUMBER);
            default -> {
                Chain other = operand(chain, Content.NUMBER)
                        .step("asNumber", GType.LONG)
                        .step("asDate");
                chain.step(
                                "dateDiff",
                                chain.data.oneIn(2) ? other : chain.child().step("dateAdd", DT.hour, 1))
                        .gives(Content.NUMBER);
            }
        }
    }

    /** Mostly of another object than the present one. */
    private static Chain operand(Chain chain, Content type) {
        Chain child = chain.child();
        if (!chain.labels.isEmpty() && !chain.data.oneIn(3)) {
            String label = chain.anyOf(chain.labels);
            child.step("select", label).gives(chain.labels.get(label));
        }
        return child.grow(chain.mayNest() ? chain.data.below(2) : 0).leadTo(type);
    }

    private static void onList(Chain chain) {
        Content item = chain.type.part(0);
        Content list = Content.of(Kind.LIST, item);
        switch (chain.data.below(16)) {
            case 0, 1 -> chain.step("count", Scope.local).gives(Content.NUMBER);
            case 2, 3 -> localRange(chain);
            case 4 -> chain.step("dedup", Scope.local).gives(list);
            case 5, 6 -> localOrder(chain, item);
            case 7 -> chain.step(chain.pick("all", "any", "none"), test(chain, item));
            case 8 -> {
                if (item.kind() == Kind.NUMBER) {
                    chain.step(chain.pick("sum", "min", "max", "mean"), Scope.local)
                            .gives(item);
                } else if (item.kind() == Kind.TEXT) {
                    onTexts(chain);
                } else {
                    chain.step("reverse").gives(list);
                }
            }
            case 9, 10 -> {
                Object other = chain.data.oneIn(2) || !chain.mayNest()
                        ? List.of(value(chain, item), value(chain, item))
                        : chain.child().step("unfold").gives(item).grow(1).step("fold");
                chain.step(chain.pick("combine", "merge", "intersect", "difference", "disjunct", "product"), other);
                chain.gives(Content.of(Kind.LIST, Content.ANY));
            }
            case 11 -> chain.step("conjoin", "-").gives(Content.TEXT);
            case 12 -> chain.step("index").gives(Content.of(Kind.LIST, Content.of(Kind.LIST, Content.ANY)));
            default -> chain.step("unfold").gives(item);
        }
    }

    private static void onTexts(Chain chain) {
        switch (chain.data.below(6)) {
            case 0 -> chain.step("length", Scope.local).gives(Content.of(Kind.LIST, Content.NUMBER));
            case 1 -> chain.step("replace", Scope.local, "a", "zz");
            case 2 -> chain.step("split", Scope.local, "b").gives(Content.of(Kind.LIST, Content.ANY));
            case 3 -> chain.step("substring", Scope.local, 1);
            default -> chain.step(chain.pick("toUpper", "toLower", "trim", "lTrim", "rTrim", "asString"), Scope.local);
        }
    }

    private static void localRange(Chain chain) {
        long low = chain.data.below(3);
        if (chain.data.oneIn(3)) {
            chain.step("range", Scope.local, low, low + chain.data.below(3));
        } else {
            chain.step(chain.pick("limit", "tail", "skip"), Scope.local, low);
        }
    }

    private static void localOrder(Chain chain, Content item) {
        if (!chain.step("order", Scope.local).data.oneIn(4)) {
            by(chain, item, chain.pick(Order.asc, Order.desc));
        }
    }

    private static void onMap(Chain chain) {
        Content map = chain.type;
        Content entry = Content.of(Kind.ENTRY, map.part(0), map.part(1));
        int column = chain.data.below(2);
        switch (chain.data.below(map.fields().isEmpty() ? 9 : 18)) {
            case 0 -> chain.step("count", Scope.local).gives(Content.NUMBER);
            case 1, 2 ->
                chain.step("select", List.of(Column.keys, Column.values).get(column))
                        .gives(Content.of(Kind.LIST, map.part(column)));
            case 3, 4 -> localOrder(chain, entry);
            case 5 -> localRange(chain);
            case 6, 7, 8 -> chain.step("unfold").gives(entry);
            case 9 ->
                chain.step("format", "%{" + chain.anyOf(map.fields()) + "}!").gives(Content.TEXT);
            case 10 -> chain.step("merge", Map.of("p", 1));
            case 11, 12 ->
                chain.step(
                        "where",
                        chain.anyOf(map.fields()),
                        Gremlin.Test.of(chain.pick("neq", "gte"), chain.anyOf(map.fields())));
            default -> {
                String key = chain.anyOf(map.fields());
                chain.step("select", key).gives(map.fields().get(key));
            }
        }
    }

    private static void onEntry(Chain chain) {
        int column = chain.data.below(2);
        chain.step("select", List.of(Column.keys, Column.values).get(column)).gives(chain.type.part(column));
    }

    private static void onAnything(Chain chain) {
        switch (chain.data.below(chain.isElement() ? 5 : 3)) {
            case 0 -> chain.step("count", Scope.local).gives(Content.NUMBER);
            case 1 -> chain.step("unfold").gives(chain.type.parts().isEmpty() ? chain.type : Content.ANY);
            case 2 -> chain.step("asString").gives(Content.TEXT);
            case 3 -> chain.step("format", "%{s}:%{i}").gives(Content.TEXT);
            default -> {
                by(chain.step("format", "<%{_}>"), chain.type);
                chain.gives(Content.TEXT);
            }
        }
    }
}
