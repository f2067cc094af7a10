package io.cairngraph.process;

import static io.cairngraph.process.RandomArguments.maybeBy;

import io.cairngraph.process.Chain.Content;
import io.cairngraph.process.Chain.Kind;
import io.cairngraph.process.Chain.Rule;
import io.cairngraph.process.Gremlin.Test;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.tinkerpop.gremlin.process.traversal.Merge;
import org.apache.tinkerpop.gremlin.process.traversal.Operator;
import org.apache.tinkerpop.gremlin.process.traversal.SackFunctions;
import org.apache.tinkerpop.gremlin.structure.Direction;
import org.apache.tinkerpop.gremlin.structure.T;
import org.apache.tinkerpop.gremlin.structure.VertexProperty;

/** Sacks, side effects and writes. */
final class RandomEffects {
    static final List<Rule> RULES = List.of(
            new Rule(30, chain -> chain.shared.sack, RandomEffects::sack),
            new Rule(5, chain -> true, RandomEffects::collect),
            new Rule(2, Chain::mayNest, chain -> chain.step("sideEffect", chain.randomChild())),
            new Rule(20, chain -> !chain.shared.sideEffects.isEmpty(), RandomEffects::readBack));

    static final List<Rule> WRITES = List.of(
            new Rule(12, chain -> true, RandomEffects::addVertex),
            new Rule(25, chain -> chain.is(Kind.VERTEX), RandomEffects::addEdge),
            new Rule(30, Chain::isElement, RandomEffects::setProperty),
            new Rule(14, chain -> chain.is(Kind.VERTEX, Kind.EDGE, Kind.PROPERTY), RandomEffects::drop),
            new Rule(12, chain -> true, RandomEffects::merge));

    private RandomEffects() {}

    private static void sack(Chain chain) {
        switch (chain.data.below(10)) {
            case 0, 1, 2, 3 -> chain.step("sack").gives(Content.NUMBER);
            case 4 -> chain.step("barrier", SackFunctions.Barrier.normSack);
            default -> {
                chain.step(
                        "sack", chain.pick(Operator.sum, Operator.sum, Operator.mult, Operator.max, Operator.assign));
                chain.step(
                        "by",
                        chain.isElement() ? chain.pick("i", "n") : chain.child().leadTo(Content.NUMBER));
            }
        }
    }

    /** Each kind of side effect has keys of its own, since they cannot share one. */
    private static void collect(Chain chain) {
        Map<String, Content> known = chain.shared.sideEffects;
        String key = chain.pick("x", "y");
        switch (chain.data.below(chain.is(Kind.EDGE) ? 11 : 9)) {
            case 0, 1, 2, 3 -> known.put(key, Content.of(Kind.LIST, maybeBy(chain.step("aggregate", key), chain.type)));
            case 4, 5 -> {
                chain.step("local", chain.child().step("aggregate", key));
                known.put(key, Content.of(Kind.LIST, chain.type));
            }
            case 6 -> {
                Content keys = maybeBy(chain.step("groupCount", "counts"), chain.type);
                known.put("counts", Content.of(Kind.MAP, keys, Content.NUMBER));
            }
            case 7 -> {
                String own = "groups" + chain.data.below(1000);
                known.put(own, RandomSteps.groupBy(chain.step("group", own)));
            }
            case 8 -> {
                chain.step("tree", "tree");
                known.put("tree", Content.of(Kind.MAP, Content.ANY, Content.ANY));
            }
            default -> {
                chain.step("subgraph", "part");
                known.put("part", Content.ANY);
            }
        }
    }

    private static void readBack(Chain chain) {
        String key = chain.anyOf(chain.shared.sideEffects);
        Content type = chain.shared.sideEffects.get(key);
        int choice = chain.data.below(4);
        if (choice < 2 && type.kind() == Kind.LIST) {
            chain.step("where", Test.of(chain.pick("within", "without"), key));
        } else if (choice == 2 || chain.isLoopBody) {
            chain.step("select", key).gives(type);
        } else {
            chain.step("cap", key).reducesTo(type);
        }
    }

    static Chain addVertex(Chain chain) {
        chain.step("addV", chain.data.of(RandomData.VERTEX_LABELS)).gives(Content.VERTEX);
        return chain.data.oneIn(4) ? chain : setProperty(chain);
    }

    private static void addEdge(Chain chain) {
        String label = chain.labels.isEmpty() ? "" : chain.anyOf(chain.labels);
        Object end = Content.VERTEX.equals(chain.labels.get(label))
                ? label
                : chain.child().grow(chain.data.below(2)).leadTo(Content.VERTEX);
        chain.step("addE", chain.data.edgeLabel())
                .step(chain.pick("from", "to"), end)
                .gives(Content.EDGE);
        if (chain.data.oneIn(2)) {
            setProperty(chain);
        }
    }

    private static Chain setProperty(Chain chain) {
        String key = chain.pick("i", "i", "n", "s", "many");
        Object value = chain.data.oneIn(4) && !key.equals("s") && chain.mayNest()
                ? chain.randomChild().step("count")
                : chain.data.value(key);
        return chain.is(Kind.VERTEX)
                ? chain.step(
                        "property",
                        key.equals("many")
                                ? chain.pick(VertexProperty.Cardinality.values())
                                : VertexProperty.Cardinality.single,
                        key,
                        value)
                : chain.step("property", key, value);
    }

    private static void drop(Chain chain) {
        switch (chain.data.below(chain.isElement() ? 3 : 2)) {
            case 0 -> chain.step("drop");
            case 1 -> chain.step("sideEffect", chain.child().step("drop"));
            default -> {
                Chain owned = chain.is(Kind.VERTEX) && chain.data.oneIn(2)
                        ? chain.child().step("outE", chain.data.edgeLabel())
                        : chain.child().step("properties", RandomArguments.key(chain));
                chain.step("sideEffect", owned.step("drop"));
            }
        }
    }

    static Chain merge(Chain chain) {
        RandomData data = chain.data;
        Map<Object, Object> search = new LinkedHashMap<>();
        boolean edge = data.oneIn(3);
        search.put(T.label, edge ? data.edgeLabel() : data.of(RandomData.VERTEX_LABELS));
        if (edge) {
            search.put(Direction.OUT, data.vertexId());
            search.put(Direction.IN, data.vertexId());
        }
        if (!data.oneIn(3)) {
            search.put("i", data.value("i"));
        }
        chain.step(edge ? "mergeE" : "mergeV", search).gives(edge ? Content.EDGE : Content.VERTEX);
        for (Merge event : List.of(Merge.onCreate, Merge.onMatch)) {
            if (data.oneIn(3)) {
                chain.step("option", event, Map.of("n", data.value("n")));
            }
        }
        return chain;
    }
}
