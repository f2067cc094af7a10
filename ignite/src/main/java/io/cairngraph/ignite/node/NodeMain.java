package io.cairngraph.ignite.node;

import java.nio.file.Path;
import java.util.concurrent.Future;
import java.util.logging.Level;
import java.util.logging.Logger;

/**
 * Runs Ignite in a node's process, with a {@link CrashDetector}. These two class files are all of Cairn that a node has, so
 * they may use only the JDK, and have no nested class.
 */
public final class NodeMain {
    private NodeMain() {}

    /** Takes the arguments of Ignite's own runner, the last of them {@code --work-dir=}. */
    public static void main(String[] arguments) throws ReflectiveOperationException {
        forgetLowWatermark(Path.of(arguments[arguments.length - 1].split("=", 2)[1], "vault"));
        Object server = Class.forName("org.apache.ignite.internal.app.IgniteRunner")
                .getMethod("start", String[].class)
                .invoke(null, (Object) arguments);
        Runtime.getRuntime().addShutdownHook(new Thread(() -> shutDown(server)));
        try {
            ((Future<?>) CrashDetector.call(server, "waitForInitAsync")).get();
        } catch (Exception e) {
            log().log(Level.SEVERE, "The node cannot start", e);
            Runtime.getRuntime().halt(1);
        }
        Thread detector = new Thread(() -> detectCrashes(server), "cairn-crash-detector");
        detector.setDaemon(true);
        detector.start();
    }

    /**
     * A node looks up the catalog as of its own low watermark when it starts. The others compact the catalog by theirs, without
     * asking a node that is away, which could then never start again. One that has no watermark, like a new one, starts from the
     * earliest catalog that there is, and gets a watermark within minutes.
     */
    private static void forgetLowWatermark(Path vault) throws ReflectiveOperationException {
        Object key = Class.forName("org.apache.ignite.internal.lowwatermark.LowWatermarkImpl")
                .getField("LOW_WATERMARK_VAULT_KEY")
                .get(null);
        Object service = Class.forName("org.apache.ignite.internal.vault.persistence.PersistentVaultService")
                .getConstructor(Path.class)
                .newInstance(vault);
        CrashDetector.call(service, "start");
        service.getClass().getMethod("remove", key.getClass()).invoke(service, key);
        CrashDetector.call(service, "close");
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
