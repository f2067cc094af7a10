package io.cairngraph.benchmarks.rivals;

import ch.qos.logback.classic.Level;
import ch.qos.logback.classic.Logger;
import java.nio.file.Path;
import org.apache.cassandra.gms.Gossiper;
import org.apache.cassandra.service.CassandraDaemon;
import org.slf4j.LoggerFactory;

/** Runs a node until it is killed, and prints "ready" once it sees the others. Arguments: its folder, how many nodes. */
public final class CassandraNode {
    private CassandraNode() {}

    public static void main(String[] arguments) throws InterruptedException {
        var report = System.out;
        System.setOut(System.err);
        Path folder = Path.of(arguments[0]);
        System.setProperty(
                "cassandra.config", folder.resolve("cassandra.yaml").toUri().toString());
        System.setProperty("cassandra.storagedir", folder.toString());
        System.setProperty("cassandra-foreground", "yes");
        System.setProperty("cassandra.skip_wait_for_gossip_to_settle", "0");
        System.setProperty("cassandra.ring_delay_ms", "1000");
        ((Logger) LoggerFactory.getLogger(Logger.ROOT_LOGGER_NAME)).setLevel(Level.WARN);
        new CassandraDaemon().activate();
        while (Gossiper.instance.getLiveTokenOwners().size() < Integer.parseInt(arguments[1])) {
            Thread.sleep(100);
        }
        report.println("ready");
        report.flush();
        Thread.currentThread().join();
    }
}
