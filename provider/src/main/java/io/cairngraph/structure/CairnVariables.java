package io.cairngraph.structure;

import io.cairngraph.ConflictException;
import io.cairngraph.codec.ValueType;
import io.cairngraph.engine.tx.Access;
import io.cairngraph.engine.tx.Transaction;
import io.cairngraph.engine.tx.Variables;
import java.util.Collections;
import java.util.Optional;
import java.util.Set;
import java.util.SortedSet;
import org.apache.tinkerpop.gremlin.structure.Graph;
import org.apache.tinkerpop.gremlin.structure.util.GraphVariableHelper;
import org.apache.tinkerpop.gremlin.structure.util.StringFactory;
import org.jspecify.annotations.Nullable;

/** Graph variables. As on TinkerGraph and JanusGraph they stand outside transactions: each change is durable at once. */
final class CairnVariables implements Graph.Variables {
    private final BaseGraph graph;

    CairnVariables(BaseGraph graph) {
        this.graph = graph;
    }

    @Override
    public Set<String> keys() {
        try (Transaction transaction = begin(false)) {
            SortedSet<String> names = Variables.names(transaction, "");
            names.removeIf(Graph.Hidden::isHidden);
            return Collections.unmodifiableSet(names);
        }
    }

    @Override
    @SuppressWarnings("unchecked")
    public <R> Optional<R> get(String key) {
        try (Transaction transaction = begin(false)) {
            return Graph.Hidden.isHidden(key)
                    ? Optional.empty()
                    : Optional.ofNullable((R) Variables.get(transaction, key));
        }
    }

    @Override
    public void set(String key, Object value) {
        GraphVariableHelper.validateVariable(key, value);
        if (ValueType.ofClass(value.getClass()) == null) {
            throw Exceptions.dataTypeOfVariableValueNotSupported(value);
        }
        put(key, value);
    }

    @Override
    public void remove(String key) {
        put(key, null);
    }

    private void put(String key, @Nullable Object value) {
        if (Graph.Hidden.isHidden(key)) {
            throw new IllegalArgumentException("The name of a variable cannot start with ~, but got " + key);
        }
        while (true) {
            try (Transaction transaction = begin(true)) {
                transaction.edit(editor -> {
                    editor.putVariable(key, value);
                    return true;
                });
                transaction.commit();
                return;
            } catch (ConflictException raced) {
                // Nothing was read, so writing again is the same as having come second.
            }
        }
    }

    private Transaction begin(boolean write) {
        graph.access().checkVariables(write);
        return graph.engine().begin(Access.UNRESTRICTED);
    }

    @Override
    public String toString() {
        return StringFactory.graphVariablesString(this);
    }
}
