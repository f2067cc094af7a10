package io.cairngraph.ignite.node;

import io.cairngraph.ignite.NodeAddress;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.stream.IntStream;

/** Small nodes on loopback, for trying a cluster out and for tests. Closing it stops them; their files stay. */
public final class LocalCluster implements AutoCloseable {
    /** Each node takes three consecutive ports. */
    public static final int PORTS_PER_NODE = 3;

    private static final int HEAP_MEGABYTES = 1024;
    private static final int CACHE_MEGABYTES = 512;

    /** Several JVMs share the processors, and a trial is over before the slow compiler has paid off. */
    public static final List<String> JAVA_OPTIONS = List.of("-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1");

    private final Path folder;
    private final int firstPort;
    private final String classPath;
    private final List<NodeAddress> founders;
    private final Map<Integer, Node> nodes = new ConcurrentSkipListMap<>();

    /** Starts nothing yet. */
    public LocalCluster(Path folder, int firstPort, int size, String classPath) {
        this.folder = folder;
        this.firstPort = firstPort;
        this.classPath = classPath;
        this.founders = IntStream.range(0, size).mapToObj(this::address).toList();
    }

    /** Of the node with an index from 0, whether or not it runs. */
    public NodeAddress address(int index) {
        return new NodeAddress("127.0.0.1", firstPort + PORTS_PER_NODE * index);
    }

    /** The value for {@code cairn.ignite.nodes}. */
    public String addresses() {
        return NodeAddress.join(founders);
    }

    /** Starts the founders, and returns once they serve. */
    public void start() throws IOException, InterruptedException {
        start(IntStream.range(0, founders.size()).toArray());
    }

    /** Starts new nodes, or some that have stopped, and returns once they serve. */
    public void start(int... indexes) throws IOException, InterruptedException {
        for (int index : indexes) {
            Path own = folder.resolve("node-" + (index + 1));
            nodes.put(
                    index,
                    Node.start(new Node.Plan(
                            address(index), founders, own, classPath, HEAP_MEGABYTES, CACHE_MEGABYTES, JAVA_OPTIONS)));
        }
        for (int index : indexes) {
            node(index).awaitCluster();
        }
    }

    public Node node(int index) {
        return Objects.requireNonNull(nodes.get(index));
    }

    public List<Node> nodes() {
        return List.copyOf(nodes.values());
    }

    @Override
    public void close() {
        nodes.values().forEach(Node::beginStopping);
        nodes.values().forEach(Node::close);
    }
}
