package io.cairngraph.process.strategy;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.cairngraph.WithGraph;
import java.util.List;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.GraphTraversalSource;
import org.apache.tinkerpop.gremlin.process.traversal.strategy.verification.VerificationException;
import org.apache.tinkerpop.gremlin.structure.T;
import org.apache.tinkerpop.gremlin.structure.Vertex;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RemoteLabelStrategyTest extends WithGraph {
    @BeforeEach
    void addPeople() {
        Vertex ann = graph.addVertex(T.id, 1, "name", "ann", "age", 30);
        Vertex bob = graph.addVertex(T.id, 2, "name", "bob");
        Vertex cyd = graph.addVertex(T.id, 3, "name", "cyd", "age", 20);
        ann.addEdge("knows", bob);
        ann.addEdge("knows", cyd);
        bob.addEdge("knows", cyd);
        cyd.addEdge("knows", ann);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "g.V().as('a').out().select('a').by('name').as('b').select('b')",
                "g.V().as('a').out().as('b').select('a', 'b').by('name').count(local).select('a')",
                "g.V().as('a').out().as('b').select('a', 'b').by('name').by('age').as('c').select('c')",
                "g.V().as('a').out().as('a').out().as('b').select(first, 'a', 'b').by('name')",
                "g.V().as('a').out().as('b').select('a', 'b').by(out().count())",
                "g.V().as('a').out().where(__.as('a').has('age')).as('b').out().select('b')",
                "g.V().as('a').out().as('b').where(__.as('b').out().as('a')).select('a', 'b').by('name')",
                "g.V().as('a').out().as('b').project('a').by().where(__.as('b').identity().as('a')).count()",
                "g.V().as('a').out().simplePath().select('a').by('name')",
                "g.V().project('n').by(where(out()).values('name'))",
                "g.V().out().path().by(id())"
            })
    void aComputerReadsLabelsAsTheStepsDo(String script) {
        GraphTraversalSource plain = Scripts.plain(graph);

        assertThat(sorted(Scripts.run(plain.withComputer(), script)))
                .isNotEmpty()
                .isEqualTo(sorted(Scripts.run(plain, script)));
    }

    @Test
    void aDetourThatAPathWouldShowIsRefused() {
        assertThatThrownBy(() -> Scripts.run(
                        Scripts.plain(graph).withComputer(), "g.V().as('a').out().select('a').by('name').path()"))
                .isInstanceOf(VerificationException.class);
    }

    private static List<String> sorted(List<?> rows) {
        return rows.stream().map(String::valueOf).sorted().toList();
    }
}
