package io.cairngraph.server.settings;

import java.net.InetAddress;
import java.net.UnknownHostException;
import java.util.stream.Stream;

/** Whether a port can be reached from other machines, and what it then needs. */
public final class Exposure {
    private Exposure() {}

    public static boolean isBeyondLoopback(String host) {
        try {
            return !Stream.of(InetAddress.getAllByName(host)).allMatch(InetAddress::isLoopbackAddress);
        } catch (UnknownHostException e) {
            throw new IllegalArgumentException("The host " + host + " is unknown.", e);
        }
    }

    /**
     * Refuses a port that would speak plain text to other machines.
     *
     * @param risk what would happen, following the word "so"
     * @param remedy how to turn TLS on
     * @param option how to do without
     */
    public static void refusePlainText(String host, String risk, String remedy, String option) {
        if (isBeyondLoopback(host)) {
            throw new IllegalArgumentException(
                    "%s is not a loopback address and TLS is off, so %s. %s. On a private network, or behind a proxy that does TLS, %s."
                            .formatted(host, risk, remedy, option));
        }
    }
}
