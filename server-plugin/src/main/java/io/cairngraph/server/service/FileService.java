package io.cairngraph.server.service;

import io.cairngraph.process.service.Arguments;
import io.cairngraph.server.access.ServerFiles;
import io.cairngraph.server.access.User;
import io.cairngraph.server.execution.RunningQuery;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.HashMap;
import java.util.Iterator;
import java.util.Map;
import java.util.Set;
import org.apache.tinkerpop.gremlin.structure.service.Service;
import org.apache.tinkerpop.gremlin.structure.service.ServiceRegistry;
import org.apache.tinkerpop.gremlin.structure.util.CloseableIterator;
import org.apache.tinkerpop.gremlin.util.iterator.IteratorUtils;
import org.apache.tinkerpop.shaded.jackson.databind.ObjectMapper;

/** Stands before a service that takes {@code path} or {@code files}, and reads those names inside the server's folder. */
@SuppressWarnings("rawtypes") // TinkerPop's service interfaces take raw maps.
public record FileService(String name, Map<?, ?> parameters, Service<?, ?> service, ServerFiles files)
        implements Service.ServiceFactory<Object, Object>, Service<Object, Object> {
    private static final String PATH = "path";
    private static final String FILES = "files";

    /** Covers every such service of a graph, whichever module brought it. */
    @SuppressWarnings("unchecked")
    public static void confineAll(ServiceRegistry registry, ServerFiles files) {
        Iterator<String> directory = registry.execute(null, Map.of(DirectoryService.Params.VERBOSE, true));
        ObjectMapper json = new ObjectMapper();
        for (String line : IteratorUtils.list(directory)) {
            try {
                Map<?, ?> description = json.readValue(line, Map.class);
                if (description.get("name") instanceof String name
                        && description.get("params") instanceof Map<?, ?> parameters
                        && (parameters.containsKey(PATH) || parameters.containsKey(FILES))) {
                    registry.registerService(
                            new FileService(name, parameters, registry.get(name, true, Map.of()), files));
                }
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
    }

    @Override
    @SuppressWarnings("unchecked")
    public CloseableIterator<Object> execute(ServiceCallContext context, Map given) {
        User user = RunningQuery.current().caller().user();
        Map<Object, Object> confined = new HashMap<>(given);
        Arguments arguments = new Arguments(name, given, (Set<String>) parameters.keySet());
        arguments.optional(PATH, String.class).ifPresent(path -> confined.put(PATH, resolve(user, path)));
        if (given.get(FILES) != null) {
            confined.put(
                    FILES,
                    arguments.texts(FILES).stream()
                            .map(file -> resolve(user, file))
                            .toList());
        }
        return (CloseableIterator<Object>) service.execute(context, confined);
    }

    private String resolve(User user, String file) {
        return files.resolve(user, file).toString();
    }

    @Override
    public String getName() {
        return name;
    }

    @Override
    public Map<?, ?> describeParams() {
        return parameters;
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
    public Service<Object, Object> createService(boolean isStart, Map given) {
        return this;
    }

    @Override
    public void close() {}
}
