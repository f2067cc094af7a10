package io.cairngraph.schema;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.cairngraph.ConflictException;
import io.cairngraph.ConstraintException;
import io.cairngraph.LabelSchema;
import io.cairngraph.Multiplicity;
import io.cairngraph.PropertySchema;
import io.cairngraph.Threads;
import io.cairngraph.WithGraph;
import io.cairngraph.structure.Internals;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.apache.tinkerpop.gremlin.process.traversal.Merge;
import org.apache.tinkerpop.gremlin.process.traversal.P;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.GraphTraversalSource;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.__;
import org.apache.tinkerpop.gremlin.structure.T;
import org.apache.tinkerpop.gremlin.structure.Vertex;
import org.apache.tinkerpop.gremlin.structure.VertexProperty.Cardinality;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

@Timeout(120)
class DeclarationsTest extends WithGraph {
    private static final LabelSchema PERSON = LabelSchema.ofVertices("person")
            .with(PropertySchema.of("name", String.class).asRequired())
            .with("age", Long.class)
            .with(PropertySchema.of("active", Boolean.class).withDefault(true))
            .with(PropertySchema.of("nick", String.class).withCardinality(Cardinality.set))
            .with(PropertySchema.of("score", Integer.class).withCardinality(Cardinality.list));

    @Test
    void aNumberTakesItsDeclaredClassIfNothingIsLostAndOtherValuesAreRefused() {
        graph.schema().declare(PERSON);
        Vertex ada = graph.addVertex(T.label, "person", "name", "Ada", "age", 36);

        assertThat(ada.<Object>value("age")).isEqualTo(36L);
        assertRefused(() -> ada.property("age", 36.5), "type double under age, which is declared as long");
        assertRefused(() -> ada.property("name", 1), "type integer under name");
        assertRefused(() -> ada.property("score", 1L << 40), "type long under score");
        g.tx().commit();
        assertThat(g.V().values("age").toList()).containsExactly(36L);
    }

    @Test
    void aRequiredKeyMayComeLaterInTheTransactionButMustBeThereAtTheCommit() {
        graph.schema().declare(PERSON);
        graph.addVertex(T.label, "person", T.id, "ada").property("name", "Ada");
        g.tx().commit();

        graph.addVertex(T.label, "person", T.id, "bo");
        assertRefused(g.tx()::commit, "The person vertex bo lacks the required key name");
        g.V("ada").properties("name").drop().iterate();
        assertRefused(g.tx()::commit, "ada lacks the required key name");
        assertThat(g.V().values("name").toList()).containsExactly("Ada");
    }

    @Test
    void newElementsGetDefaultsUnlessTheyAreGivenAValue() {
        graph.schema().declare(PERSON);
        graph.schema()
                .declare(LabelSchema.ofEdges("knows")
                        .with(PropertySchema.of("weight", Double.class).withDefault(1)));
        g.addV("person").property("name", "Ada").iterate();
        g.addV("person").property("name", "Bo").property("active", false).iterate();
        g.mergeV(Map.of(T.label, "person", "name", "Cy"))
                .option(Merge.onCreate, Map.of("active", false))
                .as("cy")
                .addE("knows")
                .to("cy")
                .iterate();
        g.addV("person")
                .property("name", "Di")
                .property(Cardinality.single, "active", __.constant(false))
                .iterate();
        g.tx().commit();

        assertThat(g.V().order().by("name").values("active").toList()).containsExactly(true, false, false, false);
        assertThat(g.E().values("weight").toList()).containsExactly(1.0);
    }

    @Test
    void theDeclaredCardinalityIsTheDefaultAndIsHeld() {
        graph.schema().declare(PERSON);
        for (String label : List.of("person", "other")) {
            g.addV(label).property(T.id, label).property("name", "x").iterate();
            for (int i = 0; i < 2; i++) {
                g.V(label).property("nick", "a").property("nick", "b").iterate();
                g.V(label).property("score", 1).iterate();
            }
            g.mergeV(Map.of(T.id, label))
                    .option(Merge.onMatch, Map.of("score", 2))
                    .iterate();
        }
        g.tx().commit();

        assertThat(g.V("person").values("nick").toList()).containsExactly("a", "b");
        assertThat(g.V("person").values("score").toList()).containsExactly(1, 1, 2);
        assertThat(g.V("other").values("nick", "score").toList()).containsExactlyInAnyOrder("b", 2);
        assertRefused(
                () -> g.V("person").property(Cardinality.list, "name", "y").iterate(), "several values");
    }

