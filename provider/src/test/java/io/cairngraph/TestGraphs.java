package io.cairngraph;

import static org.assertj.core.api.Assertions.assertThat;

import io.cairngraph.catalog.SpaceHeader;
import io.cairngraph.engine.Engine;
import io.cairngraph.engine.cache.Memory;
import io.cairngraph.store.Folders;
import io.cairngraph.store.Store;
import io.cairngraph.store.rocks.RocksStore;
import io.cairngraph.structure.Internals;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.Date;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.apache.commons.configuration2.BaseConfiguration;
import org.apache.commons.configuration2.Configuration;
import org.apache.tinkerpop.gremlin.structure.Direction;
import org.apache.tinkerpop.gremlin.structure.Graph;
import org.apache.tinkerpop.gremlin.structure.util.ElementHelper;
import org.apache.tinkerpop.gremlin.util.iterator.IteratorUtils;

/** Opens graphs for tests: small, and unsynced unless a setting says otherwise. */
public final class TestGraphs {
    private TestGraphs() {}

    /** Takes settings as names and values by turns. */
    public static Configuration configuration(Path folder, Object... settings) {
        Configuration configuration = new BaseConfiguration();
        configuration.setProperty(Graph.GRAPH, CairnGraph.class.getName());
        configuration.setProperty(Settings.DIRECTORY, folder.toString());
        configuration.setProperty(Settings.MEMORY, "64m");
        configuration.setProperty(Settings.SYNC, false);
        TestHome.CURRENT.configure(configuration, folder);
        for (int i = 0; i < settings.length; i += 2) {
            configuration.setProperty((String) settings[i], settings[i + 1]);
        }
        return configuration;
    }

    public static CairnGraph open(Path folder, Object... settings) {
        return CairnGraph.open(configuration(folder, settings));
    }

    /** Opens a graph that exists, with something between it and its store. */
    public static CairnGraph openThrough(Path folder, UnaryOperator<Store> wrapper) {
        Memory memory = new Memory(64 << 20);
        Store store = wrapper.apply(RocksStore.open(
                folder.resolve("spaces/default"), memory.nativeMemory(), false, RocksStore.Opening.EXISTING));
        Engine engine = new Engine(store, SpaceHeader.read(store, folder), memory);
        Configuration configuration = configuration(folder);
        return new CairnGraph(engine, configuration, Settings.of(configuration), () -> {
            try (memory) {
                engine.close();
            }
        });
    }

    /** A second instance of a graph on a cluster, as another server would have it; of an embedded one, the graph itself. */
    public static CairnGraph peerOf(CairnGraph graph) {
        return Internals.of(graph).engine().store().isShared() ? CairnGraph.open(graph.configuration()) : graph;
    }

    /** What every test should end with. */
    public static void assertSound(CairnGraph graph) {
        assertThat(graph.verify().violations()).isEmpty();
    }

    /** Everything that is committed, as sorted lines that show each value's class. */
    public static List<String> contents(CairnGraph graph) {
        List<String> lines = new ArrayList<>();
        try (CairnGraph view = graph.tx().createThreadedTx()) {
            view.vertices().forEachRemaining(vertex -> {
                List<String> properties = new ArrayList<>();
                vertex.properties()
                        .forEachRemaining(property -> properties.add(property.key() + "=" + show(property.value())
                                + show(ElementHelper.propertyValueMap(property))));
                properties.sort(Comparator.comparing(text -> text.substring(0, text.indexOf('='))));
                lines.add("vertex " + show(vertex.id()) + " " + vertex.label() + " " + properties + " out "
                        + IteratorUtils.count(vertex.edges(Direction.OUT)) + " in "
                        + IteratorUtils.count(vertex.edges(Direction.IN)));
            });
            view.edges()
                    .forEachRemaining(edge -> lines.add("edge " + show(edge.id()) + " " + edge.label() + " "
                            + edge.outVertex().id() + " to " + edge.inVertex().id() + " "
                            + show(ElementHelper.propertyValueMap(edge))));
        }
        graph.variables().asMap().forEach((name, value) -> lines.add("variable " + name + "=" + show(value)));
        Collections.sort(lines);
        return lines;
    }

    @SuppressWarnings({"JavaUtilDate", "ByteBufferBackingArray"}) // Both are stored types; buffers come back wrapped.
    static String show(Object value) {
        if (value instanceof Collection<?> items) {
            return items.stream()
                    .map(TestGraphs::show)
                    .collect(Collectors.joining(", ", value.getClass().getSimpleName() + "[", "]"));
        }
        if (value instanceof Map<?, ?> map) {
            return map.entrySet().stream()
                    .map(entry -> entry.getKey() + "=" + show(entry.getValue()))
                    .sorted()
                    .collect(Collectors.joining(", ", "{", "}"));
        }
        if (value instanceof Date date) {
            return date.getClass().getSimpleName() + date.toInstant();
        }
        Object shown = value instanceof ByteBuffer buffer ? buffer.array() : value;
        return value == null ? "null" : value.getClass().getSimpleName() + Arrays.deepToString(new Object[] {shown});
    }

    /** Does nothing if the folder is missing. */
    public static void delete(Path folder) {
        try {
            TestHome.CURRENT.delete(folder);
            Folders.delete(folder);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
