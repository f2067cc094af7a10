package io.cairngraph.codec;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatNoException;

import java.util.HexFormat;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A target for Jazzer, run here on its seed. */
public class ValuesFuzzTest {
    /** Damaged bytes may throw, but not exhaust the stack or the heap. Whatever can be stored must come back as it was. */
    public static void fuzzerTestOneInput(byte[] input) {
        byte[] stored;
        try {
            stored = Values.encode(Values.decode(input));
        } catch (RuntimeException damaged) {
            return;
        }
        assertThat(Values.encode(Values.decode(stored))).isEqualTo(stored);
    }

    @ParameterizedTest
    @ValueSource(strings = {"1e00000002080000000161040000000100"})
    void comesBackAsItWas(String hex) {
        assertThatNoException()
                .isThrownBy(() -> fuzzerTestOneInput(HexFormat.of().parseHex(hex)));
    }
}