    @Test
    void anEdgeMustJoinItsDeclaredEnds() {
        graph.schema().declare(LabelSchema.ofEdges("wrote").joining("person", "book"));
        Vertex person = graph.addVertex("person");
        Vertex book = graph.addVertex("book");
        person.addEdge("wrote", book);

        assertRefused(() -> book.addEdge("wrote", person), "cannot lead from book to person");
        g.tx().commit();
        assertThat(g.E().count().next()).isEqualTo(1);
    }

    /** After an edge from a to b, which of a second from a to b, one from a to c, and one from c to b are allowed. */
    @ParameterizedTest
    @CsvSource({
        "MULTI, true, true, true",
        "SIMPLE, false, true, true",
        "MANY2ONE, false, false, true",
        "ONE2MANY, false, true, false",
        "ONE2ONE, false, false, false"
    })
    void multiplicitiesMeanWhatTheyDoInJanusGraph(
            Multiplicity multiplicity, boolean parallel, boolean secondOut, boolean secondIn) {
        graph.schema().declare(LabelSchema.ofEdges("link").withMultiplicity(multiplicity));
        List.of("a", "b", "c").forEach(id -> graph.addVertex(T.id, id));
        assertThat(link("a", "b")).isTrue();

        assertThat(List.of(link("a", "b"), link("a", "c"), link("c", "b")))
                .containsExactly(parallel, secondOut, secondIn);
        g.E().drop().iterate();
        assertThat(link("a", "b")).isTrue();
        assertThat(graph.schema().indexes()).isEmpty();
    }

    @ParameterizedTest
    @EnumSource(names = "MULTI", mode = EnumSource.Mode.EXCLUDE)
    void multiplicitiesHoldWhileThreadsAddAndDropEdges(Multiplicity multiplicity) {
        graph.schema().declare(LabelSchema.ofEdges("link").withMultiplicity(multiplicity));
        for (int id = 0; id < 4; id++) {
            graph.addVertex(T.id, id);
        }
        g.tx().commit();

        Threads.race(4, thread -> {
            Random random = new Random(thread);
            for (int i = 0; i < 80; i++) {
                if (random.nextInt(3) == 0) {
                    g.V(random.nextInt(4)).outE().drop().iterate();
                }
                try {
                    link(random.nextInt(4), random.nextInt(4));
                } catch (ConflictException lost) {
                    assertThat(g.tx().isOpen()).isFalse();
                }
                assertHolds(multiplicity);
            }
        });
        assertThat(g.E().count().next()).isPositive();
    }

    @Test
    void ofTwoTransactionsThatGiveAVertexItsOnlyEdgeTheSecondLoses() {
        graph.schema().declare(LabelSchema.ofEdges("mother").withMultiplicity(Multiplicity.MANY2ONE));
        graph.addVertex(T.id, "child");
        g.tx().commit();
        List<GraphTraversalSource> both = List.of(begin(), begin());
        both.forEach(each -> each.addV().addE("mother").from(__.V("child")).iterate());

        both.get(0).tx().commit();

        assertThatThrownBy(both.get(1).tx()::commit)
                .isInstanceOf(ConflictException.class)
                .hasMessageContaining("~from = child, which its multiplicity allows only once");
    }

    @Test
    void aTransactionOlderThanADeclarationIsHeldToIt() {
        GraphTraversalSource nameless = begin();
        nameless.addV("person").iterate();
        GraphTraversalSource twice = begin();
        twice.addV().as("a").addE("self").to("a").outV().addE("self").to("a").iterate();

        graph.schema().declare(PERSON);
        graph.schema().declare(LabelSchema.ofEdges("self").withMultiplicity(Multiplicity.SIMPLE));

        assertRefused(nameless.tx()::commit, "lacks the required key name");
        assertRefused(twice.tx()::commit, "multiplicity allows only once");
    }

    @Test
    void aDeclarationThatRacesWritersEitherHoldsForEveryElementOrFails() {
        for (int round = 0; round < 20; round++) {
            String label = "label" + round;
            int conforming = round;
            Threads.race(2, thread -> {
                for (int i = 0; i <= conforming * thread; i++) {
                    try {
                        if (thread == 0) {
                            graph.schema().declare(LabelSchema.ofVertices(label).with("n", Integer.class));
                        } else {
                            graph.addVertex(T.label, label, "n", i < conforming ? i : "text");
                            g.tx().commit();
                        }
                    } catch (ConstraintException refused) {
                        g.tx().rollback();
                    }
                }
            });
            assertThat(graph.schema().vertexLabel(label).declaration().isPresent())
                    .isNotEqualTo(g.V().has(label, "n", "text").hasNext());
            g.tx().rollback();
        }
    }

