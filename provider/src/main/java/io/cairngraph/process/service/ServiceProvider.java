package io.cairngraph.process.service;

import org.apache.tinkerpop.gremlin.structure.service.ServiceRegistry;

/** Lets a module add services to every graph, through {@link java.util.ServiceLoader}. */
public interface ServiceProvider {
    void register(ServiceRegistry registry);
}
