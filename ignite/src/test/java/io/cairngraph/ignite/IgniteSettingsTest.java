package io.cairngraph.ignite;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.cairngraph.Settings;
import io.cairngraph.UnavailableException;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.util.HashMap;
import java.util.Map;
import org.apache.commons.configuration2.BaseConfiguration;
import org.apache.commons.configuration2.Configuration;
import org.junit.jupiter.api.Test;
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
            """)
    void aWrongSettingIsNamed(String name, String value, String message) {
        Map<String, String> settings = new HashMap<>(Map.of(IgniteSettings.NODES, "db1:10800"));
        settings.put(name, value);

        assertThatThrownBy(() -> IgniteSettings.of(settings)).hasMessageContaining(message);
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
