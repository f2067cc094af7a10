package io.cairngraph.structure;

import io.cairngraph.catalog.Catalog;
import io.cairngraph.catalog.Declaration;
import io.cairngraph.catalog.ElementKind;
import io.cairngraph.catalog.Ids;
import io.cairngraph.catalog.Label;
import io.cairngraph.codec.EdgeKey;
import io.cairngraph.engine.Engine;
import io.cairngraph.engine.record.VertexRecord;
import io.cairngraph.engine.tx.Access;
import io.cairngraph.engine.tx.EdgeScan;
import io.cairngraph.engine.tx.Transaction;
import io.cairngraph.engine.tx.Variables;
import io.cairngraph.engine.tx.VertexScan;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import org.apache.tinkerpop.gremlin.structure.Edge;
import org.apache.tinkerpop.gremlin.structure.Element;
import org.apache.tinkerpop.gremlin.structure.Graph;
import org.apache.tinkerpop.gremlin.structure.T;
import org.apache.tinkerpop.gremlin.structure.Vertex;
import org.apache.tinkerpop.gremlin.structure.VertexProperty.Cardinality;
import org.apache.tinkerpop.gremlin.structure.util.ElementHelper;
import org.jspecify.annotations.Nullable;

/** TinkerPop's structure API over one engine. Cairn's own code reaches the engine through {@link Internals}. */
public abstract class BaseGraph implements Graph {
    private final Engine engine;
    private final Cardinality defaultCardinality;
    private final boolean optimizes;
    private final Transactions transactions;
    private final Supplier<Transaction> source;
    private final CairnFeatures features;
    private final CairnVariables variables = new CairnVariables(this);
    final Internals internals = new Internals(this);

    /** A graph whose transactions are bound to threads. */
    protected BaseGraph(Engine engine, Cardinality defaultCardinality, boolean optimizes) {
        this(engine, defaultCardinality, optimizes, ThreadBoundTransactions::new);
    }

    /** A view of {@code parent} in one transaction, which any thread may use. */
    protected BaseGraph(BaseGraph parent, Transaction transaction) {
        this(
                parent.engine,
                parent.defaultCardinality,
                parent.optimizes,
                graph -> new SharedTransaction(graph, transaction));
    }

    private BaseGraph(
            Engine engine,
            Cardinality defaultCardinality,
            boolean optimizes,
            Function<BaseGraph, Transactions> transactions) {
        this.engine = engine;
        this.defaultCardinality = defaultCardinality;
        this.optimizes = optimizes;
        this.features = new CairnFeatures(defaultCardinality, this::dependsOnLabel);
        this.transactions = transactions.apply(this);
        this.source = this.transactions::current;
    }

    /** As {@link Internals#viewOf}. */
    protected abstract BaseGraph viewOf(Transaction transaction);

    final Engine engine() {
        return engine;
    }

    final Transaction current() {
        return transactions.current();
    }

    final Supplier<Transaction> currentOfThisThread() {
        return transactions.currentOfThisThread();
    }

    final <R> R within(Transaction transaction, Supplier<R> work) {
        return transactions.within(transaction, work);
    }

    final Access access() {
        return transactions.access();
    }

    final boolean optimizes() {
        return optimizes;
    }

    private boolean dependsOnLabel(String key) {
        Catalog catalog = engine.catalog();
        if (!catalog.rules().isEmpty()) {
            int keyId = catalog.keyId(key);
            for (Label label : catalog.rules().labels()) {
                Declaration.KeyRule rule = label.rules().of(keyId);
                if (rule != null && label.kind() == ElementKind.VERTEX && rule.cardinality() != defaultCardinality) {
                    return true;
                }
            }
        }
        return false;
    }

    Supplier<Transaction> source() {
        return source;
    }

    Cardinality defaultCardinality() {
        return defaultCardinality;
    }

    @Override
    public final Transactions tx() {
        return transactions;
    }

    @Override
    public final Features features() {
        return features;
    }

    @Override
    public final Variables variables() {
        return variables;
    }

