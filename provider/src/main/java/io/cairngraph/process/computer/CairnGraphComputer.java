package io.cairngraph.process.computer;

import io.cairngraph.concurrent.Workers;
import io.cairngraph.process.strategy.StockStrategies;
import io.cairngraph.structure.BaseGraph;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Future;
import org.apache.tinkerpop.gremlin.process.computer.ComputerResult;
import org.apache.tinkerpop.gremlin.process.computer.GraphComputer;
import org.apache.tinkerpop.gremlin.process.computer.GraphFilter;
import org.apache.tinkerpop.gremlin.process.computer.MapReduce;
import org.apache.tinkerpop.gremlin.process.computer.VertexProgram;
import org.apache.tinkerpop.gremlin.process.computer.util.GraphComputerHelper;
import org.apache.tinkerpop.gremlin.process.traversal.Traversal;
import org.apache.tinkerpop.gremlin.process.traversal.TraversalStrategies;
import org.apache.tinkerpop.gremlin.structure.Edge;
import org.apache.tinkerpop.gremlin.structure.Graph;
import org.apache.tinkerpop.gremlin.structure.Property;
import org.apache.tinkerpop.gremlin.structure.Vertex;
import org.apache.tinkerpop.gremlin.structure.util.StringFactory;
import org.jspecify.annotations.Nullable;

/** Runs any vertex program and any map-reduce job on the snapshot of the transaction that submits it. */
@SuppressWarnings({"rawtypes", "unchecked"}) // As TinkerPop declares programs, map-reduce jobs and strategies.
public final class CairnGraphComputer implements GraphComputer {
    static {
        TraversalStrategies.GlobalCache.registerStrategies(
                CairnGraphComputer.class,
                StockStrategies.sorted(StockStrategies.forComputer()).addStrategies(new ComputerStepStrategy()));
    }

    private final Graph source;
    private final GraphFilter filter = new GraphFilter();
    private final Set<MapReduce<?, ?, ?, ?, ?>> mapReducers = new LinkedHashSet<>();
    private @Nullable VertexProgram<?> program;
    private @Nullable ResultGraph resultGraph;
    private @Nullable Persist persist;
    private int workers = Workers.CORES;
    private boolean inTraversal;
    private boolean submitted;

    public CairnGraphComputer(BaseGraph graph) {
        this.source = graph;
    }

    CairnGraphComputer(ComputedGraph graph) {
        this.source = graph;
    }

    /** For {@link Graph#compute(Class)}. */
    public <C extends GraphComputer> C as(Class<C> wanted) {
        if (!wanted.isInstance(this)) {
            throw Graph.Exceptions.graphDoesNotSupportProvidedGraphComputer(wanted);
        }
        return wanted.cast(this);
    }

    @Override
    public GraphComputer result(ResultGraph wanted) {
        resultGraph = wanted;
        return this;
    }

    @Override
    public GraphComputer persist(Persist wanted) {
        persist = wanted;
        return this;
    }

    @Override
    public GraphComputer program(VertexProgram vertexProgram) {
        program = vertexProgram;
        return this;
    }

    @Override
    public GraphComputer mapReduce(MapReduce mapReduce) {
        mapReducers.add(mapReduce);
        return this;
    }

    @Override
    public GraphComputer workers(int count) {
        if (count < 1) {
            throw new IllegalArgumentException("A computer needs one worker at least, not " + count);
        }
        workers = count;
        return this;
    }

    @Override
    public GraphComputer vertices(Traversal<Vertex, Vertex> vertexFilter) {
        filter.setVertexFilter(vertexFilter);
        return this;
    }

    @Override
    public GraphComputer edges(Traversal<Vertex, Edge> edgeFilter) {
        filter.setEdgeFilter(edgeFilter);
        return this;
    }

    @Override
    public GraphComputer vertexProperties(Traversal<Vertex, ? extends Property<?>> propertyFilter) {
        filter.setVertexPropertyFilter(propertyFilter);
        return this;
    }

    @Override
    public GraphComputer configure(String key, Object value) {
        inTraversal |= ComputerStepStrategy.IN_TRAVERSAL.equals(key);
        return this;
    }

    @Override
    public Future<ComputerResult> submit() {
        if (submitted) {
            throw Exceptions.computerHasAlreadyBeenSubmittedAVertexProgram();
        }
        submitted = true;
        if (program == null && mapReducers.isEmpty()) {
            throw Exceptions.computerHasNoVertexProgramNorMapReducers();
        }
        if (workers > features().getMaxWorkers()) {
            throw Exceptions.computerRequiresMoreWorkersThanSupported(
                    workers, features().getMaxWorkers());
        }
        if (program != null) {
            validate(program);
            program.getMapReducers().forEach(this::mapReduce);
        }
        Optional<VertexProgram> given = Optional.ofNullable(program);
        Computation.Request request = new Computation.Request(
                program,
                List.copyOf(mapReducers),
                filter,
                GraphComputerHelper.getResultGraphState(given, Optional.ofNullable(resultGraph)),
                GraphComputerHelper.getPersistState(given, Optional.ofNullable(persist)),
                workers);
        return new Computation(source, request, inTraversal).start();
    }

    private void validate(VertexProgram<?> vertexProgram) {
        GraphComputerHelper.validateProgramOnComputer(this, vertexProgram);
    }

    @Override
    public Features features() {
        return new ComputerFeatures();
    }

    @Override
    public String toString() {
        return StringFactory.graphComputerString(this);
    }

    /** A program may change nothing but its own vertex properties. */
    private static final class ComputerFeatures implements Features {
        @Override
        public int getMaxWorkers() {
            return Workers.CORES;
        }

        @Override
        public boolean supportsVertexAddition() {
            return false;
        }

        @Override
        public boolean supportsVertexRemoval() {
            return false;
        }

        @Override
        public boolean supportsVertexPropertyRemoval() {
            return false;
        }

        @Override
        public boolean supportsEdgeAddition() {
            return false;
        }

        @Override
        public boolean supportsEdgeRemoval() {
            return false;
        }

        @Override
        public boolean supportsEdgePropertyAddition() {
            return false;
        }

        @Override
        public boolean supportsEdgePropertyRemoval() {
            return false;
        }
    }
}
