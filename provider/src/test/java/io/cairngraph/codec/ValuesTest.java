package io.cairngraph.codec;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class ValuesTest {
    private static final long SEED = Long.getLong("cairn.seed", 1);

    private final RandomValues values = new RandomValues(SEED);

    @ParameterizedTest
    @EnumSource(ValueType.class)
    void whatComesBackIsWhatWentInAloneAndInARow(ValueType type) {
        RowLayout layout = new RowLayout(1, List.of(new RowLayout.Field(type.slot(), true)));
        for (int i = 0; i < 300; i++) {
            Object value = values.of(type);
            byte[] row = layout.encode(new Object[] {type.toSlot(value)}, 0);

            assertThat(ValueType.of(value)).isEqualTo(type);
            assertThat(List.of(Values.decode(Values.encode(value)), type.read(layout, row, 0)))
                    .as("seed %d", SEED)
                    .allSatisfy(decoded -> assertThat(decoded).isEqualTo(value).hasSameClassAs(value));
        }
    }

    @Test
    void aValueThatIsCutShortNeverDecodes() {
        for (int i = 0; i < 300; i++) {
            byte[] bytes = Values.encode(values.any());
            byte[] cut = Arrays.copyOf(bytes, bytes.length - 1);

            assertThatThrownBy(() -> Values.decode(cut)).as("seed %d", SEED).isInstanceOf(RuntimeException.class);
        }
    }

    @Test
    void aCopySharesNothingThatCanChange() {
        int[] inner = {1};
        List<int[]> copy = Values.copy(List.of(inner));
        inner[0] = 2;

        assertThat(copy.get(0)).containsExactly(1);
    }
}
