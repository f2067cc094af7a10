package io.cairngraph.loader.input;

import io.cairngraph.catalog.ElementKind;
import io.cairngraph.engine.bulk.BulkLoad;
import io.cairngraph.engine.bulk.EdgeBatch;
import io.cairngraph.engine.bulk.RejectedException;
import io.cairngraph.engine.bulk.Value;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Where a {@link Source} puts what it reads. It keeps none of the lists that it is given. */
public interface Target {
    /**
     * Takes a vertex.
     *
     * @param labels empty if the input gives none
     * @throws RejectedException which the source turns into a {@link #reject} that says where the element is
     */
    BulkLoad.Outcome vertex(@Nullable Object id, List<String> labels, List<Value> values);

    /** The handle of the vertex, of the load or the graph, that an edge with this end would get; negative if none. */
    int find(Object id);

    String labelOf(int vertex);

    /** Those that the graph knows by now. */
    List<String> vertexLabels();

    /** Adds a vertex with nothing but its id, unless there is one; says whether it did. */
    boolean vertexIfAbsent(Object id);

    /** As {@link #vertex}. */
    void edge(@Nullable Object id, @Nullable String label, Object from, Object to, List<Value> values);

    /** Null unless the graph's schema declares a class for this key. No label stands for the default one. */
    @Nullable
    Class<?> declaredClass(ElementKind kind, @Nullable String label, String key);

    /** Whether edges without ids may come through {@link #newBatch}, from other threads. */
    boolean takesBatches();

    EdgeBatch newBatch(int size);

    /** Throws {@link LoadException} unless bad rows are being skipped. */
    void reject(BadRow row);

    /** Says that the rows taken so far are of another kind than those that follow, and no sign that any of these is good. */
    default void judgeApart() {}

    /** Adds a line to the summary, once. */
    void note(String line);

    /** Counts one more of something that the summary should mention, such as "expired rows left out". */
    void count(String things);

    /** Moves the progress bar. */
    void worked(long bytes);
}
