package io.cairngraph.ignite;

import io.cairngraph.CairnGraph;
import io.cairngraph.engine.bulk.BulkLoad;
import io.cairngraph.engine.bulk.OnExisting;
import io.cairngraph.engine.bulk.Value;
import io.cairngraph.structure.Internals;
import java.nio.file.Path;
import java.util.List;
import java.util.function.IntFunction;

/** Bulk loads for tests. */
final class Loads {
    private Loads() {}

    /** Adds vertices of the label doc, with the ids from one number up to another, and a value under the key text. */
    static void load(CairnGraph graph, Path scratch, int from, int to, IntFunction<String> text) {
        try (BulkLoad load = new BulkLoad(
                Internals.of(graph).engine(),
                new BulkLoad.Settings(OnExisting.FAIL, "doc", "next", "labels", scratch, 16 << 20, 1, true))) {
            for (int id = from; id < to; id++) {
                load.vertex(id, List.of(), List.of(Value.single("text", text.apply(id))), false);
            }
            load.commit(progress -> {});
        }
    }
}
