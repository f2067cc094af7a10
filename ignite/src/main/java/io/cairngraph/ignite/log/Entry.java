package io.cairngraph.ignite.log;

import io.cairngraph.StorageException;
import io.cairngraph.codec.Bytes;
import io.cairngraph.codec.Values;
import io.cairngraph.ignite.cell.Packing;
import io.cairngraph.store.Frame;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import java.util.UUID;

/**
 * One step in a space's history.
 *
 * @param id random, so that a writer who lost the answer can tell its entry from another's
 * @param leases all that are held after it, by name
 * @param time in microseconds by its writer's clock, for an archive alone; 0 from a release that wrote none
 */
public record Entry(long sequence, UUID id, Map<String, Hold> leases, Event event, long time) {
    private static final int COMMITS = 0;
    private static final int CHECKPOINTED = 1;
    private static final int INGESTED = 2;
    private static final int SWEPT = 3;

    /** One that is made now. */
    public Entry(long sequence, UUID id, Map<String, Hold> leases, Event event) {
        this(sequence, id, leases, event, Frame.micros(Instant.now()));
    }

    byte[] encode() {
        Bytes out = new Bytes(256)
                .putLongBig(sequence)
                .putLongBig(id.getMostSignificantBits())
                .putLongBig(id.getLeastSignificantBits());
        Packing.putList(
                out,
                leases.entrySet(),
                lease -> Packing.putBytes(out, Values.utf8(lease.getKey()))
                        .putLongBig(lease.getValue().process())
                        .putLongBig(lease.getValue().token())
                        .putLongBig(lease.getValue().renewedAt()));
        if (event instanceof Event.Commits batch) {
            Packing.putList(out.put(COMMITS), batch.commits(), commit -> commit.writeTo(out));
        } else if (event instanceof Event.Checkpointed tree) {
            tree.checkpoint().writeTo(out.put(CHECKPOINTED));
        } else if (event instanceof Event.Ingested tree) {
            tree.checkpoint().writeTo(out.put(INGESTED));
        } else {
            out.put(SWEPT);
        }
        return out.putLongBig(time).finish();
    }

    static Entry decode(byte[] stored) {
        ByteBuffer in = ByteBuffer.wrap(stored);
        long sequence = in.getLong();
        UUID id = new UUID(in.getLong(), in.getLong());
        Map<String, Hold> leases = new HashMap<>();
        for (int left = Packing.count(in); left > 0; left--) {
            leases.put(
                    new String(Packing.bytes(in), StandardCharsets.UTF_8),
                    new Hold(in.getLong(), in.getLong(), in.getLong()));
        }
        Event event = switch (in.get()) {
            case COMMITS -> new Event.Commits(Packing.list(in, () -> LoggedCommit.read(in)));
            case CHECKPOINTED -> new Event.Checkpointed(Checkpoint.read(in));
            case INGESTED -> new Event.Ingested(Checkpoint.read(in));
            case SWEPT -> new Event.Swept();
            default -> throw new StorageException("The graph's log has an entry that this release cannot read.");
        };
        return new Entry(sequence, id, leases, event, in.hasRemaining() ? in.getLong() : 0);
    }
}
