package io.cairngraph.ignite;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.stream.Stream;

/** The settings that start with {@code cairn.ignite.}. docs/cluster.md describes each. */
public record IgniteSettings(
        List<NodeAddress> nodes,
        OptionalInt replicas,
        OptionalInt partitions,
        Duration timeout,
        Duration staleness,
        Security security) {
    public static final String NODES = "cairn.ignite.nodes";
    public static final String REPLICAS = "cairn.ignite.replicas";
    public static final String PARTITIONS = "cairn.ignite.partitions";
    public static final String TIMEOUT = "cairn.ignite.timeoutSeconds";
    public static final String STALENESS = "cairn.ignite.stalenessMillis";

    private static final List<String> NAMES = Stream.concat(
                    Stream.of(NODES, REPLICAS, PARTITIONS, TIMEOUT, STALENESS), Security.NAMES.stream())
            .toList();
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
                NodeAddress.parseAll(nodes),
                number(settings, REPLICAS, 1, 9),
                number(settings, PARTITIONS, 1, 1024),
                Duration.ofSeconds(number(settings, TIMEOUT, 1, 3600).orElse(DEFAULT_TIMEOUT_SECONDS)),
                Duration.ofMillis(number(settings, STALENESS, 0, 5000).orElse(0)),
                Security.of(settings));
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
