package io.cairngraph.ignite;

import java.io.IOException;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.UnrecoverableKeyException;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The login and the certificates for a cluster, which its clients and the nodes that Cairn starts take alike.
 *
 * @param trustStore turns TLS on. Ignite checks no host names, so the JVM's own authorities would let anyone pose as a node
 */
public record Security(
        @Nullable Login login,
        @Nullable KeyFile trustStore,
        @Nullable KeyFile keyStore) {
    public static final Security NONE = new Security(null, null, null);

    public static final String USER = "cairn.ignite.user";
    public static final String PASSWORD = "cairn.ignite.password";
    public static final String TRUST_STORE = "cairn.ignite.trustStore";
    public static final String KEY_STORE = "cairn.ignite.keyStore";

    private static final String ITS_PASSWORD = "Password";

    static final List<String> NAMES =
            List.of(USER, PASSWORD, TRUST_STORE, TRUST_STORE + ITS_PASSWORD, KEY_STORE, KEY_STORE + ITS_PASSWORD);

    public record Login(String user, String password) {
        @Override
        public String toString() {
            return user;
        }
    }

    /** A PKCS12 file. */
    public record KeyFile(Path path, String password) {
        @Override
        public String toString() {
            return path.toString();
        }
    }

    static Security of(Map<String, String> settings) {
        String user = settings.get(USER);
        if (settings.containsKey(PASSWORD)) {
            needed(settings, USER, PASSWORD);
        }
        if (settings.containsKey(KEY_STORE)) {
            needed(settings, TRUST_STORE, KEY_STORE);
        }
        return new Security(
                user == null ? null : new Login(needed(settings, USER, PASSWORD), needed(settings, PASSWORD, USER)),
                keyFile(settings, TRUST_STORE),
                keyFile(settings, KEY_STORE));
    }

    /** Opens it once, since Ignite would report a bad one as a node that cannot be reached. */
    private static @Nullable KeyFile keyFile(Map<String, String> settings, String name) {
        if (!settings.containsKey(name) && !settings.containsKey(name + ITS_PASSWORD)) {
            return null;
        }
        KeyFile file = new KeyFile(
                Path.of(needed(settings, name, name + ITS_PASSWORD)).toAbsolutePath(),
                needed(settings, name + ITS_PASSWORD, name));
        try {
            KeyStore.getInstance(file.path().toFile(), file.password().toCharArray());
            return file;
        } catch (IOException | GeneralSecurityException | IllegalArgumentException e) {
            throw new IllegalArgumentException(
                    "Cannot open the " + name + " " + file + ": "
                            + (e.getCause() instanceof UnrecoverableKeyException
                                    ? "the password is wrong"
                                    : e.getMessage())
                            + ".",
                    e);
        }
    }

    private static String needed(Map<String, String> settings, String name, String neededBy) {
        String value = settings.getOrDefault(name, "");
        if (value.isEmpty()) {
            throw new IllegalArgumentException("The setting " + neededBy + " needs " + name + ".");
        }
        return value;
    }
}
