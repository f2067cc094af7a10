package io.cairngraph.search;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatNoException;

import io.cairngraph.search.geo.Wkt;
import java.nio.charset.StandardCharsets;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A target for Jazzer, run here on its seeds. Only a refusal may come out. */
public class WktFuzzTest {
    public static void fuzzerTestOneInput(byte[] input) {
        try {
            Wkt.read(List.of(new String(input, StandardCharsets.UTF_8)));
        } catch (IllegalArgumentException refused) {
            assertThat(refused.getMessage()).isNotBlank();
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "POLYGON((0 0,4 0,4 4,0 0),(1 1,2 1,2 2,1 1))",
                "GEOMETRYCOLLECTION(POINT Z(1 2 3),MULTILINESTRING((0 0,1 1)),MULTIPOINT(1 2))"
            })
    void readsOrRefuses(String text) {
        assertThatNoException().isThrownBy(() -> fuzzerTestOneInput(text.getBytes(StandardCharsets.UTF_8)));
    }
}