    @Override
    public final Vertex addVertex(@Nullable Object... keyValues) {
        ElementHelper.legalPropertyKeyValueArray(keyValues);
        Object id = ElementHelper.getIdValue(keyValues).orElse(null);
        if (id != null && !Ids.canBeSupplied(id)) {
            throw Vertex.Exceptions.userSuppliedIdsOfThisTypeNotSupported();
        }
        String label = ElementHelper.getLabelValue(keyValues).orElse(Vertex.DEFAULT_LABEL);
        validateKeys(keyValues);
        Cardinality repeated = defaultCardinality == Cardinality.set ? Cardinality.set : Cardinality.list;
        VertexRecord record = current().edit(editor -> editor.addVertex(label, id, repeated, keyValues));
        return new CairnVertex(
                this,
                record.ordinal(),
                id != null ? id : (Object) engine.catalog().ids().ofVertex(record.ordinal()));
    }

    static void validateKeys(@Nullable Object... keyValues) {
        for (int i = 0; i < keyValues.length; i += 2) {
            if (keyValues[i] != T.id && keyValues[i] != T.label) {
                ElementHelper.validateProperty(
                        keyValues[i] instanceof T token ? token.getAccessor() : (String) keyValues[i],
                        keyValues[i + 1]);
            }
        }
    }

    @Override
    public final Iterator<Vertex> vertices(@Nullable Object... ids) {
        Transaction transaction = current();
        if (ids.length > 0) {
            transaction.expectVertices(ids);
            return lookUp(ids, id -> {
                int vertex = transaction.findVertex(id);
                return vertex < 0 ? null : vertex(transaction, vertex);
            });
        }
        VertexScan scan = new VertexScan(source, VertexScan.rangesOf(engine.catalog(), scanned(ElementKind.VERTEX)));
        return surviving(() -> {
            int vertex = scan.next();
            return vertex < 0 ? null : vertex(current(), vertex);
        });
    }

    @Override
    public final Iterator<Edge> edges(@Nullable Object... ids) {
        Transaction transaction = current();
        if (ids.length > 0) {
            return lookUp(ids, id -> {
                EdgeKey key = transaction.findEdge(id);
                byte[] row = key == null ? null : transaction.edgeRow(key);
                return key == null || row == null ? null : edge(transaction, key, row, Transaction.UNCOMMITTED);
            });
        }
        EdgeScan scan = new EdgeScan(source, scanned(ElementKind.EDGE));
        return surviving(() -> scan.next() ? edge(current(), scan.key(), scan.row, scan.readAt) : null);
    }

    /** What a source gives until it gives null. After a commit, some of what it had read ahead may be gone, with its id. */
    final <E extends Element> Iterator<E> surviving(Supplier<@Nullable E> source) {
        Transaction first = current();
        long mark = engine.catalog().ordinals().mark();
        return Pull.of(() -> {
            E element = source.get();
            while (element != null && first.isEnded() && !exists(element, mark)) {
                element = source.get();
            }
            return element;
        });
    }

    private boolean exists(Element element, long mark) {
        if (element instanceof CairnEdge edge) {
            return edge.rowIn(current()) != null;
        }
        int ordinal = ((CairnVertex) element).ordinal();
        return current().vertex(ordinal) != null && !engine.catalog().ordinals().isNewerThan(mark, ordinal);
    }

    private List<Label> scanned(ElementKind kind) {
        List<Label> labels = engine.catalog().labels(kind);
        Access access = access();
        labels.forEach(label -> access.beforeScan(label, List.of()));
        return labels;
    }

    private static <E extends Element> Iterator<E> lookUp(
            @Nullable Object[] ids, Function<@Nullable Object, @Nullable E> find) {
        List<E> found = new ArrayList<>(ids.length);
        for (Object id : ids) {
            E element = find.apply(id instanceof Element given ? given.id() : id);
            if (element != null) {
                found.add(element);
            }
        }
        return found.iterator();
    }

    final CairnVertex vertex(Transaction transaction, int ordinal) {
        return new CairnVertex(this, ordinal, transaction.idOf(ordinal));
    }

    final CairnEdge edge(Transaction transaction, EdgeKey key, byte[] row, long readAt) {
        return new CairnEdge(vertex(transaction, key.source()), vertex(transaction, key.target()), key, row, readAt);
    }

    final int ordinalOf(Vertex vertex) {
        return vertex instanceof CairnVertex own && own.graph().engine == engine
                ? own.ordinal()
                : current().findVertex(vertex.id());
    }
}
