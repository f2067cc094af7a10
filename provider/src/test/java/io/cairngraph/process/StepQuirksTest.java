package io.cairngraph.process;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.cairngraph.Index;
import io.cairngraph.WithGraph;
import io.cairngraph.process.strategy.Scripts;
import java.math.BigDecimal;
import java.util.ConcurrentModificationException;
import java.util.EmptyStackException;
import java.util.List;
import java.util.Set;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.__;
import org.apache.tinkerpop.gremlin.structure.Edge;
import org.apache.tinkerpop.gremlin.structure.T;
import org.apache.tinkerpop.gremlin.structure.Vertex;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Rare cases that {@link DifferentialTest} has found: what a plan must copy of TinkerPop's steps, and what it must not. */
class StepQuirksTest extends WithGraph {
    @BeforeEach
    void addFourVertices() {
        Vertex[] vertices = new Vertex[4];
        for (int i = 0; i < vertices.length; i++) {
            vertices[i] = graph.addVertex(T.id, i, "n", i % 2);
        }
        for (int[] ends : new int[][] {{0, 1}, {0, 2}, {1, 2}, {1, 3}, {2, 3}, {2, 0}, {3, 0}, {3, 1}}) {
            vertices[ends[0]].addEdge("e", vertices[ends[1]]);
        }
        graph.tx().commit();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                // Rows of a child differ by their paths, although the parent's own is never read.
                "g.V().groupCount().by(until(loops().is(3)).repeat(both()).id().fold()).path()",
                "g.V().order().by(T.id).map(both().both().order().by('n').id().fold()).fold().path()",
                // Rows merge once their sack has become null.
                "g.withSack(1).V().sack(assign).by(choose(has('n', 0), constant(null), id())).both().order().by('n').project('v', 's').by(id).by(sack())",
                // A simple path does not take the edge at which it started.

                "g.E().where(outV().hasId(0)).inV().local(repeat(bothE().otherV().simplePath()).emit(hasId(0)).limit(1)).path()",
                // A group's value is the first that its child gives, and not any.
                "g.V().group().by(id).by(out().hasId(3, 2, 1, 0).id())",
                // A fold from a seed takes a row once, whatever its bulk.
                "g.V().both().values('n').barrier().fold(10, sum)",
                "g.V().local(both().both().barrier().values('n').fold(0, minus))",
                // A variable of format() is a property, or else a key, a side effect or a label.
                "g.withSideEffect('s', 7).V().as('a').out().format('%{n} %{a} %{s} %%{n} %{_}%{_}%{_}').by(id).by(out().count())",
                "g.V().project('k').by('n').format('%{k}/%{none}').fold()",
                // Maps of properties, where only the object tells what it is.
                "g.V(0).outE().inV().properties('n').path().by(valueMap().with(WithOptions.tokens, WithOptions.labels).by(unfold()))",
                "g.V(0).union(identity(), outE(), properties()).fold().unfold().valueMap()",
                // Rows differ by the labels that a loop has given them.
                "g.V().order().repeat(__.in().order().by(T.label).as('b')).times(3)",
                "g.V().repeat(both().as('b')).times(2).order().by('n')",
                // The step keeps its starts, and would merge the next one into them twice.

                "g.V().out().group('x').by().by(order())",
                // A row that goes round again waits behind the starts that a parent has handed to the loop.
                "g.V().union(times(2).repeat(out()).emit().id().fold())",
                "g.with('cairn.rewrites.off', ['AnyRowsUnderLimit']).V().union(until(hasId(3)).repeat(out().simplePath()).limit(1).path())",
                "g.V().repeat(emit().repeat(out()).times(2)).times(2).id().fold()",
                // A loop with a barrier lets all rows enter before it gives one, to an outer loop or to an effect.
                "g.V().map(repeat(bothE().otherV().times(2).emit().repeat(bothE().range(1, 2).otherV())).times(2).emit().id().fold())",
                "g.V().local(aggregate('x')).emit().repeat(out().dedup()).times(1).select('x').count(local)",
                // A branch asks an option again after its limit, which lets one more row reach the effect.
                "g.V().union(local(aggregate('x')).limit(1)).cap('x')",
                "g.V().both().local(aggregate('x')).limit(1).count().sum().cap('x')",
                // That one row more is a copy of the last, and so the row that would fail is not reached.
                "g.inject('a', 'a', 1).aggregate('x').local(toUpper()).limit(1)",
                // A sort's keys differ between two copies of a row.
                "g.V(0, 1, 0).order().by(local(aggregate('x')).select('x').count(local))",
                "g.V(0, 1, 0).local(aggregate('x')).order().by(select('x').count(local))",
                "g.V(0, 1, 0).property('k', local(aggregate('x')).select('x').count(local)).order().by('k')",
                // The keys of two copies cannot be compared, since group() has left traversers in them.
                "g.V().both().order().by(group().by().by(order().values('none')))",
                // A group merges equal rows until it has enough different ones for its limit.
                "g.with('cairn.rewrites.off', ['AnyRowsUnderLimit']).V().bothE().group().by(outV()).by(limit(2).fold())",
                "g.with('cairn.rewrites.off', ['AnyRowsUnderLimit']).V().as('a').both().group().by('n').by(range(1, 3).fold())",
                // A mean that the next step drops stays in its group, as TinkerPop's own kind of number.
                "g.V().group().by('n').by(id().mean().is(1)).select(values).unfold().is(typeOf(GType.DOUBLE))",
                // dateDiff() does not ask for the path that its child reads.
                "g.V().count().asDate().dateDiff(path().count(local).asDate())",
                // flatMap() gives the copies of its child's row one by one, and a hop takes each to all its ends.
                "g.V(0).flatMap(both().barrier()).out().id().fold()",
                // Among TinkerPop's own steps, a filter whose modulator reads the sack of its object.
                "g.withSack(1, sum).V().filter(out().fold().order(local).by(sack()))",
                // A group keeps its last row, also if that is a copy of an earlier one.
                "g.V(0, 1).both().both().both().group().by('n').by(id())",
                // An object that a modulator starts on has the labels of its first step.
                "g.V().as('a').select('a').by(select('a').as('a'))",
                "g.V().path().by(out().as('a').select(first, 'a'))",
                "g.V().fold().order(local).by(out().as('a').select(first, 'a').id(), desc)",
                // The rows hold a side effect that changes meanwhile.
                "g.V().optional(group('x')).select('x').order().count()",
                "g.V().optional(groupCount('c').cap('c')).groupCount().count(local)",
                "g.V().optional(group('x').by('n')).select('x').unfold().order().count()",
                // Each row is counted before the next is read.
                "g.V().filter(select('x').count(local).is(lt(2))).group('x').by(T.id).id()",
                "g.V().filter(cap('c').count(local).is(lt(2))).groupCount('c').id()",
                "g.V().filter(select('c').count(local).is(lt(2))).groupCount('c').id()",
                // Without withSack(), rows merge until they get a sack.
                "g.V().both().choose(has('n', 1), sack(assign).by('n')).both().order().by('n').id()",
                "g.V().both().barrier().sack(assign).by('n').both().barrier().optional(dedup()).sack().fold()"
            })
    void givesWhatTheStepsGive(String script) {
        assertThat(Scripts.run(g, script)).isNotEmpty().isEqualTo(Scripts.run(Oracle.asWritten(graph), script));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            g.inject([[]], [[2]]).filter(unfold().unfold().or().is(1))                    | [[[2]]]
            g.inject([[]], 1).filter(__.is(1).or().unfold().unfold().and().identity())    | [1]
            g.inject(0, '', 1).filter(__.is(0).is('').or().is(1))                         | [1]
            """)
    void anInfixKeepsStepsOfOneHashCode(String script, String expected) {
        assertThat(Scripts.run(g, script)).hasToString(expected);
        assertThat(Scripts.run(g.withPath(), script)).hasToString(expected);
    }

    @Test
    void anUnknownLabelIsAnErrorAlsoWhereAnotherBranchHolds() {
        assertThatThrownBy(() -> Scripts.run(g, "g.V(0).as('a').out().where(neq('a').or(neq('b')))"))
                .hasMessageContaining("b-key");
    }

    @Test
    void unfoldDoesNotReturnToAListThatHasGrown() {
        String script = "g.withSideEffect('x', [1, 2]).V().cap('x').unfold().aggregate('x')";
        assertThat(Scripts.run(g, script)).isEqualTo(List.of(1, 2));
        assertThatThrownBy(() -> Scripts.run(Oracle.asWritten(graph), script))
                .isInstanceOf(ConcurrentModificationException.class);
    }

    @Test
    void aHopThroughAnIndexDoesNotMeetTheEdgesThatItsRowsAdd() {
        g.V(0).addE("f").to(__.V(1)).property("w", 1).iterate();
        g.V(0).outE("e").property("w", 1).iterate();
        graph.tx().commit();
        graph.schema().createIndex(Index.onEdges("f", "~from", "w"));

        assertThat(Scripts.run(g, "g.V(0).outE('e', 'f').has('w').outV().addE('f').to(V(1)).property('w', 1)"))
                .hasSize(3);
    }

    @Test
    void aScanFindsTheVerticesThatItsRowsMakePass() {
        assertThat(Scripts.run(g, "g.V().has('n', 0).sideEffect(out().property(single, 'n', 0)).id()"))
                .isEqualTo(List.of(0, 1, 2, 3));
    }

    @Test
    void aStepThatForgetsTheLoopsLeavesNoneToCount() {
        assertThatThrownBy(() -> Scripts.run(g, "g.V().repeat(repeat(out()).times(1)).until(tree().loops())"))
                .isInstanceOf(EmptyStackException.class);
    }

    @Test
    void aDroppedEdgeKeepsItsId() {
        Edge edge = g.E().next();
        edge.remove();
        assertThat(g.inject(edge).elementMap().next()).containsEntry(T.id, edge.id());
        graph.tx().commit();
        assertThat(g.inject(edge).elementMap().next()).containsEntry(T.id, edge.id());
    }

    @Test
    void aNullInAPathEqualsNoOtherObject() {
        String script = "g.inject(null, '').constant(1).barrier().path()";
        assertThat(Scripts.run(g, script) + " " + Scripts.run(Oracle.asWritten(graph), script))
                .isEqualTo("[path[null, 1], path[, 1]] [path[null, 1], path[null, 1]]");
    }

    @Test
    void aNullTakesALabel() {
        String script = "g.V(0).as('a').sack().sack(assign).as('c').count()";
        assertThat(Scripts.run(g, script)).isEqualTo(List.of(1L));
        assertThatThrownBy(() -> Scripts.run(Oracle.asWritten(graph), script)).isInstanceOf(NullPointerException.class);
    }

    @Test
    void aVertexHasNoEndsToCount() {
        assertThatThrownBy(() -> Scripts.run(g, "g.V().inV().count()")).isInstanceOf(ClassCastException.class);
    }

    @Test
    void onlyKeysThatCompareInACircleExcuseASort() {
        assertThat(SortWatcher.haveAnOrder(Set.of(-0.0, 0, BigDecimal.ZERO))).isFalse();
        assertThat(SortWatcher.haveAnOrder(Set.of(1L << 53, 0x1p53, (1L << 53) + 1)))
                .isFalse();
        assertThat(SortWatcher.haveAnOrder(Set.of(-0.0, 0, 0L, 1, 1.0, BigDecimal.ONE, Double.NaN, "a", true)))
                .isTrue();
    }

    /** Those of {@link Oracle#mended}. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            g.V(9).local(count()).count()                                             | [0]            | [0, 1]
            g.V(0).repeat(match(__.as('a').both().as('b')).select('b')).times(2).count() | [6] | [4]
            g.V(0).match(or(__.as('a').out().as('b'), __.as('a')), __.as('a').out().hasId(1).as('b')).order().select('a', 'b').by(id).select(values).unfold() | [0, 0, 1, 1] | [0, 1, 0, 1]
            g.V(0, 0).emit().repeat(barrier().has('none')).order().out().id() | [1, 1, 2, 2] | [1, 2, 1, 2]
            g.union(V(0).repeat(identity()).times(2), V(0)).order().out().id()        | [1, 1, 2, 2]   | [1, 2, 1, 2]
            g.V(0).map(group('x').by(T.id).by(order().id().fold())).cap('x')            | [{0=[0]}]      | [{0=[]}]
            g.V(0).as('a').where(hasNot('none').out().out().as('a')).id()                | [0]            | []
            g.inject(null, 0).constant(1).barrier().path() | [path[null, 1], path[0, 1]] | [path[null, 1], path[null, 1]]
            g.inject(null, 1).as('b').select(mixed, 'b')                              | [[null, null], 1] | []
            """)
    void doesNotCopyAFault(String script, String planned, String written) {
        assertThat(Scripts.run(g, script) + " " + Scripts.run(Oracle.asWritten(graph), script))
                .isEqualTo(planned + " " + written);
    }
}
