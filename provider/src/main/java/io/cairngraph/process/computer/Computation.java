package io.cairngraph.process.computer;

import io.cairngraph.engine.job.Job;
import io.cairngraph.engine.tx.Transaction;
import io.cairngraph.process.algorithm.Analysis;
import io.cairngraph.process.algorithm.Selection;
import io.cairngraph.process.algorithm.VertexSet;
import io.cairngraph.structure.BaseGraph;
import io.cairngraph.structure.Internals;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.apache.tinkerpop.gremlin.process.computer.ComputerResult;
import org.apache.tinkerpop.gremlin.process.computer.GraphComputer.Persist;
import org.apache.tinkerpop.gremlin.process.computer.GraphComputer.ResultGraph;
import org.apache.tinkerpop.gremlin.process.computer.GraphFilter;
import org.apache.tinkerpop.gremlin.process.computer.MapReduce;
import org.apache.tinkerpop.gremlin.process.computer.VertexComputeKey;
import org.apache.tinkerpop.gremlin.process.computer.VertexProgram;
import org.apache.tinkerpop.gremlin.process.computer.traversal.TraversalVertexProgram;
import org.apache.tinkerpop.gremlin.process.computer.util.DefaultComputerResult;
import org.apache.tinkerpop.gremlin.structure.Graph;
import org.apache.tinkerpop.gremlin.structure.VertexProperty;
import org.apache.tinkerpop.gremlin.structure.util.empty.EmptyGraph;
import org.jspecify.annotations.Nullable;

/** One submitted job, from the caller's snapshot to the result graph. It is made on the caller's thread. */
final class Computation {
    /** For a vertex's messages, or one computed value. What those hold in turn cannot be known ahead. */
    private static final int BYTES_PER_SLOT = 64;

    record Request(
            @Nullable VertexProgram<?> program,
            List<MapReduce<?, ?, ?, ?, ?>> mapReducers,
            GraphFilter filter,
            ResultGraph resultGraph,
            Persist persist,
            int workers) {}

    private final Graph source;
    private final Request request;
    private final BaseGraph origin;

    /** The snapshot. Each result graph holds it through a fork of its own. */
    private final BaseGraph view;

    /** The caller's transaction, where the source is the stored graph. */
    private final @Nullable Transaction caller;

    private final Transaction snapshot;
    private final boolean inTraversal;

    Computation(Graph source, Request request, boolean inTraversal) {
        this.source = source;
        this.request = request;
        this.inTraversal = inTraversal;
        if (source instanceof ComputedGraph earlier) {
            this.origin = earlier.origin();
            this.caller = null;
            this.snapshot = Internals.of(earlier.view()).current().fork();
        } else {
            this.origin = (BaseGraph) source;
            this.caller = Internals.of(origin).current();
            this.snapshot = caller.fork();
        }
        this.view = Internals.of(origin).viewOf(snapshot);
        if (inTraversal) {
            closeWithCallersTransaction(origin, snapshot);
        }
    }

    private static void closeWithCallersTransaction(BaseGraph graph, Transaction snapshot) {
        graph.tx().addTransactionListener(new Consumer<>() {
            @Override
            public void accept(org.apache.tinkerpop.gremlin.structure.Transaction.Status status) {
                graph.tx().removeTransactionListener(this);
                snapshot.close();
            }
        });
    }

    Future<ComputerResult> start() {
        FutureTask<ComputerResult> task = new FutureTask<>(() -> {
            boolean needed = false;
            try {
                String name = request.program() == null
                        ? "map-reduce"
                        : request.program().getClass().getSimpleName();
                ComputerResult result = Internals.of(origin)
                        .engine()
                        .jobs()
                        .run("computer", name, job -> origin.tx().runAs(snapshot.access(), () -> run(job)));
                needed = inTraversal
                        || (result.graph() instanceof ComputedGraph
                                && !result.graph().equals(source));
                return result;
            } finally {
                if (!needed) {
                    snapshot.close();
                }
            }
        });
        Thread thread = new Thread(task, "cairn-computer");
        thread.setDaemon(true);
        thread.start();
        return task;
    }

