package io.cairngraph.ignite.log;

import com.carrotsearch.hppc.LongLongHashMap;
import com.carrotsearch.hppc.cursors.LongLongCursor;
import io.cairngraph.codec.Bytes;
import io.cairngraph.ignite.cell.Packing;
import io.cairngraph.ignite.tree.PageRef;
import io.cairngraph.store.Commit;
import io.cairngraph.store.KeyRange;
import io.cairngraph.store.Writes;
import java.nio.ByteBuffer;
import java.util.List;

/**
 * A commit within an entry.
 *
 * @param body the commit's bytes if they are short, and otherwise empty
 * @param page where longer bytes are, and otherwise {@link PageRef#EMPTY}
 * @param countersBefore the value of each counter that the commit changes, so that a replay reads nothing
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared or hashed.
public record LoggedCommit(byte[] body, PageRef page, LongLongHashMap countersBefore) {
    private static final List<Writes.Kind> KINDS = List.of(Writes.Kind.INSERT, Writes.Kind.UPDATE, Writes.Kind.DELETE);
    private static final List<Commit.Mode> MODES =
            List.of(Commit.Mode.CHECK, Commit.Mode.SHARED, Commit.Mode.EXCLUSIVE);

    public boolean isInline() {
        return body.length > 0;
    }

    /** All that a replay needs. The commit's writes must be sorted. */
    public static byte[] encode(Commit commit) {
        Bytes out = new Bytes(256);
        Writes writes = commit.writes();
        Packing.putCount(out, writes.size());
        for (int i = 0; i < writes.size(); i++) {
            Packing.putBytes(Packing.putBytes(out.put(KINDS.indexOf(writes.kind(i))), writes.key(i)), writes.value(i));
        }
        Packing.putList(
                out,
                commit.deletedRanges(),
                range -> Packing.putBytes(Packing.putBytes(out, range.from()), range.to()));
        Packing.putList(out, commit.records(), record -> Packing.putBytes(out, record));
        Packing.putList(
                out,
                commit.guards().stream()
                        .filter(guard -> guard.mode() != Commit.Mode.CHECK)
                        .toList(),
                guard -> out.putLongBig(guard.name()).put(MODES.indexOf(guard.mode())));
        putCounters(out, commit.counters());
        return out.finish();
    }

    public static Commit decode(byte[] bytes) {
        ByteBuffer in = ByteBuffer.wrap(bytes);
        Commit commit = new Commit();
        for (int left = Packing.count(in); left > 0; left--) {
            commit.writes().add(KINDS.get(in.get()), Packing.bytes(in), Packing.bytes(in));
        }
        commit.writes().sort();
        Packing.list(in, () -> new KeyRange(Packing.bytes(in), Packing.bytes(in)))
                .forEach(commit::deleteRange);
        Packing.list(in, () -> Packing.bytes(in)).forEach(commit::record);
        for (int left = Packing.count(in); left > 0; left--) {
            commit.guard(in.getLong(), MODES.get(in.get()), 0);
        }
        commit.counters().putAll(counters(in));
        return commit;
    }

    void writeTo(Bytes out) {
        Packing.putBytes(out, body);
        if (!isInline()) {
            page.writeTo(out);
        }
        putCounters(out, countersBefore);
    }

    static LoggedCommit read(ByteBuffer in) {
        byte[] body = Packing.bytes(in);
        return new LoggedCommit(body, body.length > 0 ? PageRef.EMPTY : PageRef.read(in), counters(in));
    }

    private static void putCounters(Bytes out, LongLongHashMap counters) {
        Packing.putCount(out, counters.size());
        for (LongLongCursor counter : counters) {
            out.putLongBig(counter.key).putLongBig(counter.value);
        }
    }

    private static LongLongHashMap counters(ByteBuffer in) {
        LongLongHashMap counters = new LongLongHashMap();
        for (int left = Packing.count(in); left > 0; left--) {
            counters.put(in.getLong(), in.getLong());
        }
        return counters;
    }
}
