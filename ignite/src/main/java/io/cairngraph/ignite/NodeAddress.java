package io.cairngraph.ignite;

import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Where a node takes clients. One that Cairn starts also uses the next two ports. */
public record NodeAddress(String host, int port) {
    private static final Pattern FORM = Pattern.compile("([A-Za-z0-9][\\w.-]*):(\\d{1,5})");
    private static final int LAST_PORT = 65533;

    /** From {@code host:port}. */
    public static NodeAddress parse(String text) {
        Matcher matcher = FORM.matcher(text.strip());
        int port = matcher.matches() ? Integer.parseInt(matcher.group(2)) : 0;
        if (port < 1 || port > LAST_PORT) {
            throw new IllegalArgumentException(
                    "\"" + text + "\" is no address of a node: use host:port, such as db1.internal:10800.");
        }
        return new NodeAddress(matcher.group(1), port);
    }

    /** From a list with commas. */
    public static List<NodeAddress> parseAll(String text) {
        return Stream.of(text.split(",", -1)).map(NodeAddress::parse).distinct().toList();
    }

    public static String join(List<NodeAddress> nodes) {
        return nodes.stream().map(NodeAddress::toString).collect(Collectors.joining(","));
    }

    /** For the other nodes. */
    public int peerPort() {
        return port + 1;
    }

    /** For Ignite's REST interface, on loopback. */
    public int managementPort() {
        return port + 2;
    }

    /** What Ignite calls the node. */
    public String name() {
        return host + "_" + port;
    }

    @Override
    public String toString() {
        return host + ":" + port;
    }
}
