package io.cairngraph.ignite.cell;

import io.cairngraph.UnavailableException;
import io.cairngraph.codec.Bytes;
import java.util.Arrays;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** One cell that is changed in place. A {@linkplain Cells late write} can undo a change, so it suits only what may be lost. */
public record PlainCell(Cells cells, Address address) {
    /** Empty until the first {@link #update}. */
    public byte[] read() {
        return content(cells.get(address));
    }

    /** Stores what the change makes of the content. The change runs again after a race or a lost answer. */
    public void update(UnaryOperator<byte[]> change) {
        while (true) {
            byte[] stored = cells.get(address);
            byte[] content = change.apply(content(stored));
            if (Arrays.equals(content, content(stored)) || replace(stored, stamped(content))) {
                return;
            }
        }
    }

    /** Tries until there is an answer. False may be the work of an earlier attempt. */
    public boolean replace(byte @Nullable [] expected, byte[] value) {
        Deadline deadline = new Deadline(cells.timeout());
        while (true) {
            try {
                return cells.replace(address, expected, value);
            } catch (UnavailableException e) {
                if (!deadline.pause()) {
                    throw e;
                }
            }
        }
    }

    /** The random start tells it from every other writing of the same content. */
    static byte[] stamped(byte[] content) {
        return new Bytes(Long.BYTES + content.length)
                .putLongBig(ThreadLocalRandom.current().nextLong())
                .put(content)
                .finish();
    }

    static byte[] content(byte @Nullable [] stored) {
        return stored == null ? Bytes.EMPTY : Arrays.copyOfRange(stored, Long.BYTES, stored.length);
    }
}
