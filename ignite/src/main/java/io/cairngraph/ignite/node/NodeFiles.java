package io.cairngraph.ignite.node;

import io.cairngraph.ignite.NodeAddress;
import io.cairngraph.ignite.Security;
import io.cairngraph.ignite.Zone;
import io.cairngraph.store.Folders;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFileAttributeView;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;

/** Writes what a node reads at its start. */
final class NodeFiles {
    static final String CONFIGURATION = "ignite.conf";
    static final String LOGGING = "logging.properties";
    static final String CLASSES = "classes";

    private NodeFiles() {}

    /** Returns the node's folder, as an absolute path. */
    static Path write(Node.Plan plan) throws IOException {
        String configuration = configuration(plan) + tls(plan.security());
        Path folder = Files.createDirectories(plan.folder()).toAbsolutePath();
        claim(folder, plan.address());
        PosixFileAttributeView rights = Files.getFileAttributeView(folder, PosixFileAttributeView.class);
        if (rights != null && !plan.security().equals(Security.NONE)) {
            // Ignite keeps passwords in the clear, in files that it makes anew.
            rights.setPermissions(PosixFilePermissions.fromString("rwx------"));
        }
        Files.writeString(folder.resolve(CONFIGURATION), configuration);
        Files.writeString(folder.resolve(LOGGING), logging(folder));
        copy(NodeMain.class, folder.resolve(CLASSES));
        copy(CrashDetector.class, folder.resolve(CLASSES));
        return folder;
    }

    /** Cairn's jars stay off the node's class path, where their libraries would clash with Ignite's. */
    private static void copy(Class<?> type, Path classes) throws IOException {
        String name = type.getName().replace('.', '/') + ".class";
        Path copy = classes.resolve(name);
        Files.createDirectories(copy.getParent());
        try (InputStream original = Objects.requireNonNull(type.getResourceAsStream("/" + name))) {
            Files.write(copy, original.readAllBytes());
        }
    }

    /** The cluster knows a node by its name, so under another address the same files would be a stranger's. */
    private static void claim(Path folder, NodeAddress address) throws IOException {
        Path marker = folder.resolve("address");
        if (!Files.exists(marker)) {
            Folders.write(marker, address.toString());
        } else if (!Files.readString(marker).equals(address.toString())) {
            throw new IOException(
                    folder + " belongs to the node " + Files.readString(marker) + ", not to " + address + ".");
        }
    }

    private static String configuration(Node.Plan plan) {
        NodeAddress address = plan.address();
        List<String> peers = plan.founders().stream()
                .map(node -> node.host() + ":" + node.peerPort())
                .toList();
        return String.format(
                Locale.ROOT,
                """
                ignite {
                  network {
                    port: %d
                    listenAddresses: ["%s"]
                    nodeFinder { type: STATIC, netClusterNodes: %s }
                    membership { failurePingIntervalMillis: 500, scaleCube.membershipSuspicionMultiplier: 4 }
                  }
                  clientConnector { port: %d, listenAddresses: ["%s"] }
                  rest.port: %d
                  raft { fsync: true, responseTimeoutMillis: 1000, retryDelayMillis: 50 }
                  nodeAttributes.nodeAttributes { %s: "%s" }
                  storage.profiles: [{ name: "default", engine: aipersist, sizeBytes: %d }]
                }
                """,
                address.peerPort(),
                address.host(),
                Management.json(peers),
                address.port(),
                address.host(),
                address.managementPort(),
                Zone.NAME_ATTRIBUTE,
                address.name(),
                (long) plan.cacheMegabytes() << 20);
    }

    /** Both ends show a certificate, since the peers' port takes no login. */
    private static String tls(Security security) {
        Security.KeyFile trusted = security.trustStore();
        Security.KeyFile own = security.keyStore();
        if (trusted == null) {
            return "";
        }
        if (own == null) {
            throw new IllegalArgumentException("A node with TLS needs the setting " + Security.KEY_STORE + ".");
        }
        String ssl = Management.json(Map.of(
                "enabled", true, "clientAuth", "require", "trustStore", fields(trusted), "keyStore", fields(own)));
        return "ignite.network.ssl: " + ssl + "\nignite.clientConnector.ssl: " + ssl + "\n";
    }

    private static Map<String, String> fields(Security.KeyFile file) {
        return Map.of("path", file.path().toString(), "password", file.password());
    }

    private static String logging(Path folder) {
        return String.join(
                "\n",
                "handlers=java.util.logging.FileHandler",
                "java.util.logging.FileHandler.pattern="
                        + folder.toString().replace('\\', '/').replace("%", "%%") + "/ignite-%g.log",
                // It logs a stack trace whenever two servers race for a place in the log.
                "org.apache.ignite.internal.replicator.ReplicaManager.level=SEVERE",
                "java.util.logging.FileHandler.limit=20000000",
                "java.util.logging.FileHandler.count=5",
                "java.util.logging.FileHandler.formatter=java.util.logging.SimpleFormatter",
                "java.util.logging.SimpleFormatter.format=%1$tF %1$tT.%1$tL %4$s %3$s: %5$s%6$s%n");
    }
}
