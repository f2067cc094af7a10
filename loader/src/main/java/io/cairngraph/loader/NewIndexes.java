package io.cairngraph.loader;

import io.cairngraph.ConstraintException;
import io.cairngraph.loader.input.LoadException;
import io.cairngraph.structure.BaseGraph;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.apache.commons.lang3.StringUtils;

/** The indexes that a mapping asks for. They are made before the load, which fills them, and dropped again if it fails. */
final class NewIndexes implements AutoCloseable {
    private final BaseGraph graph;
    private final List<Object> names = new ArrayList<>();

    NewIndexes(BaseGraph graph) {
        this.graph = graph;
    }

    void create(List<Map<String, Object>> indexes, Consumer<String> notes) {
        List<Object> before = call("cairn.index.list", Map.of());
        for (Map<String, Object> index : indexes) {
            try {
                Object name = call("cairn.index.create", index).get(0);
                if (!before.contains(name) && !names.contains(name)) {
                    names.add(name);
                }
            } catch (IllegalArgumentException | ConstraintException e) {
                throw new LoadException(
                        "The mapping's index on " + index.get("label") + " cannot be built: " + e.getMessage(), e);
            }
        }
        if (!names.isEmpty()) {
            notes.accept("Indexes built: " + StringUtils.join(names, ", "));
        }
    }

    void keep() {
        names.clear();
    }

    /** Gives the names of the indexes that the service describes. */
    private List<Object> call(String service, Map<String, Object> parameters) {
        boolean wasOpen = graph.tx().isOpen();
        try {
            return graph.traversal().call(service, parameters).select("name").toList();
        } finally {
            if (!wasOpen && graph.tx().isOpen()) {
                graph.tx().rollback();
            }
        }
    }

    @Override
    public void close() {
        boolean interrupted = Thread.interrupted();
        try {
            names.forEach(name -> call("cairn.index.drop", Map.of("name", name)));
        } finally {
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }
}
