package io.cairngraph.process.upsert;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.cairngraph.ConflictException;
import io.cairngraph.Threads;
import io.cairngraph.WithGraph;
import io.cairngraph.process.CompileStrategy;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.Phaser;
import java.util.function.BiFunction;
import java.util.stream.IntStream;
import org.apache.tinkerpop.gremlin.process.traversal.P;
import org.apache.tinkerpop.gremlin.process.traversal.Traversal;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.GraphTraversalSource;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.__;
import org.apache.tinkerpop.gremlin.structure.Direction;
import org.apache.tinkerpop.gremlin.structure.Edge;
import org.apache.tinkerpop.gremlin.structure.T;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

@SuppressWarnings("unchecked") // TinkerPop's steps take generic varargs.
class UpsertTest extends WithGraph {
    /** Each makes one element for a name, which is also the id of a vertex that the hub may be joined to. */
    enum Form {
        MERGE_V((g, name) -> g.mergeV(Map.of(T.label, "person", "name", name))),
        FOLD((g, name) -> g.V().has("person", "name", name)
                .fold()
                .coalesce(__.unfold(), __.addV("person").property("name", name))),
        FOLD_THEN_SET((g, name) -> g.V().hasLabel("person")
                .has("name", name)
                .limit(1)
                .fold()
                .coalesce(__.unfold(), __.addV("person"))
                .property("name", name)),
        FOLD_BY_RANGE((g, name) -> g.V().has("person", "name", P.between(name, name + "!"))
                .fold()
                .coalesce(__.unfold(), __.addV("person").property("name", name))),
        DIRECT((g, name) -> g.inject(1)
                .coalesce(__.V().has("person", "name", name), __.addV("person").property("name", name))),
        BY_ROW((g, name) -> g.inject(Map.of("n", name, "other", new Object().hashCode()))
                .as("row")
                .coalesce(
                        __.V().hasLabel("person").where(P.eq("row")).by("name").by(__.select("n")),
                        __.addV("person").property("name", __.select("row").select("n")))),
        FOLD_BY_ROW((g, name) -> g.inject(name)
                .as("row")
                .flatMap(__.V()
                        .hasLabel("person")
                        .where(P.eq("row"))
                        .by("name")
                        .by()
                        .fold()
                        .coalesce(__.unfold(), __.addV("person").property("name", name)))),
        MERGE_E((g, name) -> g.mergeE(Map.of(T.label, "knows", Direction.OUT, "hub", Direction.IN, name))),
        EDGE((g, name) -> g.V("hub")
                .as("a")
                .V(name)
                .coalesce(
                        __.inE("knows").where(__.outV().as("a")),
                        __.addE("knows").from("a"))),
        FOLDED_EDGE_OF_INPUT((g, name) -> g.V(name)
                .flatMap(__.inE("knows")
                        .fold()
                        .coalesce(
                                __.unfold(), __.addE("knows").from(__.V("hub")).to(__.V(name))))),
        FOLDED_EDGE_BY_LABEL((g, name) -> g.V("hub")
                .as("a")
                .V(name)
                .inE("knows")
                .where(__.outV().as("a"))
                .fold()
                .coalesce(__.unfold(), __.addE("knows").from(__.V("hub")).to(__.V(name)))),
        FOLDED_EDGE((g, name) -> g.V("hub")
                .outE("knows")
                .where(__.inV().hasId(name))
                .fold()
                .coalesce(__.unfold(), __.addE("knows").from(__.V("hub")).to(__.V(name))));

        @SuppressWarnings("ImmutableEnumChecker")
        private final BiFunction<GraphTraversalSource, String, Traversal<?, ?>> steps;

        Form(BiFunction<GraphTraversalSource, String, Traversal<?, ?>> steps) {
            this.steps = steps;
        }

        void run(GraphTraversalSource g, String name) {
            assertThat(steps.apply(g, name).toList()).hasSize(1);
        }
    }

    private static final int NAMES = 200;

    @BeforeEach
    void addEnds() {
        graph.addVertex(T.id, "hub");
        IntStream.range(0, NAMES).forEach(i -> graph.addVertex(T.id, "n" + i));
        g.tx().commit();
    }

    @ParameterizedTest
    @EnumSource
    void ofTwoThatCreateTheSameThingOnlyOneCommits(Form form) {
        GraphTraversalSource first = begin();
        GraphTraversalSource second = begin();
        GraphTraversalSource unrelated = begin();
        form.run(first, "n1");
        form.run(second, "n1");
        form.run(unrelated, "n2");
        first.tx().commit();
        assertThatThrownBy(second.tx()::commit).isInstanceOf(ConflictException.class);
        unrelated.tx().commit();
        form.run(g, "n1");
        assertThat(created()).isEqualTo(2);
    }

    @Test
    void differentSpellingsOfOneUpsertConflict() {
        for (List<Form> forms : List.of(
                List.of(Form.MERGE_V, Form.FOLD, Form.DIRECT), List.of(Form.MERGE_E, Form.EDGE, Form.FOLDED_EDGE))) {
            List<GraphTraversalSource> racers = forms.stream()
                    .map(form -> {
                        GraphTraversalSource racer = begin();
                        form.run(racer, "n1");
                        return racer;
                    })
                    .toList();
            racers.get(0).tx().commit();
            racers.subList(1, 3)
                    .forEach(racer -> assertThatThrownBy(racer.tx()::commit).isInstanceOf(ConflictException.class));
        }
    }

    @ParameterizedTest
    @EnumSource
    void theThreadsOfOneTransactionCreateEachThingOnce(Form form) {
        GraphTraversalSource shared = begin();
        // Half of them run all strategies, and TinkerPop's own steps.
        List<GraphTraversalSource> sources = List.of(shared, shared.withoutStrategies(CompileStrategy.class));
        Phaser together = new Phaser(4);
        Threads.race(4, thread -> {
            try {
                for (int i = 0; i < NAMES; i++) {
                    together.arriveAndAwaitAdvance();
                    form.run(sources.get(thread % 2), "n" + i);
                }
            } finally {
                together.arriveAndDeregister();
            }
        });
        shared.tx().commit();
        assertThat(created()).isEqualTo(NAMES);
    }

    @Test
    void mergingAnEdgeFindsWhatTinkerPopsSearchDoes() {
        Random random = new Random(7);
        for (int i = 0; i < 1500; i++) {
            String from = random.nextInt(3) > 0 ? "hub" : "n" + random.nextInt(60);
            String to = random.nextInt(3) == 0 ? "hub" : "n" + random.nextInt(60);
            int weight = random.nextInt(2);
            List<Edge> expected = g.V(from)
                    .outE("knows")
                    .where(__.inV().hasId(to))
                    .has("weight", weight)
                    .toList();
            List<Edge> merged = g.mergeE(
                            Map.of(T.label, "knows", Direction.OUT, from, Direction.IN, to, "weight", weight))
                    .toList();
            if (expected.isEmpty()) {
                assertThat(merged).hasSize(1);
            } else {
                assertThat(merged).isEqualTo(expected);
            }
            switch (random.nextInt(20)) {
                case 0 -> g.tx().commit();
                case 1 -> merged.get(0).remove();
                case 2, 3 ->
                    g.V(from)
                            .addE("knows")
                            .to(__.V(to))
                            .property("weight", weight)
                            .iterate();
                default -> {}
            }
        }
    }

    private long created() {
        return g.V().hasLabel("person").count().next() + g.E().count().next();
    }
}
