package io.cairngraph.loader;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.cairngraph.CairnGraph;
import io.cairngraph.loader.input.LoadException;
import io.cairngraph.maintenance.Maintenance;
import io.cairngraph.structure.Internals;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import org.apache.commons.configuration2.BaseConfiguration;
import org.apache.commons.configuration2.Configuration;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.GraphTraversalSource;
import org.apache.tinkerpop.gremlin.structure.Edge;
import org.apache.tinkerpop.gremlin.structure.Element;
import org.apache.tinkerpop.gremlin.structure.Graph;
import org.assertj.core.api.AbstractThrowableAssert;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** A fresh graph and a folder for input files. */
public abstract class LoadFixture {
    @TempDir
    protected Path folder;

    protected CairnGraph graph;
    protected GraphTraversalSource g;
    protected Loader loader;

    private final List<CairnGraph> opened = new ArrayList<>();

    @BeforeEach
    void openGraph() {
        use(open(1));
    }

    @AfterEach
    void graphsAreSound() {
        for (CairnGraph each : opened) {
            try (each) {
                assertThat(new Maintenance(Internals.of(each).engine(), each.configuration())
                                .verify()
                                .violations())
                        .isEmpty();
            }
        }
    }

    protected void use(CairnGraph other) {
        graph = other;
        g = graph.traversal();
        loader = Loader.into(graph);
    }

    protected CairnGraph open(int partitions) {
        return open(partitions, true);
    }

    protected CairnGraph open(int partitions, boolean optimize) {
        Configuration configuration = new BaseConfiguration();
        configuration.setProperty(
                "cairn.directory", folder.resolve("graph-" + opened.size()).toString());
        configuration.setProperty("cairn.partitions", partitions);
        configuration.setProperty("cairn.sync", false);
        configuration.setProperty("cairn.optimize", optimize);
        CairnGraph another = CairnGraph.open(configuration);
        opened.add(another);
        return another;
    }

    protected Path file(String name, String text) {
        return file(name, text.getBytes(StandardCharsets.UTF_8));
    }

    protected Path file(String name, byte[] bytes) {
        try {
            Path path = folder.resolve(name);
            Files.createDirectories(path.getParent());
            return Files.write(path, bytes);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Other people's files, which are not part of the repository. */
    protected static Path sharedData(String name) {
        Path path = Path.of("../../shared/data", name);
        assumeTrue(Files.exists(path), "../shared/data is not beside the checkout");
        return path;
    }

    /** The load must fail and leave the graph as it was. */
    protected AbstractThrowableAssert<?, ?> assertRefused(Loader refusing, Path... files) {
        List<String> before = contentOf(graph);
        AbstractThrowableAssert<?, ?> failure =
                assertThatThrownBy(() -> refusing.load(files)).isInstanceOf(LoadException.class);
        graph.tx().rollback();
        assertThat(contentOf(graph)).isEqualTo(before);
        return failure;
    }

    /** A loader during whose run, after it has read all its input, another thread commits. */
    protected Loader whileAnotherThread(Runnable write) {
        AtomicBoolean done = new AtomicBoolean();
        return loader.reportingTo((fraction, activity) -> {
            if (activity.startsWith("writing") && !done.getAndSet(true)) {
                CompletableFuture.runAsync(() -> {
                            write.run();
                            g.tx().commit();
                        })
                        .join();
            }
        });
    }

    /** The single values of a vertex by key. */
    protected Map<Object, Object> valuesOf(Object id) {
        Map<Object, Object> values = new TreeMap<>();
        g.V(id).next().properties().forEachRemaining(property -> values.put(property.key(), property.value()));
        return values;
    }

    /** Every element with its id, ends and values, each with its class, in an order that no graph decides. */
    protected static List<String> contentOf(Graph graph) {
        List<String> lines = new ArrayList<>();
        graph.vertices().forEachRemaining(vertex -> lines.add(describe(vertex)));
        graph.edges().forEachRemaining(edge -> lines.add(describe(edge)));
        lines.sort(null);
        return lines;
    }

    private static String describe(Element element) {
        String ends = element instanceof Edge edge
                ? typed(edge.outVertex().id()) + "->" + typed(edge.inVertex().id())
                : "";
        return typed(element.id()) + " " + element.label() + " " + ends + properties(element);
    }

    private static String properties(Element element) {
        Map<String, List<String>> byKey = new TreeMap<>();
        element.properties()
                .forEachRemaining(property -> byKey.computeIfAbsent(property.key(), key -> new ArrayList<>())
                        .add(typed(property.value()) + (property instanceof Element owner ? properties(owner) : "")));
        return byKey.toString();
    }

    private static String typed(Object value) {
        return value.getClass().getSimpleName() + ":" + value + "#" + value.hashCode();
    }
}
