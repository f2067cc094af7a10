package io.cairngraph.loader.nebula;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatNoException;

import io.cairngraph.engine.bulk.RejectedException;
import java.util.HexFormat;
import org.apache.commons.lang3.ArrayUtils;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A target for Jazzer, run here on the inputs that once broke it. Damage may only be reported as such. */
public class NebulaFuzzTest {
    /** The first byte is the length of a schema's Thrift struct. That follows, and then a row. */
    public static void fuzzerTestOneInput(byte[] input) {
        int length = input.length == 0 ? 0 : Math.min(input.length - 1, input[0] & 0xff);
        Schema schema = new Schema();
        try {
            schema.addVersion(0, ArrayUtils.addAll(new byte[Integer.BYTES], ArrayUtils.subarray(input, 1, 1 + length)));
            schema.timeToLive();
        } catch (IllegalArgumentException | IndexOutOfBoundsException damagedSchema) {
            return;
        }
        try {
            schema.read(ArrayUtils.subarray(input, 1 + length, input.length));
        } catch (RejectedException damagedRow) {
            assertThat(damagedRow.getMessage()).isNotBlank();
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "32191c1801611c001821006c16afe5fbec51ec00351200505050503800000050505021006cec501a0000000000",
                "32191c1801611c001821007c13ececec5000510035120050505050380000005050505050505000000000000000ff"
            })
    void reportsDamage(String hex) {
        assertThatNoException()
                .isThrownBy(() -> fuzzerTestOneInput(HexFormat.of().parseHex(hex)));
    }
}
