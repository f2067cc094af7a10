package io.cairngraph.loader.csv;

import io.cairngraph.engine.bulk.RejectedException;
import io.cairngraph.loader.input.BadRow;
import io.cairngraph.loader.input.IdType;
import io.cairngraph.loader.input.Source;
import io.cairngraph.loader.input.Target;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/** Reads a file in which each row is a vertex, then the vertices that its edges lead to. */
record AdjacencySource(CsvFile table, IdType idType) implements Source {
    @Override
    public long work() {
        return 2 * table.file().size();
    }

    @Override
    public boolean hasTextIds() {
        return true;
    }

    @Override
    public boolean mergesRepeatedIds() {
        return true;
    }

    @Override
    public MissingEnds missingEnds() {
        return MissingEnds.CREATE;
    }

    @Override
    public void readVertices(Target target) {
        forEachRow(target, true, ids -> target.vertex(ids.get(0), List.of(), List.of()));
    }

    @Override
    public void readEdges(Target target) {
        forEachRow(target, false, ids -> {
            for (Object neighbour : ids.subList(1, ids.size())) {
                target.edge(null, null, ids.get(0), neighbour, List.of());
            }
        });
    }

    private void forEachRow(Target target, boolean firstPass, Consumer<List<Object>> action) {
        table.forEachRow(true, false, target::worked, row -> {
            try {
                if (!row.isComment()) {
                    action.accept(IntStream.range(0, row.size())
                            .filter(cell -> !row.isEmpty(cell))
                            .mapToObj(cell -> idType.parse(row.text(cell)))
                            .toList());
                }
            } catch (RejectedException | IllegalArgumentException e) {
                // An id that cannot be parsed fails in both passes, but is one bad row.
                if (firstPass || e instanceof RejectedException) {
                    String cause = String.valueOf(e.getMessage());
                    target.reject(new BadRow(table.file().toString(), row.line(), null, cause, row.toString()));
                }
            }
            return true;
        });
    }
}