    private ComputerResult run(Job job) {
        long start = System.nanoTime();
        VertexProgram<?> program = request.program();
        Set<VertexComputeKey> keys = program == null ? Set.of() : program.getVertexComputeKeys();
        ProgramMemory memory = new ProgramMemory(program, request.mapReducers());
        try (Analysis analysis = new Analysis(view, job, request.workers(), () -> {})) {
            Partitions partitions = new Partitions(analysis.workers(), job, origin.tx(), snapshot.access());
            ComputedGraph whole = source instanceof ComputedGraph earlier
                    ? earlier.on(view)
                    : new ComputedGraph(
                            origin, view, Extract.of(analysis.vertices(Selection.of(null, Set.of(), null))), Map.of());
            analysis.reserve((long) BYTES_PER_SLOT
                    * (2 + keys.size())
                    * whole.extract().all().size());
            ComputedGraph graph = whole.forJob(Extract.narrow(whole, request.filter(), analysis), keys);
            if (program != null
                    && !(Internals.of(view).optimizes() && StockPrograms.answer(program, graph, memory, analysis))) {
                new Supersteps<>(program, graph, memory, partitions).run();
            }
            ComputedGraph computed = graph.afterJob(keys);
            request.mapReducers().forEach(mapReduce -> MapReduceJob.run(mapReduce, computed, memory, partitions));
            Graph result = resultGraph(computed, keys, analysis);
            memory.finish(TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - start));
            return new Result(result, memory.asImmutable(), snapshot);
        }
    }

    private Graph resultGraph(ComputedGraph computed, Set<VertexComputeKey> keys, Analysis analysis) {
        if (request.persist() == Persist.NOTHING) {
            return request.resultGraph() == ResultGraph.NEW ? EmptyGraph.instance() : source;
        }
        if (request.resultGraph() == ResultGraph.NEW) {
            return computed.asResult(request.persist() == Persist.EDGES);
        }
        List<String> lasting = keys.stream()
                .filter(key -> !key.isTransient())
                .map(VertexComputeKey::getKey)
                .toList();
        if (source instanceof ComputedGraph earlier) {
            earlier.adopt(computed, lasting);
            return earlier;
        }
        analysis.stage("writing");
        boolean holdsTraversers = false;
        for (String key : lasting) {
            // Traversers are on their way to the next job of a traversal, and are no values to store.
            if (key.equals(TraversalVertexProgram.HALTED_TRAVERSERS)) {
                holdsTraversers = computed.column(key).hasValues();
            } else {
                store(computed, key, analysis);
            }
        }
        return holdsTraversers ? computed.asResult(true) : source;
    }

    private void store(ComputedGraph computed, String key, Analysis analysis) {
        Transaction transaction = Objects.requireNonNull(caller);
        VertexSet vertices = computed.extract().all();
        for (int index = 0; index < vertices.size(); index++) {
            analysis.workers().check();
            int ordinal = vertices.ordinal(index);
            List<ComputedValue> values = computed.column(key).get(index);
            if (values != null && transaction.vertex(ordinal) != null) {
                transaction.edit(editor -> {
                    editor.removeProperties(ordinal, key);
                    VertexProperty.Cardinality cardinality =
                            values.size() > 1 ? VertexProperty.Cardinality.list : VertexProperty.Cardinality.single;
                    values.forEach(value ->
                            editor.putProperty(ordinal, cardinality, key, value.value(), value.metaKeyValues()));
                    return true;
                });
            }
        }
    }

    private static final class Result extends DefaultComputerResult {
        private final Transaction snapshot;

        Result(Graph graph, org.apache.tinkerpop.gremlin.process.computer.Memory memory, Transaction snapshot) {
            super(graph, memory);
            this.snapshot = snapshot;
        }

        @Override
        public void close() {
            snapshot.close();
        }
    }
}
