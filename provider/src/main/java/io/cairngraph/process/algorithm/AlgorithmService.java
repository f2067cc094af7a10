package io.cairngraph.process.algorithm;

import com.carrotsearch.hppc.IntObjectHashMap;
import com.carrotsearch.hppc.procedures.IntProcedure;
import io.cairngraph.catalog.ElementKind;
import io.cairngraph.catalog.Label;
import io.cairngraph.catalog.Ordinals;
import io.cairngraph.concurrent.Workers;
import io.cairngraph.engine.job.Job;
import io.cairngraph.engine.tx.Transaction;
import io.cairngraph.process.service.Arguments;
import io.cairngraph.process.service.Columns;
import io.cairngraph.process.service.JobServices;
import io.cairngraph.process.service.StartService;
import io.cairngraph.structure.BaseGraph;
import io.cairngraph.structure.Internals;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.function.Function;
import org.apache.tinkerpop.gremlin.process.traversal.Traversal;
import org.apache.tinkerpop.gremlin.process.traversal.Traverser;
import org.apache.tinkerpop.gremlin.process.traversal.traverser.util.TraverserSet;
import org.apache.tinkerpop.gremlin.process.traversal.util.TraversalHelper;
import org.apache.tinkerpop.gremlin.process.traversal.util.TraversalInterruptedException;
import org.apache.tinkerpop.gremlin.structure.Direction;
import org.apache.tinkerpop.gremlin.structure.Graph;
import org.apache.tinkerpop.gremlin.structure.Vertex;
import org.apache.tinkerpop.gremlin.structure.service.Service;
import org.apache.tinkerpop.gremlin.structure.util.CloseableIterator;
import org.apache.tinkerpop.gremlin.util.iterator.IteratorUtils;
import org.jspecify.annotations.Nullable;

/** One algorithm behind {@code call()}: at the start it runs on the graph, and later on the vertices that flow in. */
@SuppressWarnings("rawtypes") // TinkerPop's service interfaces take raw maps.
final class AlgorithmService implements Service.ServiceFactory<Object, Object> {
    private final String kind;
    private final Function<Call, Algorithms.Plan> planner;
    private final Map<String, String> parameters = new TreeMap<>(Call.SELECTING);

    AlgorithmService(String algorithm, Function<Call, Algorithms.Plan> planner, List<Map<String, String>> parameters) {
        this.kind = "algo." + algorithm;
        this.planner = planner;
        parameters.forEach(this.parameters::putAll);
    }

    @Override
    public String getName() {
        return "cairn." + kind;
    }

    @Override
    public Set<Service.Type> getSupportedTypes() {
        return Set.of(Service.Type.Start, Service.Type.Barrier);
    }

    @Override
    public Map<String, String> describeParams() {
        return new TreeMap<>(parameters);
    }

    @Override
    public Service<Object, Object> createService(boolean isStart, Map params) {
        return new Instance(isStart);
    }

    private final class Instance implements Service<Object, Object>, Columns.Source {
        private final boolean isStart;

        Instance(boolean isStart) {
            this.isStart = isStart;
        }

        /** The algorithms that can store their values are those that have one for each row's vertex. */
        @Override
        public boolean givesColumns(Map<?, ?> given) {
            return isStart && parameters.containsKey("write") && given.get("write") == null;
        }

        @Override
        public Type getType() {
            return isStart ? Type.Start : Type.Barrier;
        }

        @Override
        public CloseableIterator<Object> execute(ServiceCallContext context, Map given) {
            return new Invocation(context, given).run(null);
        }

        @Override
        public CloseableIterator<Object> execute(ServiceCallContext context, TraverserSet<Object> in, Map given) {
            return new Invocation(context, given).run(in);
        }
    }

    private final class Invocation {
        private final Service.ServiceCallContext context;
        private final Traversal.Admin<?, ?> root;
        private final BaseGraph graph;
        private final Arguments arguments;

        /** For each vertex that flowed in, the first traverser that brought it. */
        private final IntObjectHashMap<Traverser.Admin<Object>> arrivals = new IntObjectHashMap<>();

        Invocation(Service.ServiceCallContext context, Map<?, ?> given) {
            Traversal.Admin<?, ?> traversal = context.getTraversal();
            if (TraversalHelper.onGraphComputer(traversal)) {
                throw new IllegalStateException(
                        getName() + " uses all cores by itself. Call it without withComputer().");
            }
            this.context = context;
            this.root = TraversalHelper.getRootTraversal(traversal);
            this.graph = (BaseGraph) root.getGraph().orElseThrow();
            this.arguments = new Arguments(getName(), given, parameters.keySet());
            Internals.of(graph).engine().refresh();
        }

        CloseableIterator<Object> run(@Nullable TraverserSet<Object> in) {
            Call call = new Call(graph, arguments, root.getStrategies(), in == null ? null : gather(in));
            // Also for the algorithms to which it makes no difference.
            call.direction(Direction.BOTH);
            Algorithms.Plan plan = planner.apply(call);
            String key = arguments.optional("write", String.class).orElse(null);
            if (key != null) {
                checkWritable(key, call.selection());
                Object report = arguments.flag("detach") ? detach(plan, key) : write(plan, key);
                return CloseableIterator.of(IteratorUtils.of(report));
            }
            if (arguments.flag("detach")) {
                throw new IllegalArgumentException(
                        getName() + " needs the parameter write with detach, or its result would be lost.");
            }
            CloseableIterator<Object> rows = attached(plan::run).rows(graph);
            return in == null ? rows : CloseableIterator.of(IteratorUtils.map(rows, this::passOn));
        }

