package io.cairngraph.process;

import io.cairngraph.process.Chain.Content;
import io.cairngraph.process.Chain.Kind;
import io.cairngraph.process.Gremlin.Made;
import io.cairngraph.process.Gremlin.Test;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.tinkerpop.gremlin.process.traversal.GType;
import org.apache.tinkerpop.gremlin.process.traversal.step.GValue;
import org.apache.tinkerpop.gremlin.structure.Column;
import org.apache.tinkerpop.gremlin.structure.T;

/** Predicates, labels and modulators that suit what flows through a {@link Chain}. */
final class RandomArguments {
    private RandomArguments() {}

    /** None, one or several; now and then one twice, or one that no edge has. */
    static Object[] edgeLabels(Chain chain) {
        return Stream.generate(() -> chain.data.oneIn(30) ? "none" : chain.data.edgeLabel())
                .limit(chain.pick(0, 0, 0, 1, 1, 1, 2))
                .toArray();
    }

    static String key(Chain chain) {
        return chain.data.oneIn(40) ? "none" : chain.pick("i", "i", "i", "n", "n", "s", "s", "any", "many");
    }

    static Object[] keys(Chain chain) {
        return Stream.generate(() -> key(chain)).limit(chain.data.below(3)).toArray();
    }

    static Object value(Chain chain, Content type) {
        return chain.data.value(
                switch (type.kind()) {
                    case NUMBER -> chain.pick("i", "n");
                    case TEXT -> "s";
                    default -> "any";
                });
    }

    /** Now and then as a named parameter. */
    static Object parameter(Chain chain, Object value) {
        String name = "p" + chain.data.below(1_000_000);
        return chain.data.oneIn(10)
                ? new Made("GValue.of('" + name + "', " + value + ")", () -> GValue.of(name, value))
                : value;
    }

    static Test test(Chain chain, Content type) {
        return test(chain, type, () -> value(chain, type));
    }

    static Test test(Chain chain, Content type, Supplier<Object> values) {
        Object first = chain.data.oneIn(10) ? chain.data.value("any") : values.get();
        return switch (chain.data.below(16)) {
            case 0 -> Test.of(chain.pick("and", "or"), test(chain, type, values), test(chain, type, values));
            case 1 -> Test.of("not", test(chain, type, values));
            case 2, 3 -> Test.of(chain.pick("between", "inside", "outside"), first, values.get());
            case 4, 5, 6 ->
                Test.of(
                        chain.pick("within", "without"),
                        Stream.generate(values).limit(chain.data.below(5)).toArray());
            case 7 -> Test.of("typeOf", chain.pick(GType.INT, GType.NUMBER, GType.STRING, GType.LIST, GType.LONG));
            case 8, 9 -> type.kind() == Kind.TEXT ? textTest(chain) : Test.of("neq", first);
            case 10, 11 -> Test.of("eq", first);
            default -> Test.of(chain.pick("lt", "lte", "gt", "gte"), first);
        };
    }

    private static Test textTest(Chain chain) {
        return chain.data.oneIn(4)
                ? Test.of(chain.pick("regex", "notRegex"), chain.pick("^a", "b$", "a.c", "."))
                : Test.of(
                        chain.pick(
                                "startingWith",
                                "startingWith",
                                "endingWith",
                                "containing",
                                "notStartingWith",
                                "notEndingWith",
                                "notContaining"),
                        chain.data.value("s"));
    }

    /** One {@code has()} or one of its kin, for an element. */
    static Chain has(Chain chain) {
        RandomData data = chain.data;
        String key = key(chain);
        Supplier<Object> labels = () -> chain.is(Kind.EDGE) ? data.edgeLabel() : data.of(RandomData.VERTEX_LABELS);
        Supplier<Object> ids = () -> chain.is(Kind.EDGE) ? data.edgeId() : data.vertexId();
        Supplier<Object> values = () -> data.value(key);
        return switch (data.below(14)) {
            case 0 -> chain.step(chain.pick("has", "hasNot"), key);
            case 1, 2 -> chain.step("hasLabel", labels.get());
            case 3 -> chain.step("hasLabel", labels.get(), labels.get());
            case 4 -> chain.step("has", T.label, test(chain, Content.TEXT, labels));
            case 5 ->
                chain.step(
                        "hasId", Stream.generate(ids).limit(1 + data.below(3)).toArray());
            case 6 -> chain.step("hasId", test(chain, Content.ANY, ids));
            case 7 -> chain.step("has", key, parameter(chain, values.get()));
            case 8, 9 -> chain.step("has", labels.get(), key, test(chain, Content.ofKey(key), values));
            default -> chain.step("has", key, test(chain, Content.ofKey(key), values));
        };
    }

    /** Adds a {@code by()} for objects of a type, and says what it gives. */
    static Content by(Chain chain, Content of, Object... comparator) {
        List<Object> arguments = new ArrayList<>();
        boolean element = of.kind() == Kind.VERTEX || of.kind() == Kind.EDGE;
        int choice = chain.data.below(10);
        Content type = of;
        if (choice < 4 && element) {
            String key = chain.data.oneIn(15) ? key(chain) : chain.pick("i", "i", "n", "s", "any");
            arguments.add(choice == 0 ? Gremlin.of(Gremlin.Call.of("values", key)) : key);
            type = Content.ofKey(key);
        } else if (choice < 6 && element) {
            arguments.add(choice == 4 ? T.id : T.label);
            type = choice == 4 ? Content.ANY : Content.TEXT;
        } else if (choice < 6 && !of.fields().isEmpty()) {
            String key = chain.anyOf(of.fields());
            arguments.add(choice < 3 ? key : chain.child(of).step("select", key));
            type = of.fields().get(key);
        } else if (choice < 7 && of.kind() == Kind.ENTRY) {
            arguments.add(List.of(Column.keys, Column.values).get(choice % 2));
            type = of.part(choice % 2);
        } else if (choice < 5 && of.kind() == Kind.PROPERTY) {
            arguments.add(choice < 2 ? T.key : T.value);
            type = choice < 2 ? Content.TEXT : Content.ANY;
        } else if (choice >= 6 && choice < 9 && chain.mayNest()) {
            Chain child = chain.child(of).grow(1 + chain.data.below(2));
            if (chain.data.oneIn(2)) {
                RandomSteps.reduce(child);
            }
            arguments.add(child);
            type = child.type;
        }
        arguments.addAll(List.of(comparator));
        chain.step("by", arguments.toArray());
        return type;
    }

    /** Half the time. */
    static Content maybeBy(Chain chain, Content of) {
        return chain.data.oneIn(2) ? by(chain, of) : of;
    }
}
