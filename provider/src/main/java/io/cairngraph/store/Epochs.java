package io.cairngraph.store;

import io.cairngraph.codec.Bytes;
import io.cairngraph.codec.Keys;
import java.security.SecureRandom;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;

/**
 * The line of descent of a store. Two copies that go their own ways use the same commit numbers for different commits, so
 * each restore and promotion starts an epoch with a random id. An epoch and a number name one commit everywhere.
 *
 * @param all oldest first, and never empty
 */
public record Epochs(List<Epoch> all) {
    /**
     * One stretch of commits.
     *
     * @param first the number of its first commit
     * @param promoted whether a standby took over, as opposed to a return to an earlier state
     */
    public record Epoch(long id, long first, boolean promoted) {}

    public Epochs {
        all = List.copyOf(all);
    }

    public static Epochs of(Snapshot snapshot) {
        // The first is not stored. The space's header, with its random base of ids, sets it apart from other spaces'.
        byte[] header = Objects.requireNonNullElse(snapshot.get(Keys.catalog(0, 0, 0)), Bytes.EMPTY);
        List<Epoch> all = new ArrayList<>(List.of(new Epoch(Bytes.hash(header, 0, header.length) >>> 1, 0, false)));
        snapshot.scan(KeyRange.withPrefix(Keys.systemPrefix(Keys.EPOCH)), entry -> {
            byte[] value = entry.value();
            all.add(new Epoch(Bytes.longLittle(value, 0), Keys.systemId(entry.key()), value[Long.BYTES] != 0));
            return true;
        });
        return new Epochs(all);
    }

    /** Makes a commit, which must get this number, the first of a new epoch. */
    public static void begin(Commit commit, long number, boolean promoted) {
        commit.writes()
                .put(
                        Keys.system(Keys.EPOCH, number),
                        new Bytes(Long.BYTES + 1)
                                .putLongLittle(new SecureRandom().nextLong() >>> 1)
                                .put(promoted ? 1 : 0)
                                .finish());
    }

    public Epoch current() {
        return all.get(all.size() - 1);
    }

    /**
     * The last commit that this store, which has reached one number, shares with another. Below 1 if they are not related.
     */
    public long lastShared(long number, Epochs other, long otherNumber) {
        int shared = 0;
        while (shared < all.size()
                && shared < other.all.size()
                && all.get(shared).equals(other.all.get(shared))) {
            shared++;
        }
        return shared == 0 ? 0 : Math.min(endOf(shared - 1, number), other.endOf(shared - 1, otherNumber));
    }

    /** Whether a commit of an epoch is one of this store's, or would be once the store gets that far. */
    public boolean includes(long epochId, long number) {
        return IntStream.range(0, all.size())
                .anyMatch(i -> all.get(i).id() == epochId && number <= endOf(i, Long.MAX_VALUE));
    }

    /** Whether this store took over from another, which has started no epoch of its own since. */
    public boolean succeeds(Epochs other) {
        int shared = other.all.size();
        return all.size() > shared
                && all.subList(0, shared).equals(other.all)
                && all.get(shared).promoted();
    }

    /** Whether a commit of an epoch is one of this store's, with no restore since. */
    public boolean continues(long epochId, long number) {
        for (int i = all.size() - 1; i >= 0; i--) {
            if (all.get(i).id() == epochId) {
                return number <= endOf(i, Long.MAX_VALUE);
            }
            if (!all.get(i).promoted()) {
                break;
            }
        }
        return false;
    }

    private long endOf(int position, long newest) {
        return position + 1 < all.size() ? all.get(position + 1).first() - 1 : newest;
    }
}
