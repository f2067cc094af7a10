package io.cairngraph.process.computer;

import io.cairngraph.engine.tx.Variables;
import io.cairngraph.process.algorithm.VertexSet;
import io.cairngraph.structure.BaseGraph;
import io.cairngraph.structure.CairnEdge;
import io.cairngraph.structure.Internals;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.IntStream;
import org.apache.commons.configuration2.BaseConfiguration;
import org.apache.commons.configuration2.Configuration;
import org.apache.tinkerpop.gremlin.process.computer.GraphComputer;
import org.apache.tinkerpop.gremlin.process.computer.VertexComputeKey;
import org.apache.tinkerpop.gremlin.process.computer.util.VertexProgramHelper;
import org.apache.tinkerpop.gremlin.structure.Direction;
import org.apache.tinkerpop.gremlin.structure.Edge;
import org.apache.tinkerpop.gremlin.structure.Graph;
import org.apache.tinkerpop.gremlin.structure.Transaction;
import org.apache.tinkerpop.gremlin.structure.Vertex;
import org.apache.tinkerpop.gremlin.structure.util.StringFactory;
import org.apache.tinkerpop.gremlin.structure.util.wrapped.WrappedVertex;
import org.apache.tinkerpop.gremlin.util.iterator.IteratorUtils;
import org.jspecify.annotations.Nullable;

/**
 * A snapshot with computed properties laid over it: what a program runs on, and the new graph that a job gives. Nothing
 * is copied. Only the keys of a running program can be written.
 */
final class ComputedGraph implements Graph {
    private final BaseGraph origin;
    private final BaseGraph view;
    private final Extract extract;
    private final Set<String> writable;
    private volatile Map<String, Column> columns;

    /** @param view the origin in the snapshot's transaction */
    ComputedGraph(BaseGraph origin, BaseGraph view, Extract extract, Map<String, Column> columns) {
        this(origin, view, extract, columns, Set.of());
    }

    private ComputedGraph(
            BaseGraph origin, BaseGraph view, Extract extract, Map<String, Column> columns, Set<String> writable) {
        this.origin = origin;
        this.view = view;
        this.extract = extract;
        this.columns = columns;
        this.writable = writable;
    }

    /** The same graph, read through another fork of its snapshot. */
    ComputedGraph on(BaseGraph otherView) {
        return new ComputedGraph(origin, otherView, extract, columns);
    }

    ComputedGraph forJob(Extract narrowed, Set<VertexComputeKey> keys) {
        Map<String, Column> own = new LinkedHashMap<>(columns);
        Set<String> names = VertexProgramHelper.vertexComputeKeysAsSet(keys);
        for (String name : names) {
            own.compute(
                    name,
                    (same, earlier) ->
                            earlier == null ? new Column(extract.all().size()) : new Column(earlier));
        }
        return new ComputedGraph(origin, view, narrowed, own, names);
    }

    ComputedGraph afterJob(Set<VertexComputeKey> keys) {
        Map<String, Column> lasting = new LinkedHashMap<>(columns);
        keys.stream().filter(VertexComputeKey::isTransient).forEach(key -> lasting.remove(key.getKey()));
        return new ComputedGraph(origin, view, extract, lasting);
    }

    ComputedGraph asResult(boolean withEdges) {
        boolean shown = withEdges && extract.reach() != Extract.Reach.NONE;
        return new ComputedGraph(
                origin, view, extract.with(shown ? Extract.Reach.BETWEEN_MEMBERS : Extract.Reach.NONE), columns);
    }

    /** Takes over what a job on this graph computed. */
    synchronized void adopt(ComputedGraph later, List<String> keys) {
        Map<String, Column> merged = new LinkedHashMap<>(columns);
        keys.forEach(key -> merged.put(key, later.column(key)));
        columns = merged;
    }

    BaseGraph origin() {
        return origin;
    }

    BaseGraph view() {
        return view;
    }

    Extract extract() {
        return extract;
    }

    Map<String, Column> columns() {
        return columns;
    }

    Column column(String key) {
        return Objects.requireNonNull(columns.get(key), key);
    }

    Column writableColumn(String key) {
        if (!writable.contains(key)) {
            throw writable.isEmpty() ? readOnly() : GraphComputer.Exceptions.providedKeyIsNotAnElementComputeKey(key);
        }
        return column(key);
    }

    static UnsupportedOperationException readOnly() {
        return new UnsupportedOperationException(
                "A computer's graph cannot be changed, but for the keys of a running program");
    }

    ViewVertex vertex(int ordinal) {
        return new ViewVertex(this, Internals.of(view).vertex(Internals.of(view).current(), ordinal));
    }

    /** The number of a vertex of any kind, or -1. */
    int indexOf(Vertex vertex) {
        Object inner = vertex instanceof WrappedVertex<?> wrapped ? wrapped.getBaseVertex() : vertex;
        return inner instanceof ViewVertex own
                ? own.index()
                : extract.all().indexOf(Internals.of(view).current().findVertexExactly(vertex.id()));
    }

    @Override
    public Iterator<Vertex> vertices(@Nullable Object... ids) {
        VertexSet members = extract.members();
        IntStream ordinals = ids.length == 0
                ? IntStream.range(0, members.size()).map(members::ordinal)
                : IteratorUtils.stream(view.vertices(ids))
                        .mapToInt(Internals.of(view)::ordinalOf)
                        .filter(ordinal -> members.indexOf(ordinal) >= 0);
        return ordinals.<Vertex>mapToObj(this::vertex).iterator();
    }

    @Override
    public Iterator<Edge> edges(@Nullable Object... ids) {
        if (ids.length == 0) {
            return IteratorUtils.flatMap(vertices(), vertex -> vertex.edges(Direction.OUT));
        }
        return IteratorUtils.stream(view.edges(ids))
                .map(CairnEdge.class::cast)
                .filter(edge -> extract.leadsTo(edge.key().source())
                        && extract.leadsTo(edge.key().target())
                        && extract.keepsEdge(
                                extract.all().indexOf(edge.key().source()),
                                edge.key().rank()))
                .<Edge>map(edge -> new ViewEdge(this, edge))
                .iterator();
    }

    @Override
    public Vertex addVertex(Object... keyValues) {
        throw Exceptions.vertexAdditionsNotSupported();
    }

    @Override
    public <C extends GraphComputer> C compute(Class<C> computerClass) {
        return new CairnGraphComputer(this).as(computerClass);
    }

    @Override
    public GraphComputer compute() {
        return new CairnGraphComputer(this);
    }

    @Override
    public Transaction tx() {
        throw Exceptions.transactionsNotSupported();
    }

    @Override
    public Variables variables() {
        throw Exceptions.variablesNotSupported();
    }

    @Override
    public Configuration configuration() {
        return new BaseConfiguration();
    }

    @Override
    public Features features() {
        return new ComputedFeatures();
    }

    /** Lets go of the snapshot. */
    @Override
    public void close() {
        view.tx().close();
    }

    @Override
    public String toString() {
        return StringFactory.graphString(this, "vertices:" + extract.members().size() + " keys:" + columns.keySet());
    }
}
