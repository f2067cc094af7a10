package io.cairngraph.server.query;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.cairngraph.server.settings.Limits;
import java.time.Instant;
import java.util.Date;
import java.util.Map;
import org.apache.tinkerpop.gremlin.process.traversal.Bytecode;
import org.apache.tinkerpop.gremlin.process.traversal.P;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.GraphTraversalSource;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.__;
import org.apache.tinkerpop.gremlin.structure.util.empty.EmptyGraph;
import org.junit.jupiter.api.Test;

class BytecodeQueryTest {
    private final GraphTraversalSource g = EmptyGraph.instance().traversal();

    private static Query query(Bytecode bytecode) {
        return new Queries(Limits.defaults()).of(bytecode, null, new Driver(""), null);
    }

    @Test
    void itsIdentityIsItsTextWithoutTheServersOptions() {
        Bytecode bytecode = g.withSack(1)
                .mergeV(Map.of("a", 1))
                .where(__.has("n", P.gt(2)))
                .asAdmin()
                .getBytecode();
        String text = bytecode.toString();
        bytecode.addSource("with", "evaluationTimeout", 5L);

        assertThat(query(bytecode).identity()).isEqualTo(text);
        assertThat(query(g.inject(Date.from(Instant.ofEpochMilli(1))).asAdmin().getBytecode())
                        .identity())
                .isNotEqualTo(query(g.inject(Date.from(Instant.ofEpochMilli(2)))
                                .asAdmin()
                                .getBytecode())
                        .identity());
    }

    @Test
    void anUnknownStepGetsTheAdviceThatAScriptWould() {
        Bytecode bytecode = g.V().asAdmin().getBytecode();
        bytecode.addStep("mapKeys");

        assertThatThrownBy(() -> query(bytecode).start(g)).hasMessageEndingWith("It is now select(keys).unfold().");
    }
}
