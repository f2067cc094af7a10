package io.cairngraph.process.build;

import com.carrotsearch.hppc.IntArrayList;
import com.carrotsearch.hppc.IntLongHashMap;
import com.carrotsearch.hppc.LongArrayList;
import io.cairngraph.engine.cache.Adjacency;
import io.cairngraph.engine.record.Occurrences;
import io.cairngraph.engine.record.VertexRecord;
import io.cairngraph.engine.tx.Access;
import io.cairngraph.engine.tx.EdgeCursor;
import io.cairngraph.engine.tx.Hop;
import io.cairngraph.engine.tx.Transaction;
import io.cairngraph.process.access.ById;
import io.cairngraph.process.access.Expand;
import io.cairngraph.process.access.Frontier;
import io.cairngraph.process.access.Scan;
import io.cairngraph.process.exec.Accumulators;
import io.cairngraph.process.exec.Aggregate;
import io.cairngraph.process.exec.Filter;
import io.cairngraph.process.exec.FlatMap;
import io.cairngraph.process.exec.Limit;
import io.cairngraph.process.exec.Sort;
import io.cairngraph.process.expr.Comparisons;
import io.cairngraph.process.expr.Criteria;
import io.cairngraph.process.expr.Expressions;
import io.cairngraph.process.expr.Reads;
import io.cairngraph.process.logical.Node;
import io.cairngraph.process.logical.Query;
import io.cairngraph.process.logical.Reducer;
import io.cairngraph.process.rewrite.Rewrites;
import io.cairngraph.process.row.Bulk;
import io.cairngraph.process.row.Layout;
import io.cairngraph.process.row.Run;
import io.cairngraph.process.row.Slot;
import io.cairngraph.process.row.Tuning;
import io.cairngraph.process.row.VertexSet;
import io.cairngraph.structure.BaseGraph;
import io.cairngraph.structure.Internals;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;
import org.apache.tinkerpop.gremlin.process.traversal.TraversalSideEffects;
import org.apache.tinkerpop.gremlin.process.traversal.util.MutableMetrics;
import org.jspecify.annotations.Nullable;

/** A plan, built and ready to be pulled. For one thread. */
public final class Pipeline {
    private final Run run;
    private final Slot argument = new Slot(Slot.Kind.VALUE);
    private final Layout result;
    private final @Nullable Report report;

    /** @param watched whether each operator's rows and time are counted, which slows it */
    public Pipeline(
            BaseGraph graph,
            Supplier<TraversalSideEffects> sideEffects,
            Query bound,
            List<@Nullable Object> parameters,
            Tuning tuning,
            boolean watched) {
        Query query = Rewrites.apply(bound, tuning.rewritesOff());
        this.report = watched ? new Report() : null;
        this.run = new Run(graph, sideEffects, query, parameters, tuning, new Builder(report));
        this.result = Layout.root(run, argument).append(query.plan());
    }

    /** Loads the classes that most queries use, which otherwise the first one waits for. */
    public static void preload() {
        try {
            for (Class<?> type : List.of(
                    Builder.class,
                    Run.class,
                    Layout.class,
                    Slot.class,
                    ById.class,
                    Scan.class,
                    Expand.class,
                    Frontier.class,
                    Filter.class,
                    FlatMap.class,
                    Aggregate.class,
                    Reads.class,
                    Criteria.class,
                    VertexSet.class,
                    Hop.class,
                    EdgeCursor.class,
                    VertexRecord.class,
                    Occurrences.class,
                    Adjacency.class,
                    Access.class,
                    Tuning.class,
                    Node.class,
                    Reducer.class,
                    Bulk.class,
                    Accumulators.class,
                    Sort.class,
                    Limit.class,
                    Expressions.class,
                    Comparisons.class,
                    IntLongHashMap.class,
                    IntArrayList.class,
                    LongArrayList.class)) {
                java.lang.invoke.MethodHandles.lookup().ensureInitialized(type);
                // Loads the classes that are nested in it.
                Class<?>[] unused = type.getNestMembers();
            }
        } catch (IllegalAccessException e) {
            throw new LinkageError(e.getMessage(), e);
        }
    }

    /** Starts over, from an object or, for a whole traversal, from nothing. */
    public void start(@Nullable Object object) {
        argument.value = object;
        run.restart();
        result.operator.reset();
    }

    public boolean next() {
        run.resume();
        while (result.operator.next()) {
            if (!run.isGone(result.current)) {
                return true;
            }
        }
        return false;
    }

    public @Nullable Object object() {
        return result.current.object(run);
    }

    /** How many traversers the present result stands for. */
    public long bulk() {
        return result.bulk.value;
    }

    /** The operators as a tree, with how they would find their elements now. Leaves no transaction open that was not. */
    public String explain() {
        Internals internals = run.internals;
        try (Transaction own =
                run.graph.tx().isOpen() ? null : internals.engine().begin(internals.access())) {
            run.transaction = own != null ? own : internals.current();
            return Objects.requireNonNull(report).explain();
        }
    }

    /** What each operator has done so far. */
    public List<MutableMetrics> metrics() {
        return Objects.requireNonNull(report).metrics("");
    }
}
