package io.cairngraph.ignite;

import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalInt;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.apache.commons.lang3.StringUtils;
import org.apache.ignite.network.ClusterNode;
import org.apache.ignite.table.Table;

/** Cairn's distribution zone: its partitions, their replicas, and the nodes that hold them. */
public final class Zone implements AutoCloseable {
    static final String TABLE = "CAIRN_CELLS";

    /** A node that Cairn starts has its name under this attribute, by which a filter can leave it out. */
    public static final String NAME_ATTRIBUTE = "cairn";

    private static final String NAME = "CAIRN";
    private static final int DEFAULT_REPLICAS = 3;
    private static final int DEFAULT_PARTITIONS = 12;

    /** After a node has been away for this long, its replicas are made anew on the others. */
    private static final int REPLACE_AFTER_SECONDS = 600;

    private static final String HEALTHY = "HEALTHY";

    private record Shape(int partitions, int replicas, String filter) {}

    private record Copy(int partition, String node, String state) {}

    private final Connection connection;

    Zone(Connection connection) {
        this.connection = connection;
    }

    /** For administration. The caller closes it. */
    public static Zone connect(IgniteSettings settings) {
        return new Zone(new Connection(settings));
    }

    /** Makes it if need be. */
    Table table(IgniteSettings settings) {
        Supplier<CompletableFuture<Table>> lookUp =
                () -> connection.client.tables().tableAsync(TABLE);
        if (connection.retrying(lookUp) == null) {
            create(
                    settings.partitions().orElse(DEFAULT_PARTITIONS),
                    settings.replicas().orElse(DEFAULT_REPLICAS));
        }
        if (settings.partitions().isPresent() || settings.replicas().isPresent()) {
            Shape shape = shape();
            check(IgniteSettings.PARTITIONS, settings.partitions(), shape.partitions(), "which cannot change");
            check(
                    IgniteSettings.REPLICAS,
                    settings.replicas(),
                    shape.replicas(),
                    "which cairn cluster replicas changes");
        }
        return Objects.requireNonNull(connection.retrying(lookUp));
    }

    private static void check(String setting, OptionalInt asked, int present, String advice) {
        if (asked.orElse(present) != present) {
            throw new IllegalArgumentException(
                    setting + " is " + asked.getAsInt() + ", but the cluster has " + present + ", " + advice + ".");
        }
    }

    private void create(int partitions, int replicas) {
        checkRoomFor(replicas, nodes().size());
        run("CREATE ZONE IF NOT EXISTS " + NAME + " (PARTITIONS " + partitions + ", REPLICAS " + replicas
                + ", QUORUM SIZE " + majority(replicas) + ", AUTO SCALE DOWN " + REPLACE_AFTER_SECONDS
                + ") STORAGE PROFILES ['default']");
        run("CREATE TABLE IF NOT EXISTS " + TABLE
                + " (space BIGINT, place INT, writer BIGINT, serial BIGINT, content VARBINARY(16777216) NOT NULL,"
                + " PRIMARY KEY USING SORTED (space, place, writer, serial)) COLOCATE BY (place) ZONE " + NAME);
    }

    private static int majority(int replicas) {
        return replicas / 2 + 1;
    }

    /** Ignite would quietly keep fewer copies. */
    private static void checkRoomFor(int replicas, int nodes) {
        if (replicas > nodes) {
            throw new IllegalArgumentException(replicas + " replicas need as many nodes, but there would be " + nodes
                    + ". Start more nodes, or lower " + IgniteSettings.REPLICAS + ".");
        }
    }

    /** The names of the nodes that are in the cluster now. */
    public List<String> nodes() {
        return connection.retrying(() -> connection.client.cluster().nodesAsync()).stream()
                .map(ClusterNode::name)
                .sorted()
                .toList();
    }

