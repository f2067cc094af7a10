package io.cairngraph.ignite;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.cairngraph.Settings;
import io.cairngraph.UnavailableException;
import java.io.IOException;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyStore;
import java.util.HashMap;
import java.util.Map;
import org.apache.commons.configuration2.BaseConfiguration;
import org.apache.commons.configuration2.Configuration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class IgniteSettingsTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            cairn.ignite.nodes          | ' '      | is missing
            cairn.ignite.nodes          | db1      | use host:port
            cairn.ignite.nodes          | db1:1,   | use host:port
            cairn.ignite.nodes          | db1:0    | use host:port
            cairn.ignite.replicas       | 0        | from 1 to 9
            cairn.ignite.timeoutSeconds | soon     | from 1 to 3600
            cairn.ignite.node           | db1:1    | Unknown setting
            cairn.ignite.user           | cairn    | cairn.ignite.user needs cairn.ignite.password
            cairn.ignite.password       | secret   | cairn.ignite.password needs cairn.ignite.user
            cairn.ignite.keyStore       | own.p12  | cairn.ignite.keyStore needs cairn.ignite.trustStore
            cairn.ignite.trustStore     | ca.p12   | needs cairn.ignite.trustStorePassword
            """)
    void aWrongSettingIsNamed(String name, String value, String message) {
        Map<String, String> settings = new HashMap<>(Map.of(IgniteSettings.NODES, "db1:10800"));
        settings.put(name, value);

        assertThatThrownBy(() -> IgniteSettings.of(settings)).hasMessageContaining(message);
    }

    @Test
    void aKeyFileIsOpenedAtOnceAndNoPasswordIsPrinted(@TempDir Path folder) throws Exception {
        Path file = folder.resolve("ca.p12");
        Map<String, String> settings = new HashMap<>(Map.of(IgniteSettings.NODES, "db1:10800"));
        settings.putAll(Map.of(Security.USER, "cairn", Security.PASSWORD, "secret one"));
        settings.putAll(Map.of(Security.TRUST_STORE, file.toString(), "cairn.ignite.trustStorePassword", "wrong"));
        assertThatThrownBy(() -> IgniteSettings.of(settings))
                .hasMessageContaining("Cannot open the cairn.ignite.trustStore " + file);

        KeyStore empty = KeyStore.getInstance("PKCS12");
        empty.load(null, null);
        try (OutputStream out = Files.newOutputStream(file)) {
            empty.store(out, "secret two".toCharArray());
        }
        assertThatThrownBy(() -> IgniteSettings.of(settings)).hasMessageContaining("password");

        settings.put("cairn.ignite.trustStorePassword", "secret two");
        assertThat(IgniteSettings.of(settings).toString()).contains("ca.p12").doesNotContain("secret");
    }

    @Test
    void nodesWithoutTheStoreAreRefusedRatherThanIgnored() {
        Configuration configuration = new BaseConfiguration();
        configuration.setProperty(IgniteSettings.NODES, "db1:10800");

        assertThatThrownBy(() -> Settings.of(configuration)).hasMessageContaining("needs cairn.store=ignite");
    }

    @Test
    void aPortWithNoNodeIsAnErrorThatNamesIt() throws IOException {
        int port;
        try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            port = free.getLocalPort();
        }
        IgniteSettings settings = IgniteSettings.of(Map.of(IgniteSettings.NODES, "127.0.0.1:" + port));

        assertThatThrownBy(() -> IgniteCells.connect(settings))
                .isInstanceOf(UnavailableException.class)
                .hasMessageContaining("Cannot reach a cluster at 127.0.0.1:" + port);
    }
}
