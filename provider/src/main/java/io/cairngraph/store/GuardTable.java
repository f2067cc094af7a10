package io.cairngraph.store;

import com.carrotsearch.hppc.LongLongHashMap;
import io.cairngraph.store.Commit.Guard;
import io.cairngraph.store.Commit.Mode;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Remembers which commit last took each guard. It keeps two generations and forgets the older one when no open snapshot
 * precedes it, or when an idle transaction would make it grow without end. Not thread-safe.
 */
public final class GuardTable {
    private static final int SMALL = 1 << 12;
    /** A guard takes up to 50 bytes, so two generations stay within a tenth of the heap. */
    private static final long LARGE = Math.min(1 << 20, Runtime.getRuntime().maxMemory() >> 10);

    private static final class Generation {
        final LongLongHashMap shared = new LongLongHashMap();
        final LongLongHashMap exclusive = new LongLongHashMap();
        long lastCommit;

        boolean refuses(Guard guard) {
            return lastCommit > guard.since()
                    && (exclusive.get(guard.name()) > guard.since()
                            || (guard.mode() == Mode.EXCLUSIVE && shared.get(guard.name()) > guard.since()));
        }
    }

    private Generation young = new Generation();
    private Generation old = new Generation();
    private long horizon;

    public @Nullable GuardViolation check(List<Guard> guards) {
        for (Guard guard : guards) {
            if (guard.since() < horizon || young.refuses(guard) || old.refuses(guard)) {
                return new GuardViolation(guard.name(), guard.since() < horizon);
            }
        }
        return null;
    }

    public void record(List<Guard> guards, long number, long oldestSnapshot) {
        int size = young.shared.size() + young.exclusive.size();
        if (size > LARGE || (size > SMALL && old.lastCommit <= oldestSnapshot)) {
            horizon = Math.max(horizon, old.lastCommit);
            old = young;
            young = new Generation();
        }
        young.lastCommit = number;
        for (Guard guard : guards) {
            if (guard.mode() != Mode.CHECK) {
                (guard.mode() == Mode.SHARED ? young.shared : young.exclusive).put(guard.name(), number);
            }
        }
    }

    public void failAllBefore(long number) {
        horizon = number;
    }
}