    /** For each partition its number, its state, how many replicas it should have, and the state of each that it has. */
    public List<Map<String, Object>> health() {
        Shape shape = shape();
        List<Copy> copies = copies();
        List<Map<String, Object>> partitions = new ArrayList<>();
        for (int partition = 0; partition < shape.partitions(); partition++) {
            Map<String, String> states = new TreeMap<>();
            for (Copy copy : copies) {
                if (copy.partition() == partition) {
                    states.put(copy.node(), copy.state().toLowerCase(Locale.ROOT));
                }
            }
            int healthy = Collections.frequency(states.values(), HEALTHY.toLowerCase(Locale.ROOT));
            Map<String, Object> description = new LinkedHashMap<>();
            description.put("partition", partition);
            description.put(
                    "state",
                    healthy >= shape.replicas()
                            ? "healthy"
                            : healthy >= majority(shape.replicas()) ? "degraded" : "unavailable");
            description.put("replicas", shape.replicas());
            description.put("healthyReplicas", healthy);
            description.put("nodes", states);
            partitions.add(description);
        }
        return partitions;
    }

    /** Starts to add or remove replicas, while reads and writes go on. */
    public void setReplicas(int replicas) {
        if (replicas < 1) {
            throw new IllegalArgumentException("A partition needs at least one replica.");
        }
        String filter = shape().filter();
        checkRoomFor(replicas, (int)
                nodes().stream().filter(node -> !excludes(filter, node)).count());
        run("ALTER ZONE " + NAME + " SET (REPLICAS " + replicas + ", QUORUM SIZE " + majority(replicas) + ")");
    }

    /** Starts to move a node's replicas to the others. No node of its name gets any again. */
    public void retire(NodeAddress node) {
        Shape shape = shape();
        List<String> nodes = nodes();
        if (!nodes.contains(node.name())) {
            throw new IllegalArgumentException(node + " is not in the cluster, which has " + nodes + ".");
        }
        if (excludes(shape.filter(), node.name())) {
            return;
        }
        checkRoomFor(
                shape.replicas(),
                (int) nodes.stream()
                                .filter(each -> !excludes(shape.filter(), each))
                                .count()
                        - 1);
        String earlier = shape.filter().startsWith("$[?(")
                ? StringUtils.substringBetween(shape.filter(), "$[?(", ")]") + " && "
                : "";
        run("ALTER ZONE " + NAME + " SET (NODES FILTER '$[?(" + earlier + exclusion(node.name()) + ")]')");
    }

    private static String exclusion(String node) {
        return "@." + NAME_ATTRIBUTE + " != \"" + node + "\"";
    }

    private static boolean excludes(String filter, String node) {
        return filter.contains(exclusion(node));
    }

    /** Whether every partition has its replicas, no more, and none of them on a retired node. */
    public boolean isSettled() {
        Shape shape = shape();
        List<Copy> copies = copies();
        return copies.stream().allMatch(copy -> copy.state().equals(HEALTHY) && !excludes(shape.filter(), copy.node()))
                && IntStream.range(0, shape.partitions())
                        .allMatch(partition -> copies.stream()
                                        .filter(copy -> copy.partition() == partition)
                                        .count()
                                == shape.replicas());
    }

    private Shape shape() {
        return connection
                .sql(
                        "SELECT zone_partitions, zone_replicas, data_nodes_filter FROM system.zones WHERE zone_name = ?",
                        row -> new Shape(row.intValue(0), row.intValue(1), row.stringValue(2)),
                        NAME)
                .stream()
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException("The cluster holds no graph yet."));
    }

    private List<Copy> copies() {
        return connection.sql(
                "SELECT partition_id, node_name, partition_state FROM system.local_zone_partition_states"
                        + " WHERE zone_name = ?",
                row -> new Copy(row.intValue(0), row.stringValue(1), row.stringValue(2)),
                NAME);
    }

    private void run(String statement) {
        connection.sql(statement, row -> row);
    }

    @Override
    public void close() {
        connection.close();
    }
}
