package io.cairngraph.process.service;

import io.cairngraph.structure.BaseGraph;
import io.cairngraph.structure.Internals;
import java.util.Iterator;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.apache.tinkerpop.gremlin.process.traversal.Traversal;
import org.apache.tinkerpop.gremlin.process.traversal.strategy.verification.ReadOnlyStrategy;
import org.apache.tinkerpop.gremlin.process.traversal.strategy.verification.VerificationException;
import org.apache.tinkerpop.gremlin.process.traversal.util.TraversalHelper;
import org.apache.tinkerpop.gremlin.structure.service.Service;
import org.apache.tinkerpop.gremlin.structure.util.CloseableIterator;
import org.apache.tinkerpop.gremlin.util.iterator.IteratorUtils;

/**
 * A service that starts a traversal and gives a few results.
 *
 * @param parameters what each means, by name
 * @param writes whether {@code ReadOnlyStrategy} forbids it
 */
@SuppressWarnings("rawtypes") // TinkerPop's service interfaces take raw maps.
public record StartService(String name, Map<String, String> parameters, boolean writes, Action action)
        implements Service.ServiceFactory<Object, Object>, Service<Object, Object> {
    /** What a call does. Its results are of standard types, so that every driver can read them. */
    public interface Action {
        Iterator<?> run(BaseGraph graph, Arguments arguments);
    }

    /** A service that changes more than elements. It acts on everything, so a caller must be able to see everything. */
    static StartService administering(String name, Map<String, String> parameters, Action action) {
        return new StartService(name, parameters, true, (graph, arguments) -> {
            if (Internals.of(graph).access().hidesAnything()) {
                throw new IllegalStateException(name + " is not for a role that is narrowed to some labels or keys.");
            }
            return action.run(graph, arguments);
        });
    }

    @Override
    public String getName() {
        return name;
    }

    @Override
    public Set<Type> getSupportedTypes() {
        return Set.of(Type.Start);
    }

    @Override
    public Type getType() {
        return Type.Start;
    }

    @Override
    public Map<String, String> describeParams() {
        return new TreeMap<>(parameters);
    }

    @Override
    public Service<Object, Object> createService(boolean isStart, Map params) {
        if (!isStart) {
            throw new UnsupportedOperationException(name + " can only start a traversal, as in g.call('" + name + "')");
        }
        return this;
    }

    @Override
    public CloseableIterator<Object> execute(ServiceCallContext context, Map params) {
        Traversal.Admin<?, ?> root = TraversalHelper.getRootTraversal((Traversal.Admin<?, ?>) context.getTraversal());
        if (writes) {
            refuseIfReadOnly(root, name);
        }
        Arguments arguments = new Arguments(name, params, parameters.keySet());
        BaseGraph graph = (BaseGraph) root.getGraph().orElseThrow();
        Internals.of(graph).engine().refresh();
        return CloseableIterator.of(IteratorUtils.map(action.run(graph, arguments), result -> (Object) result));
    }

    /** {@code ReadOnlyStrategy} itself looks only for mutating steps, and a call is none. */
    public static void refuseIfReadOnly(Traversal.Admin<?, ?> traversal, String service) {
        if (traversal.getStrategies().getStrategy(ReadOnlyStrategy.class).isPresent()) {
            throw new VerificationException(service + " changes the graph, and the traversal is read-only", traversal);
        }
    }

    @Override
    public void close() {}
}