    @Test
    void storedElementsThatDoNotConformAreNamedAndTheOldDeclarationStays() {
        LabelSchema loose = LabelSchema.ofVertices("person").with("age", Long.class);
        graph.schema().declare(loose);
        Vertex bo = graph.addVertex(T.label, "person", T.id, "bo");
        bo.addEdge("knows", bo, T.id, "first");
        bo.addEdge("knows", bo, T.id, "second");
        g.tx().commit();

        assertRefused(() -> graph.schema().declare(PERSON), "vertex bo lacks the required key name");
        assertRefused(
                () -> graph.schema().declare(LabelSchema.ofEdges("knows").withMultiplicity(Multiplicity.ONE2ONE)),
                "ids first and second");
        assertRefused(
                () -> graph.schema().declare(LabelSchema.ofEdges("knows").joining("person", "book")),
                "edge first cannot lead from person to person");

        assertThat(graph.schema().vertexLabel("person").declaration()).contains(loose);
        assertThat(graph.schema().edgeLabel("knows").declaration()).isEmpty();
        bo.addEdge("knows", graph.addVertex("person"));
        g.tx().commit();
        assertThat(g.V().has("active").toList()).isEmpty();
    }

    @Test
    void undeclaringLiftsEveryRule() {
        graph.schema().declare(LabelSchema.ofEdges("link").withMultiplicity(Multiplicity.ONE2ONE));
        graph.addVertex(T.id, "a");
        link("a", "a");

        assertThat(g.call("cairn.label.undeclare", Map.of("on", "edge", "label", "link"))
                        .select("changed")
                        .next())
                .isEqualTo(true);

        assertThat(link("a", "a")).isTrue();
        assertThat(Internals.of(graph).engine().catalog().indexes().all()).isEmpty();
    }

    @Test
    void aStrictLabelRefusesOtherKeys() {
        graph.schema().declare(PERSON.asStrict());

        assertRefused(() -> graph.addVertex(T.label, "person", "nmae", "Ada"), "cannot have the key nmae");
        graph.addVertex(T.label, "other", "anything", 1);
        g.tx().commit();
    }

    @Test
    void aStrictGraphRefusesWhatIsNotDeclaredAndCannotStartOverIt() {
        graph.schema().declare(PERSON);
        graph.addVertex(T.label, "person", "name", "Ada", "shoe", 38);
        graph.addVertex("stray");
        g.tx().commit();
        assertRefused(() -> graph.schema().setStrict(true), "the key shoe of person, the vertex label stray");

        graph.schema().vertexLabel("person").dropKey("shoe");
        graph.schema().vertexLabel("stray").startDropping().await();
        g.call("cairn.schema.strict", Map.of("strict", true)).iterate();
        reopen();

        Vertex ada = g.V().next();
        assertRefused(() -> graph.addVertex("stray"), "vertex label stray is not declared");
        assertRefused(() -> ada.addEdge("knows", ada), "edge label knows is not declared");
        assertRefused(() -> ada.property("shoe", 38), "cannot have the key shoe");
        assertRefused(() -> graph.schema().vertexLabel("person").undeclare(), "schema is strict");
    }

    private boolean link(Object from, Object to) {
        g.V(from).addE("link").to(__.V(to)).iterate();
        Throwable failure = catchThrowable(g.tx()::commit);
        if (failure instanceof RuntimeException other && !(failure instanceof ConstraintException)) {
            throw other;
        }
        return failure == null;
    }

    private void assertHolds(Multiplicity multiplicity) {
        assertThat(g.E().map(__.bothV().fold()).toList()).doesNotHaveDuplicates();
        if (multiplicity == Multiplicity.MANY2ONE || multiplicity == Multiplicity.ONE2ONE) {
            assertThat(g.V().where(__.outE().count().is(P.gt(1))).toList()).isEmpty();
        }
        if (multiplicity == Multiplicity.ONE2MANY || multiplicity == Multiplicity.ONE2ONE) {
            assertThat(g.V().where(__.inE().count().is(P.gt(1))).toList()).isEmpty();
        }
        g.tx().rollback();
    }

    private static void assertRefused(ThrowingCallable write, String message) {
        assertThatThrownBy(write).isInstanceOf(ConstraintException.class).hasMessageContaining(message);
    }
}
