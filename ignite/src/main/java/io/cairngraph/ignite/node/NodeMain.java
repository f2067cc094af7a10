package io.cairngraph.ignite.node;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.logging.Level;
import java.util.logging.Logger;

/**
 * Runs Ignite in a node's process, with a {@link CrashDetector}. These two class files are all of Cairn that a node has, so
 * they may use only the JDK, and have no nested class.
 */
public final class NodeMain {
    private NodeMain() {}

    /** Takes the arguments of Ignite's own runner. */
    public static void main(String[] arguments) throws ReflectiveOperationException {
        Object server = Class.forName("org.apache.ignite.internal.app.IgniteRunner")
                .getMethod("start", String[].class)
                .invoke(null, (Object) arguments);
        Runtime.getRuntime().addShutdownHook(new Thread(() -> shutDown(server)));
        try {
            ((Future<?>) CrashDetector.call(server, "waitForInitAsync")).get();
            keepCatalog(CrashDetector.call(server, "igniteImpl"));
        } catch (Exception e) {
            log().log(Level.SEVERE, "The node cannot start", e);
            Runtime.getRuntime().halt(1);
        }
        Thread detector = new Thread(() -> detectCrashes(server), "cairn-crash-detector");
        detector.setDaemon(true);
        detector.start();
    }

    /**
     * A node that starts looks up the catalog as of its own low watermark, and as of each rebalance that is pending. Ignite compacts
     * the catalog with no regard for a node that is away, or for a rebalance that waits for one, and such a start then fails for
     * good. Cairn makes only a few versions, so there is nothing to gain. There is no setting, but no compaction begins while one
     * seems to be running.
     */
    private static void keepCatalog(Object ignite) throws ReflectiveOperationException {
        Object runner = CrashDetector.call(ignite, "catalogCompactionRunner");
        synchronized (runner) {
            CrashDetector.opened(runner.getClass().getDeclaredField("lastRunFuture"))
                    .set(runner, new CompletableFuture<>());
        }
    }

    private static void shutDown(Object server) {
        try {
            CrashDetector.call(server, "shutdown");
        } catch (ReflectiveOperationException e) {
            log().log(Level.WARNING, "The node did not stop cleanly", e);
        }
    }

    private static void detectCrashes(Object server) {
        try {
            new CrashDetector(CrashDetector.call(server, "igniteImpl")).run();
        } catch (ReflectiveOperationException | InterruptedException | RuntimeException e) {
            log().log(Level.WARNING, "A peer whose process ends will be noticed some seconds later", e);
        }
    }

    static Logger log() {
        return Logger.getLogger(NodeMain.class.getName());
    }
}
