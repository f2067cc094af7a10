package io.cairngraph.ignite.cell;

import io.cairngraph.OutcomeUnknownException;
import io.cairngraph.UnavailableException;
import io.cairngraph.codec.Bytes;
import java.util.Arrays;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** One cell that processes change by compare-and-set. No value may ever come back once it has been replaced. */
public record Register(Cells cells, Address address) {
    private static final int READS_PER_ATTEMPT = 4;

    /**
     * What a cell held after an attempt to change it.
     *
     * @param doubtful whether the change may have been applied and then replaced
     */
    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    public record Outcome(byte[] found, boolean doubtful) {}

    public byte @Nullable [] get() {
        return cells.get(address);
    }

    /**
     * Tries until the cell no longer holds {@code expected}.
     *
     * <p>Ignite compares under a lock, which it gives up when replication times out, although the write may still be applied. A
     * rival's can then pass the same comparison. Of two such inserts both stay, and every read gives the same one, so an insert is
     * read back. Of two replacements the later stays, so one whose answer was lost is confirmed under the lock.
     *
     * @throws OutcomeUnknownException if the cluster stays away or the link is closed
     */
    public Outcome swap(byte @Nullable [] expected, byte[] value) {
        Deadline deadline = new Deadline(cells.timeout());
        UnavailableException doubt = null;
        boolean inserted = false;
        try {
            int round = 0;
            do {
                try {
                    // Most failures mean that a rival holds the cell, and reading on is the cheapest way to see it win.
                    if (round++ % READS_PER_ATTEMPT == 0 && cells.replace(address, expected, value)) {
                        if (expected != null) {
                            return new Outcome(value, false);
                        }
                        inserted = true;
                    }
                } catch (UnavailableException e) {
                    doubt = e;
                }
                byte[] found = cells.get(address);
                if (found != null
                        && !Arrays.equals(found, expected)
                        && (expected == null || !Arrays.equals(found, value) || stays(value))) {
                    return new Outcome(found, doubt != null || inserted);
                }
            } while (deadline.pause());
            throw doubt != null ? doubt : new UnavailableException("The cluster keeps refusing a write.");
        } catch (IllegalStateException closedOrUnavailable) {
            throw new OutcomeUnknownException(
                    "The link to the cluster was lost during a commit, which is applied whole or not at all. Look for"
                            + " its effect before running it again.",
                    closedOrUnavailable);
        }
    }

    private boolean stays(byte[] value) {
        try {
            return cells.replace(address, value, value);
        } catch (UnavailableException e) {
            return false;
        }
    }

    /** Empty until the first {@link #update}. */
    public byte[] read() {
        return content(get());
    }

    /** Stores and returns what the change makes of the content. The change runs again after a race. */
    public byte[] update(UnaryOperator<byte[]> change) {
        Deadline deadline = new Deadline(cells.timeout());
        byte[] stored = get();
        do {
            byte[] content = change.apply(content(stored));
            if (Arrays.equals(content, content(stored))) {
                return content;
            }
            // The random start keeps a value from ever coming back.
            byte[] value = new Bytes(Long.BYTES + content.length)
                    .putLongBig(ThreadLocalRandom.current().nextLong())
                    .put(content)
                    .finish();
            stored = swap(stored, value).found();
            if (Arrays.equals(stored, value)) {
                return content;
            }
        } while (deadline.pause());
        throw new UnavailableException("Other servers kept changing the same setting. Try again.");
    }

    private static byte[] content(byte @Nullable [] stored) {
        return stored == null ? Bytes.EMPTY : Arrays.copyOfRange(stored, Long.BYTES, stored.length);
    }
}
