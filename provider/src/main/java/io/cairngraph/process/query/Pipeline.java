package io.cairngraph.process.query;

import com.carrotsearch.hppc.IntArrayList;
import com.carrotsearch.hppc.LongArrayList;
import io.cairngraph.engine.record.VertexRecord;
import io.cairngraph.engine.tx.EdgeCursor;
import io.cairngraph.engine.tx.Hop;
import io.cairngraph.engine.tx.Transaction;
import io.cairngraph.process.query.Shape.Reach;
import io.cairngraph.structure.BaseGraph;
import io.cairngraph.structure.CairnVertex;
import io.cairngraph.structure.Internals;
import java.lang.invoke.MethodHandles;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.apache.tinkerpop.gremlin.process.traversal.Step;
import org.apache.tinkerpop.gremlin.process.traversal.TraversalSideEffects;
import org.apache.tinkerpop.gremlin.process.traversal.step.map.GraphStep;
import org.jspecify.annotations.Nullable;

/** A compiled run of steps, ready to be pulled. For one thread. */
public final class Pipeline {
    /** What a run gets as input, and so what it may do. */
    public enum Input {
        /** Nothing: it starts the whole traversal, so it knows every label and the whole path. */
        NONE,
        /** The one start of a child traversal that is reset for each. */
        ONLY_START,
        /** One traverser among others. */
        EACH_START
    }

    private final Run run;
    private final Slot start;
    private final Shape result;
    private final int length;

    private Pipeline(Slot start, Compiler.Prefix prefix) {
        this.run = prefix.shape().run;
        this.start = start;
        this.result = prefix.shape();
        this.length = prefix.length();
    }

    /** Loads the classes that most queries use, which otherwise the first one waits for. */
    public static void preload() {
        try {
            for (Class<?> type : List.of(
                    Compiler.class,
                    Run.class,
                    Shape.class,
                    Demand.class,
                    Input.class,
                    Slot.class,
                    ById.class,
                    Scan.class,
                    Expand.class,
                    Frontier.class,
                    Filter.class,
                    Spread.class,
                    Reduce.class,
                    Reads.class,
                    VertexSet.class,
                    Hop.class,
                    EdgeCursor.class,
                    VertexRecord.class,
                    IntArrayList.class,
                    LongArrayList.class)) {
                MethodHandles.lookup().ensureInitialized(type);
            }
        } catch (IllegalAccessException e) {
            throw new LinkageError(e.getMessage(), e);
        }
    }

    /** Compiles the longest run at the start of some steps. */
    public static Pipeline compile(
            BaseGraph graph, Supplier<TraversalSideEffects> sideEffects, List<Step<?, ?>> steps, Input input) {
        Compiler compiler = new Compiler();
        Pipeline plain = compile(compiler, graph, sideEffects, steps, input, false);
        if (input != Input.NONE || !compiler.missedPath) {
            return plain;
        }
        Pipeline withPath = compile(new Compiler(), graph, sideEffects, steps, input, true);
        return withPath.length > plain.length ? withPath : plain;
    }

    private static Pipeline compile(
            Compiler compiler,
            BaseGraph graph,
            Supplier<TraversalSideEffects> sideEffects,
            List<Step<?, ?>> steps,
            Input input,
            boolean keepsPaths) {
        // The traversal's own list is about to change.
        List<Step<?, ?>> own = List.copyOf(steps);
        Run run = new Run(graph, sideEffects, twin -> compile(new Compiler(), twin, own, input, keepsPaths));
        return compile(compiler, run, own, input, keepsPaths);
    }

    private static Pipeline compile(
            Compiler compiler, Run run, List<Step<?, ?>> steps, Input input, boolean keepsPaths) {
        Slot start = new Slot(steps.get(0) instanceof GraphStep ? Slot.Kind.VALUE : Slot.Kind.VERTEX);
        Shape shape = new Shape(
                run, new Operator.Once(), start, new Bulk(), input == Input.EACH_START ? Reach.ROW : Reach.STREAM);
        shape.path = keepsPaths ? new Slot(Slot.Kind.VALUE) : null;
        return new Pipeline(start, compiler.prefix(steps, shape, Demand.SOME, input == Input.NONE));
    }

    /** How many steps it covers. */
    public int length() {
        return length;
    }

    /** Whether its results are new traversers, as after {@code count()}, and not continuations of its input. */
    public boolean reduces() {
        return result.reduced;
    }

    /** Starts over. False if the run begins with a hop and the object is no vertex of this graph. */
    public boolean start(@Nullable Object object) {
        if (start.kind == Slot.Kind.VERTEX) {
            if (!(object instanceof CairnVertex vertex) || vertex.graph() != run.graph) {
                return false;
            }
            start.vertex = vertex.ordinal();
        }
        run.first = null;
        result.operator.reset();
        return true;
    }

    /** The next result, or null at the end. */
    public @Nullable Object next() {
        run.transaction = Internals.of(run.graph).current();
        if (run.first == null) {
            run.first = run.transaction;
        }
        while (result.operator.next()) {
            if (!run.isGone(result.current)) {
                return result.current.object(run);
            }
        }
        return null;
    }

    /** The total bulk of the results, in place of reading them. */
    public long count() {
        run.transaction = Internals.of(run.graph).current();
        return result.operator.count(result.bulk);
    }

    /** How many traversers the last result stands for. */
    public long bulk() {
        return result.bulk.value;
    }

    /** How it would find its elements now. Leaves no transaction open that was not. */
    public String plan() {
        if (run.readers.isEmpty() || Internals.of(run.graph).engine().isClosed()) {
            return "";
        }
        try (Transaction own = run.graph.tx().isOpen()
                ? null
                : Internals.of(run.graph).engine().begin(Internals.of(run.graph).access())) {
            run.transaction = own != null ? own : Internals.of(run.graph).current();
            return run.readers.stream().map(Run.Reader::plan).collect(Collectors.joining("; "));
        }
    }

    /** How it has found its elements, if it had a choice. */
    public String lastPlan() {
        return run.readers.stream()
                .map(Run.Reader::lastPlan)
                .filter(Objects::nonNull)
                .collect(Collectors.joining("; "));
    }

    /** Index entries and scanned elements. */
    public long keysRead() {
        return run.readers.stream().mapToLong(Run.Reader::keysRead).sum();
    }
}
