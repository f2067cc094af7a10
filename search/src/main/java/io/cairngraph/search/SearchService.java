package io.cairngraph.search;

import io.cairngraph.process.algorithm.StrategyFilters;
import io.cairngraph.process.service.Arguments;
import io.cairngraph.structure.BaseGraph;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import org.apache.tinkerpop.gremlin.process.traversal.Traversal;
import org.apache.tinkerpop.gremlin.process.traversal.Traverser;
import org.apache.tinkerpop.gremlin.process.traversal.traverser.util.TraverserSet;
import org.apache.tinkerpop.gremlin.process.traversal.util.TraversalHelper;
import org.apache.tinkerpop.gremlin.structure.Element;
import org.apache.tinkerpop.gremlin.structure.service.Service;
import org.apache.tinkerpop.gremlin.structure.util.CloseableIterator;
import org.apache.tinkerpop.gremlin.util.iterator.IteratorUtils;

/** One kind of search behind {@code call()}: at the start it searches the index, and later the elements that flow in. */
@SuppressWarnings("rawtypes") // TinkerPop's service interfaces take raw maps.
final class SearchService implements Service.ServiceFactory<Object, Object> {
    private final String name;
    private final Map<String, String> parameters;
    private final Function<Arguments, Search<?>> reader;

    SearchService(String name, Map<String, String> own, Function<Arguments, Search<?>> reader) {
        this.name = name;
        this.parameters = new HashMap<>(own);
        this.reader = reader;
        parameters.put(
                "each", "mid-traversal: whether to search the whole index for each start, instead of among them");
        parameters.put("index", "the index's name");
        parameters.put("limit", "how many results at most; 10 by default, or all within a radius, box or polygon");
    }

    @Override
    public String getName() {
        return name;
    }

    @Override
    public Set<Service.Type> getSupportedTypes() {
        return Set.of(Service.Type.Start, Service.Type.Barrier, Service.Type.Streaming);
    }

    @Override
    public Map<String, String> describeParams() {
        return new TreeMap<>(parameters);
    }

    @Override
    public Service<Object, Object> createService(boolean isStart, Map params) {
        boolean each = Boolean.TRUE.equals(params.get("each"));
        return new Service<>() {
            @Override
            public Type getType() {
                return isStart ? Type.Start : each ? Type.Streaming : Type.Barrier;
            }

            @Override
            public CloseableIterator<Object> execute(ServiceCallContext context, Map given) {
                return CloseableIterator.of(
                        IteratorUtils.map(run(context, read(given)).iterator(), SearchService::fields));
            }

            @Override
            public CloseableIterator<Object> execute(
                    ServiceCallContext context, Traverser.Admin<Object> in, Map given) {
                return execute(context, given);
            }

            @Override
            public CloseableIterator<Object> execute(ServiceCallContext context, TraverserSet<Object> in, Map given) {
                if (new Arguments(name, given, parameters.keySet()).flag("each")) {
                    throw new IllegalArgumentException(
                            name + " takes each only in the map of its parameters, not by with().");
                }
                return among(context, in, read(given));
            }
        };
    }

    private Search<?> read(Map<?, ?> given) {
        Arguments arguments = new Arguments(name, given, parameters.keySet());
        Search<?> search = reader.apply(arguments);
        return arguments.has("limit") ? search.limit(arguments.whole("limit")) : search;
    }

    private List<Hit> run(Service.ServiceCallContext context, Search<?> search) {
        Traversal.Admin<?, ?> traversal = context.getTraversal();
        if (TraversalHelper.onGraphComputer(traversal)) {
            throw new IllegalStateException(name + " reads an index. Call it without withComputer().");
        }
        Traversal.Admin<?, ?> root = TraversalHelper.getRootTraversal(traversal);
        BaseGraph graph = (BaseGraph) root.getGraph().orElseThrow();
        StrategyFilters filters = StrategyFilters.of(root.getStrategies());
        return search.in(graph, filters.isEmpty() ? null : filters.bind(graph));
    }

    /** As after {@code dedup()}, a result goes on with the path and the sack of its element's first traverser. */
    private CloseableIterator<Object> among(
            Service.ServiceCallContext context, TraverserSet<Object> in, Search<?> search) {
        Map<Element, Traverser.Admin<Object>> arrivals = new LinkedHashMap<>();
        for (Traverser.Admin<Object> traverser : in) {
            if (!(traverser.get() instanceof Element element)) {
                throw new IllegalArgumentException(
                        name + " searches among vertices or edges, but got " + traverser.get() + ".");
            }
            arrivals.putIfAbsent(element, traverser);
        }
        return CloseableIterator.of(IteratorUtils.map(
                run(context, search.among(arrivals.keySet())).iterator(), hit -> {
                    Traverser.Admin<Object> arrival = arrivals.get(hit.element());
                    if (arrival == null) {
                        return fields(hit);
                    }
                    Traverser.Admin<Object> traverser = context.split(arrival, fields(hit));
                    traverser.setBulk(1);
                    return traverser;
                }));
    }

    private static Object fields(Hit hit) {
        Map<String, Object> fields = new LinkedHashMap<>(4);
        fields.put("element", hit.element());
        if (!Double.isNaN(hit.score())) {
            fields.put("score", hit.score());
        }
        if (!Double.isNaN(hit.distance())) {
            fields.put("distance", hit.distance());
        }
        return fields;
    }
}
