package io.cairngraph.search;

import io.cairngraph.IndexType;
import io.cairngraph.StorageException;
import io.cairngraph.catalog.Catalog;
import io.cairngraph.catalog.ElementKind;
import io.cairngraph.catalog.IndexDefinition;
import io.cairngraph.catalog.Label;
import io.cairngraph.codec.EdgeKey;
import io.cairngraph.engine.record.Locator;
import io.cairngraph.engine.search.SearchRow;
import io.cairngraph.engine.tx.Transaction;
import io.cairngraph.search.index.Best;
import io.cairngraph.search.index.LuceneIndex;
import io.cairngraph.search.index.Scope;
import io.cairngraph.structure.BaseGraph;
import io.cairngraph.structure.CairnEdge;
import io.cairngraph.structure.Internals;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import org.apache.tinkerpop.gremlin.structure.Edge;
import org.apache.tinkerpop.gremlin.structure.Element;
import org.apache.tinkerpop.gremlin.structure.Graph;
import org.apache.tinkerpop.gremlin.structure.Vertex;
import org.jspecify.annotations.Nullable;

/**
 * A search of one index, set up by its chained methods. It sees what the calling thread's transaction does, own writes
 * included. One that is no longer changed may be run many times, and by many threads.
 *
 * <pre>{@code
 * Search.text("bio", "graph database").limit(5).in(graph)
 * Search.geo("place").near(-97.67, 30.19).radius(50_000).in(graph)
 * Search.vector("embedding", query).among(friendsPosts).in(graph)
 * }</pre>
 *
 * @param <S> the class itself
 */
public abstract sealed class Search<S extends Search<S>> permits TextSearch, GeoSearch, VectorSearch {
    static final int DEFAULT_LIMIT = 10;

    private final IndexType type;
    private final String indexName;
    private int limit;
    private @Nullable Collection<? extends Element> among;

    /** One run of a search. {@code among} is null for all elements. */
    record Run(
            Transaction transaction,
            IndexDefinition definition,
            LuceneIndex index,
            @Nullable Collection<Locator> among,
            Best best) {
        /** Lets a search that fills {@link #best} return nothing. */
        interface Reading {
            void read(Scope scope) throws IOException;
        }

        void read(Reading reading) {
            index.search(transaction, scope -> {
                reading.read(scope);
                return best;
            });
        }
    }

    Search(IndexType type, String indexName) {
        this.type = type;
        this.indexName = indexName;
    }

    /** For elements that have any of the words of a plain text, the best match first. */
    public static TextSearch text(String index, String query) {
        return new TextSearch(index, query);
    }

    /** It needs a place, a box or a polygon. */
    public static GeoSearch geo(String index) {
        return new GeoSearch(index);
    }

    /** For the nearest vectors, the nearest first. */
    public static VectorSearch vector(String index, float[] vector) {
        return new VectorSearch(index, vector);
    }

    public static VectorSearch vector(String index, List<? extends Number> vector) {
        return new VectorSearch(index, vector);
    }

    /** The default is 10, or all for a geo search that has a radius, a box or a polygon. */
    public S limit(long most) {
        if (most < 1) {
            throw new IllegalArgumentException("A search's limit must be at least 1, but is " + most + ".");
        }
        limit = (int) Math.min(Integer.MAX_VALUE - 1, most);
        return self();
    }

    /** Searches only these elements. Those of another label never match. */
    public S among(Collection<? extends Element> elements) {
        among = elements;
        return self();
    }

    /** Throws {@link IllegalArgumentException} if the graph has no such index, or the search does not fit it. */
    public List<Hit> in(Graph graph) {
        return in((BaseGraph) graph, null);
    }

    /** An element that is not wanted takes no place in the limit. Null wants all. */
    List<Hit> in(BaseGraph cairn, @Nullable Predicate<Element> wanted) {
        Transaction transaction = Internals.of(cairn).current();
        IndexDefinition definition = find(transaction);
        LuceneIndex index =
                (LuceneIndex) Internals.of(cairn).engine().searchIndexes().follower(definition);
        Label label = definition.label();
        Best best = new Best(
                limit > 0 ? limit : defaultLimit(),
                Internals.of(cairn).engine().memory().queryBytes(),
                wanted == null ? null : found -> wanted.test(element(cairn, transaction, label, found)));
        Collection<Locator> members = among == null ? null : locate(cairn, transaction, label, among);
        run(new Run(transaction, definition, index, members, best));
        List<Hit> hits = new ArrayList<>();
        for (Best.Scored found : best.sorted()) {
            hits.add(hit(index, element(cairn, transaction, label, found.element()), found.score()));
        }
        return hits;
    }

    abstract S self();

    int defaultLimit() {
        return DEFAULT_LIMIT;
    }

    abstract void run(Run run);

    /** Turns the figure that an element was ranked by into what users see. */
    abstract Hit hit(LuceneIndex index, Element element, double rank);

    /** An index that is hidden from the caller reads as one that does not exist. */
    private IndexDefinition find(Transaction transaction) {
        Catalog catalog = transaction.catalog();
        IndexDefinition index = catalog.indexes()
                .named(indexName)
                .filter(found -> transaction.access().sees(catalog, found))
                .orElseThrow(() -> new IllegalArgumentException("This graph has no index " + indexName + ". Its " + type
                        + " indexes are "
                        + catalog.indexes().all().stream()
                                .filter(other -> other.type() == type
                                        && transaction.access().sees(catalog, other))
                                .map(IndexDefinition::name)
                                .toList()
                        + "."));
        if (index.type() != type) {
            throw new IllegalArgumentException("The index " + indexName + " has the type " + index.type()
                    + ", and this search needs " + type + ".");
        }
        if (index.state() != IndexDefinition.State.READY) {
            throw new IllegalStateException("The index " + indexName + " is still being built. Wait for its job.");
        }
        return index;
    }

    private static Set<Locator> locate(
            BaseGraph graph, Transaction transaction, Label label, Collection<? extends Element> elements) {
        Set<Locator> found = new LinkedHashSet<>();
        for (Element element : elements) {
            if (element instanceof Vertex vertex && label.kind() == ElementKind.VERTEX) {
                int ordinal = Internals.of(graph).ordinalOf(vertex);
                if (ordinal >= 0 && transaction.labelOf(ordinal).equals(label)) {
                    found.add(Locator.of(ordinal));
                }
            } else if (element instanceof Edge && label.kind() == ElementKind.EDGE) {
                EdgeKey edge = element instanceof CairnEdge own
                                && Internals.of(own.graph())
                                        .engine()
                                        .equals(Internals.of(graph).engine())
                        ? own.key()
                        : transaction.findEdge(element.id());
                if (edge != null && edge.type() == label.id()) {
                    found.add(Locator.of(edge));
                }
            } else {
                throw new IllegalArgumentException("The index is on the " + label.kind() + " label " + label
                        + ", so it cannot search among " + element + ".");
            }
        }
        found.removeIf(element -> !SearchRow.isShown(transaction, label, element));
        return found;
    }

    private static Element element(BaseGraph graph, Transaction transaction, Label label, Locator locator) {
        if (label.kind() == ElementKind.VERTEX) {
            return Internals.of(graph).vertex(transaction, locator.vertex());
        }
        EdgeKey edge = locator.edge(label);
        byte[] row = transaction.edgeRow(edge);
        if (row == null) {
            throw new StorageException("A search index on " + label + " names an edge that is gone. Run verify.");
        }
        return Internals.of(graph).edge(transaction, edge, row, Transaction.UNCOMMITTED);
    }
}
