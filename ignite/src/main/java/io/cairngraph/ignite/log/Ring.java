package io.cairngraph.ignite.log;

import io.cairngraph.StorageException;
import io.cairngraph.codec.Bytes;
import io.cairngraph.ignite.cell.Address;
import io.cairngraph.ignite.cell.Cells;
import io.cairngraph.ignite.cell.Consensus;
import io.cairngraph.ignite.cell.PlainCell;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;

/** The log of format 1, where entry n was written over the slot n modulo the ring's size. */
public final class Ring {
    private static final long SAVED_CHECKPOINT = -1;
    private static final int BATCH = 64;

    private Ring() {}

    static PlainCell savedCheckpoint(Cells cells, long space) {
        return new PlainCell(cells, Address.mutable(space, SAVED_CHECKPOINT));
    }

    /**
     * Copies to the {@link Log} all entries that readers need, and ends the ring with one that stops any process of the first
     * release. It may be run again, and by several processes at once.
     */
    public static void migrate(Cells cells, long space, int slots) {
        Consensus log = new Consensus(cells, space, Log.SERIES);
        long next = Checkpoint.decode(savedCheckpoint(cells, space).read()).sequence() + 1;
        Map<Address, byte[]> held = Map.of();
        List<byte[]> entries = new ArrayList<>();
        while (true) {
            Address slot = Address.mutable(space, next % slots);
            byte[] stored = held.get(slot);
            if (stored != null && Bytes.longBig(stored, 0) == next && !Arrays.equals(stored, seal(next))) {
                entries.add(stored);
                next++;
                continue;
            }
            log.adopt(next - entries.size(), entries);
            entries.clear();
            stored = cells.get(slot);
            if (stored == null || Bytes.longBig(stored, 0) < next) {
                new PlainCell(cells, slot).replace(stored, seal(next));
            } else if (Arrays.equals(stored, seal(next))) {
                return;
            } else if (Arrays.equals(stored, Log.END)) {
                log.adopt(next, List.of(stored));
                return;
            } else if (Bytes.longBig(stored, 0) == next) {
                held = cells.getAll(LongStream.range(next, next + Math.min(BATCH, slots))
                        .mapToObj(sequence -> Address.mutable(space, sequence % slots))
                        .toList());
            } else if (log.isBegun(next)) {
                // The ring was full, so an earlier run has sealed it here.
                next++;
            } else {
                throw new StorageException(
                        "The cluster cannot be upgraded while servers of the first release write to it."
                                + " Stop them, and try again.");
            }
        }
    }

    /** An entry with an id of zeros, no leases, and an event of no known kind. */
    private static byte[] seal(long sequence) {
        return new Bytes(32)
                .putLongBig(sequence)
                .put(new byte[2 * Long.BYTES + 1])
                .put(Byte.MAX_VALUE)
                .finish();
    }

    /** One is never deleted, or a process of the first release could write it again. */
    static boolean isSlot(Address address) {
        return address.isMutable() && address.serial() >= 0 && address.serial() <= Integer.MAX_VALUE;
    }
}
