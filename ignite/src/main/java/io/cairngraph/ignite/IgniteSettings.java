package io.cairngraph.ignite;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;

/** The settings that start with {@code cairn.ignite.}. docs/cluster.md describes each. */
public record IgniteSettings(
        List<String> nodes, OptionalInt replicas, OptionalInt partitions, Duration timeout, Duration staleness) {
    public static final String NODES = "cairn.ignite.nodes";
    public static final String REPLICAS = "cairn.ignite.replicas";
    public static final String PARTITIONS = "cairn.ignite.partitions";
    public static final String TIMEOUT = "cairn.ignite.timeoutSeconds";
    public static final String STALENESS = "cairn.ignite.stalenessMillis";

    private static final List<String> NAMES = List.of(NODES, REPLICAS, PARTITIONS, TIMEOUT, STALENESS);
    private static final int DEFAULT_TIMEOUT_SECONDS = 30;

    /** Throws {@link IllegalArgumentException} for a setting that is unknown, missing or has a wrong value. */
    public static IgniteSettings of(Map<String, String> settings) {
        for (String name : settings.keySet()) {
            if (!NAMES.contains(name)) {
                throw new IllegalArgumentException(
                        "Unknown setting " + name + ". The cluster's settings are " + String.join(", ", NAMES) + ".");
            }
        }
        String nodes = settings.getOrDefault(NODES, "");
        if (nodes.isBlank()) {
            throw new IllegalArgumentException(
                    "The setting " + NODES + " is missing: it names the cluster's nodes, as host:port,host:port.");
        }
        return new IgniteSettings(
                NodeAddress.parseAll(nodes).stream().map(NodeAddress::toString).toList(),
                number(settings, REPLICAS, 1, 9),
                number(settings, PARTITIONS, 1, 1024),
                Duration.ofSeconds(number(settings, TIMEOUT, 1, 3600).orElse(DEFAULT_TIMEOUT_SECONDS)),
                Duration.ofMillis(number(settings, STALENESS, 0, 5000).orElse(0)));
    }

    private static OptionalInt number(Map<String, String> settings, String name, int least, int most) {
        String text = settings.get(name);
        if (text == null) {
            return OptionalInt.empty();
        }
        int number = text.matches("\\d{1,4}") ? Integer.parseInt(text) : -1;
        if (number < least || number > most) {
            throw new IllegalArgumentException("The setting " + name + " must be a number from " + least + " to " + most
                    + ", but is " + text + ".");
        }
        return OptionalInt.of(number);
    }
}
