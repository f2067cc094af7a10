package io.cairngraph.ignite;

import static org.assertj.core.api.Assertions.assertThat;

import io.cairngraph.UnavailableException;
import io.cairngraph.ignite.cell.Address;
import io.cairngraph.ignite.cell.Register;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** A write that timed out in Ignite's replication is applied after its lock is gone, beside a rival's. */
class RegisterTest {
    private static final Address CELL = Address.mutable(1, 1);
    private static final byte[] OLD = {0};
    private static final byte[] OWN = {1};
    private static final byte[] RIVAL = {2};

    @Test
    void anInsertThatStandsBehindAnotherHasLost() {
        MemoryCells cells = new MemoryCells() {
            @Override
            public boolean replace(Address address, byte[] expected, byte[] value) {
                putAll(Map.of(address, RIVAL));
                return true;
            }
        };

        assertThat(new Register(cells, CELL).swap(null, OWN).found()).isEqualTo(RIVAL);
    }

    @Test
    void aLateReplacementThatARivalIsAboutToOverwriteHasLost() {
        MemoryCells cells = new MemoryCells() {
            private boolean isRivalPending;

            @Override
            public boolean replace(Address address, byte[] expected, byte[] value) {
                if (isRivalPending) {
                    putAll(Map.of(address, RIVAL));
                    return super.replace(address, expected, value);
                }
                isRivalPending = super.replace(address, expected, value);
                throw new UnavailableException("Replication timed out");
            }
        };
        cells.putAll(Map.of(CELL, OLD));

        assertThat(new Register(cells, CELL).swap(OLD, OWN).found()).isEqualTo(RIVAL);
    }

    @Test
    void aReplacementThatIsAnsweredNeedsNoRead() {
        List<Address> reads = new ArrayList<>();
        MemoryCells cells = new MemoryCells() {
            @Override
            public byte[] get(Address address) {
                reads.add(address);
                return super.get(address);
            }
        };
        cells.putAll(Map.of(CELL, OLD));

        assertThat(new Register(cells, CELL).swap(OLD, OWN).found()).isEqualTo(OWN);
        assertThat(reads).isEmpty();
    }
}
