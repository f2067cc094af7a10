package io.cairngraph.process.service;

import io.cairngraph.engine.tx.Access;
import io.cairngraph.structure.BaseGraph;
import io.cairngraph.structure.Internals;
import java.util.List;
import java.util.Map;
import java.util.ServiceLoader;
import java.util.Set;
import org.apache.tinkerpop.gremlin.process.traversal.Traversal;
import org.apache.tinkerpop.gremlin.process.traversal.Traverser;
import org.apache.tinkerpop.gremlin.process.traversal.traverser.TraverserRequirement;
import org.apache.tinkerpop.gremlin.process.traversal.traverser.util.TraverserSet;
import org.apache.tinkerpop.gremlin.structure.service.Service;
import org.apache.tinkerpop.gremlin.structure.service.ServiceRegistry;
import org.apache.tinkerpop.gremlin.structure.util.CloseableIterator;
import org.jspecify.annotations.Nullable;

/** A graph's services. Every call passes the caller's {@link Access} first, with the parameters that it really gets. */
@SuppressWarnings("rawtypes") // TinkerPop's service interfaces take raw maps.
public final class Services extends ServiceRegistry {
    private static final List<ServiceProvider> PROVIDERS =
            ServiceLoader.load(ServiceProvider.class, Services.class.getClassLoader()).stream()
                    .map(ServiceLoader.Provider::get)
                    .toList();

    public Services() {
        IndexServices.register(this);
        JobServices.register(this);
        LabelServices.register(this);
        SchemaServices.register(this);
        FeedServices.register(this);
        MaintenanceServices.register(this);
        PROVIDERS.forEach(provider -> provider.register(this));
    }

    @Override
    public synchronized ServiceFactory<?, ?> registerService(ServiceFactory factory) {
        return super.registerService(factory);
    }

    @Override
    @SuppressWarnings("unchecked")
    public synchronized Service<?, ?> get(@Nullable String name, boolean isStart, Map params) {
        return new Checked<>(name == null ? DirectoryService.NAME : name, super.get(name, isStart, params));
    }

    private record Checked<I, R>(String name, Service<I, R> service) implements Service<I, R>, Columns.Source {
        @Override
        public boolean givesColumns(Map<?, ?> parameters) {
            return service instanceof Columns.Source source && source.givesColumns(parameters);
        }

        @Override
        public Type getType() {
            return service.getType();
        }

        @Override
        public Set<TraverserRequirement> getRequirements() {
            return service.getRequirements();
        }

        @Override
        public int getMaxBarrierSize() {
            return service.getMaxBarrierSize();
        }

        @Override
        public CloseableIterator<R> execute(ServiceCallContext context, Map params) {
            return check(context, params).execute(context, params);
        }

        @Override
        public CloseableIterator<R> execute(ServiceCallContext context, Traverser.Admin<I> in, Map params) {
            return check(context, params).execute(context, in, params);
        }

        @Override
        public CloseableIterator<R> execute(ServiceCallContext context, TraverserSet<I> in, Map params) {
            return check(context, params).execute(context, in, params);
        }

        private Service<I, R> check(ServiceCallContext context, Map<?, ?> params) {
            Traversal.Admin<?, ?> traversal = context.getTraversal();
            Internals.of((BaseGraph) traversal.getGraph().orElseThrow())
                    .access()
                    .checkService(name, params);
            return service;
        }

        @Override
        public void close() {
            // The directory is the registry itself, and closing that would close every service.
            if (!(service instanceof ServiceRegistry)) {
                service.close();
            }
        }
    }
}
