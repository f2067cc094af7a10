package io.cairngraph.server;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

class HealthTest {
    /** A limit on the size of files fails a write as a full disk does, and needs no privileges. */
    @Test
    @EnabledOnOs(OS.LINUX)
    void aStoreThatCannotWriteIsReportedAndStillRead(@TempDir Path data) throws IOException {
        List<String> smallFiles = List.of("bash", "-c", "ulimit -f 24000 && exec \"$@\"", "bash");
        try (ServerProcess server = new ServerProcess(smallFiles, data, "1g", "cairn.memory=1g")) {
            assertThat(server.get("/health").body()).isEqualTo("{\"status\":\"ok\"}");

            Random random = new Random(1);
            int written = 0;
            while (server.post("g.addV().property('noise', noise).id()", Map.of("noise", noise(random)))
                            .statusCode()
                    == 200) {
                assertThat(++written).as("writes that fitted").isLessThan(100);
            }

            HttpResponse<String> health = server.get("/health");
            assertThat(health.statusCode()).isEqualTo(503);
            assertThat(health.body()).isEqualTo("{\"status\":\"failing\",\"cannotWrite\":[\"default\"]}");
            assertThat(server.get("/status").statusCode()).isEqualTo(503);
            assertThat(server.post("g.V().count()", Map.of()).body()).contains("[" + written + "]");
        }
    }

    private static String noise(Random random) {
        byte[] bytes = new byte[2 << 20];
        random.nextBytes(bytes);
        return Base64.getEncoder().encodeToString(bytes);
    }
}
