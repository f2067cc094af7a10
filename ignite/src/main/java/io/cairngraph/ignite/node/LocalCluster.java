package io.cairngraph.ignite.node;

import io.cairngraph.ignite.NodeAddress;
import io.cairngraph.ignite.Security;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.IntStream;

/** Three small nodes on loopback, for trying a cluster out and for tests. Closing it stops them; their files stay. */
public final class LocalCluster implements AutoCloseable {
    /** Several JVMs share the processors, and a trial is over before the slow compiler has paid off. */
    public static final List<String> JAVA_OPTIONS = List.of("-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1");

    private static final int SIZE = 3;
    private static final int PORTS_PER_NODE = 3;
    private static final int PORTS = SIZE * PORTS_PER_NODE;
    private static final int HEAP_MEGABYTES = 1024;
    private static final int CACHE_MEGABYTES = 512;

    private final Path folder;
    private final String classPath;
    private final List<NodeAddress> founders;
    private final List<Node> nodes = new CopyOnWriteArrayList<>();

    /** Starts nothing yet. */
    public LocalCluster(Path folder, int firstPort, String classPath) {
        if (firstPort < 1 || firstPort + PORTS > 1 << 16) {
            throw new IllegalArgumentException("The port must leave room for nine ports up to 65535.");
        }
        this.folder = folder;
        this.classPath = classPath;
        this.founders = IntStream.range(0, SIZE)
                .mapToObj(index -> new NodeAddress("127.0.0.1", firstPort + PORTS_PER_NODE * index))
                .toList();
    }

    /** The value for {@code cairn.ignite.nodes}. */
    public String addresses() {
        return NodeAddress.join(founders);
    }

    /** Returns once the nodes serve. */
    public void start() throws IOException, InterruptedException {
        for (NodeAddress address : founders) {
            Path own = folder.resolve("node-" + (nodes.size() + 1));
            nodes.add(new Node(new Node.Plan(
                    address, founders, Security.NONE, own, classPath, HEAP_MEGABYTES, CACHE_MEGABYTES, JAVA_OPTIONS)));
        }
        Node.awaitCluster(nodes);
    }

    public List<Node> nodes() {
        return List.copyOf(nodes);
    }

    @Override
    public void close() {
        nodes.forEach(Node::beginStopping);
        nodes.forEach(Node::close);
    }
}
