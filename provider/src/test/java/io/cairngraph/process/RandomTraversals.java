package io.cairngraph.process;

import io.cairngraph.process.Chain.Content;
import io.cairngraph.process.Chain.Rule;
import io.cairngraph.process.Gremlin.Call;
import io.cairngraph.process.Gremlin.Made;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.tinkerpop.gremlin.process.traversal.Operator;
import org.apache.tinkerpop.gremlin.process.traversal.P;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.__;
import org.apache.tinkerpop.gremlin.process.traversal.strategy.decoration.PartitionStrategy;
import org.apache.tinkerpop.gremlin.process.traversal.strategy.decoration.SubgraphStrategy;
import org.apache.tinkerpop.gremlin.process.traversal.strategy.optimization.ProductiveByStrategy;

/**
 * Random traversals over {@link RandomData}. Steps mostly get the type of object that they expect, so that most traversals
 * give rows. Nothing is left out because it differs: only chance and the order of {@code match()}'s rows are kept from
 * showing, since TinkerPop itself does not repeat those.
 */
final class RandomTraversals {
    private static final List<Rule> READING = Stream.of(
                    RandomSteps.RULES,
                    RandomValueSteps.RULES,
                    RandomBranches.RULES,
                    RandomEffects.RULES,
                    RandomPatterns.RULES)
            .flatMap(List::stream)
            .toList();
    private static final List<Rule> WRITING =
            Stream.concat(READING.stream(), RandomEffects.WRITES.stream()).toList();

    private final RandomData data;

    RandomTraversals(RandomData data) {
        this.data = data;
    }

    Gremlin reading() {
        return next(false);
    }

    /** Most of them write. */
    Gremlin writing() {
        return next(true);
    }

    private Gremlin next(boolean writes) {
        Chain chain = new Chain(data, new Chain.Shared(writes ? WRITING : READING), Content.VERTEX);
        List<Call> source = source(chain);
        int form = data.below(20);
        if (form < 3) {
            RandomPatterns.whole(data.oneIn(3) ? RandomArguments.has(chain.step("V")) : chain.step("V"));
        } else if (form < 5) {
            RandomPatterns.search(data.oneIn(5) ? chain.step("V") : chain.step("V", data.vertexId()));
        } else if (form < 7) {
            // What an index may serve.
            RandomArguments.has(
                    chain.gives(chain.pick(Content.VERTEX, Content.EDGE)).step(chain.is(Chain.Kind.EDGE) ? "E" : "V"));
            RandomSteps.order(data.oneIn(2) ? RandomArguments.has(chain) : chain);
            chain.grow(data.below(3));
        } else {
            start(chain, writes).grow(1 + data.below(6));
        }
        return new Gremlin(source, chain.gremlin().steps());
    }

    private Chain start(Chain chain, boolean writes) {
        int choice = data.below(writes ? 24 : 20);
        if (choice == 0) {
            Content type = chain.pick(Content.NUMBER, Content.TEXT, Content.ANY);
            Object[] values = Stream.generate(() -> data.oneIn(12) ? null : RandomArguments.value(chain, type))
                    .limit(2 + data.below(4))
                    .toArray();
            return chain.step("inject", values).gives(type);
        } else if (choice == 1) {
            Chain first = RandomSteps.scan(chain.child()).grow(data.below(2));
            Chain second = RandomSteps.scan(chain.child()).leadTo(first.type);
            return chain.step("union", first, second).gives(Content.common(List.of(first.type, second.type)));
        } else if (choice < 20) {
            return RandomSteps.scan(chain);
        }
        return choice < 22 ? RandomEffects.addVertex(chain) : RandomEffects.merge(chain);
    }

    private List<Call> source(Chain chain) {
        List<Call> source = new ArrayList<>();
        chain.shared.sack = data.oneIn(10);
        // Without withSack() a traverser has none until a step gives it one.
        if (chain.shared.sack && !data.oneIn(5)) {
            Object initial = chain.pick(1, 1L, 0.5);
            source.add(data.oneIn(3) ? Call.of("withSack", initial, Operator.sum) : Call.of("withSack", initial));
        }
        switch (data.below(60)) {
            case 0 -> source.add(Call.of("withBulk", false));
            case 1 -> source.add(Call.of("withPath"));
            case 2 -> {
                source.add(Call.of("withSideEffect", "x", chain.pick(List.of(1, 2), Set.of(1))));
                chain.shared.sideEffects.put("x", Content.of(Chain.Kind.LIST, Content.NUMBER));
            }
            case 3 -> source.add(strategy("ProductiveByStrategy", ProductiveByStrategy::instance));
            case 4, 5 -> {
                int least = data.below(3);
                source.add(strategy(
                        "new SubgraphStrategy(vertices: __.has('i', gt(%d)), edges: __.has('n'))".formatted(least),
                        () -> SubgraphStrategy.build()
                                .vertices(__.has("i", P.gt(least)))
                                .edges(__.has("n"))
                                .create()));
            }
            case 6 ->
                source.add(strategy(
                        "new PartitionStrategy(partitionKey: 's', writePartition: 'a', readPartitions: ['a', 'ab', 'b', ''])",
                        () -> PartitionStrategy.build()
                                .partitionKey("s")
                                .writePartition("a")
                                .readPartitions("a", "ab", "b", "")
                                .create()));
            default -> {}
        }
        return source;
    }

    private static Call strategy(String text, Supplier<Object> maker) {
        return Call.of("withStrategies", new Made(text, maker));
    }
}