        private VertexSet gather(TraverserSet<Object> in) {
            for (Traverser.Admin<Object> traverser : in) {
                if (!(traverser.get() instanceof Vertex vertex)) {
                    throw new IllegalArgumentException(
                            getName() + " runs on vertices, but got " + traverser.get() + ".");
                }
                int ordinal = Internals.of(graph).ordinalOf(vertex);
                if (ordinal >= 0
                        && !arrivals.containsKey(ordinal)
                        && Internals.of(graph).current().vertex(ordinal) != null) {
                    arrivals.put(ordinal, traverser);
                }
            }
            int[] ordinals = arrivals.keys().toArray();
            Arrays.sort(ordinals);
            return new VertexSet(ordinals);
        }

        /** As after {@code dedup()}, a row goes on with the path and the sack of its vertex's first traverser. */
        private Object passOn(Object row) {
            Traverser.Admin<Object> arrival = arrivals.get(Internals.of(graph).ordinalOf(Outcome.subjectOf(row)));
            if (arrival == null) {
                return row;
            }
            Traverser.Admin<Object> traverser = context.split(arrival, row);
            traverser.setBulk(1);
            return traverser;
        }

        /** Now, so that no work is done for a write that will be refused. */
        private void checkWritable(String key, Selection selection) {
            StartService.refuseIfReadOnly(root, getName());
            if (key.isEmpty() || Graph.Hidden.isHidden(key)) {
                throw arguments.invalid("write", "a property key");
            }
            Ordinals ordinals = Internals.of(graph).engine().catalog().ordinals();
            Set<Label> arrived = new HashSet<>();
            arrivals.keys().forEach((IntProcedure) ordinal -> arrived.add(ordinals.labelOf(ordinal)));
            for (Label label : selection.labels(Internals.of(graph).engine().catalog(), ElementKind.VERTEX)) {
                if (Internals.of(graph).access().sees(label)
                        && (selection.members() == null || arrived.contains(label))) {
                    Internals.of(graph).access().checkWrite(ElementKind.VERTEX, label.name(), key);
                }
            }
        }

        private <R> R attached(Function<Analysis, R> work) {
            try (Transaction snapshot = Internals.of(graph).current().fork()) {
                return Internals.of(graph)
                        .engine()
                        .jobs()
                        .run(kind, getName(), job -> analyse(snapshot, job, () -> {}, work));
            }
        }

        private <R> R analyse(Transaction snapshot, Job job, Runnable onAdmitted, Function<Analysis, R> work) {
            try (Analysis analysis =
                    new Analysis(Internals.of(graph).viewOf(snapshot), job, Workers.CORES, onAdmitted)) {
                return work.apply(analysis);
            }
        }

        private Map<String, Object> write(Algorithms.Plan plan, String key) {
            return attached(analysis -> {
                WriteBack writeBack = new WriteBack(key, plan.run(analysis).perVertex());
                // A transaction that cannot move on would not see the batches, and its own writes would conflict with
                // them.
                if (!graph.tx().renew()) {
                    return report(key, writeBack.into(Internals.of(graph).current(), analysis), false);
                }
                try {
                    return report(key, writeBack.inBatches(analysis), true);
                } finally {
                    graph.tx().renew();
                }
            });
        }

        /** Returns once the run is sure to fit, so that a refusal reaches the caller. */
        private Map<String, Object> detach(Algorithms.Plan plan, String key) {
            if (Internals.of(graph).current().hasWrites()) {
                throw new IllegalStateException(getName()
                        + " cannot be detached from a transaction that has uncommitted writes. Commit first.");
            }
            Transaction snapshot = Internals.of(graph).current().fork();
            CompletableFuture<Boolean> admitted = new CompletableFuture<>();
            Job job;
            try {
                job = Internals.of(graph).engine().jobs().start(kind, getName() + " into " + key, running -> {
                    try (snapshot) {
                        return analyse(
                                snapshot,
                                running,
                                () -> admitted.complete(true),
                                analysis -> report(
                                        key,
                                        new WriteBack(key, plan.run(analysis).perVertex()).inBatches(analysis),
                                        true));
                    } finally {
                        admitted.complete(false);
                    }
                });
            } catch (RuntimeException e) {
                snapshot.close();
                throw e;
            }
            return JobServices.describe(
                    isAdmitted(job, admitted) ? job.status() : job.await(),
                    Internals.of(graph).access());
        }

        private boolean isAdmitted(Job job, Future<Boolean> admitted) {
            try {
                return admitted.get();
            } catch (InterruptedException e) {
                // The caller never learns the job's id, so the job must not go on.
                Internals.of(graph).engine().jobs().cancel(job.id());
                throw new TraversalInterruptedException();
            } catch (ExecutionException e) {
                throw new IllegalStateException(e);
            }
        }
    }

    private static Map<String, Object> report(String key, long vertices, boolean committed) {
        return new TreeMap<>(Map.of("key", key, "vertices", vertices, "committed", committed));
    }
}
