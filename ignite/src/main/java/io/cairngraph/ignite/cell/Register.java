package io.cairngraph.ignite.cell;

import io.cairngraph.UnavailableException;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * A value that processes change now and then, as a series of versions. Each leaves a few small cells for good, since only a cell's
 * existence is safe from late writes. Safe for many threads.
 */
public final class Register {
    private static final int SERIES = 1;

    /** Stands for a version that has a successor. It is shorter than any real one. */
    private static final byte[] SUPERSEDED = {0};

    @SuppressWarnings("ArrayRecordComponent") // Never compared or hashed.
    private record Version(long number, byte[] content) {}

    private final Consensus versions;
    private final PlainCell origin;
    private final AtomicReference<@Nullable Version> known = new AtomicReference<>();

    /**
     * @param space which can hold one register
     * @param origin has version 0, if the register dates from format 1
     */
    public Register(long space, PlainCell origin) {
        this.versions = new Consensus(origin.cells(), space, SERIES);
        this.origin = origin;
    }

    /** Empty until the first {@link #update}. */
    public byte[] read() {
        return newest().content().clone();
    }

    /** Stores and returns what the change makes of the content. The change runs again after a race, and rarely on its own result. */
    public byte[] update(UnaryOperator<byte[]> change) {
        Deadline deadline = new Deadline(origin.cells().timeout());
        do {
            Version last = newest();
            byte[] content = change.apply(last.content().clone());
            if (Arrays.equals(content, last.content())) {
                return content;
            }
            byte[] value = PlainCell.stamped(content);
            if (Arrays.equals(versions.propose(last.number() + 1, value, false), value)) {
                remember(new Version(last.number() + 1, content.clone()));
                discard(last);
                return content;
            }
        } while (deadline.pause());
        throw new UnavailableException("Other servers kept changing the same setting. Try again.");
    }

    /** It may be large, or hold the hash of an old password. */
    private void discard(Version version) {
        try {
            if (version.number() > 0) {
                versions.overwrite(version.number(), SUPERSEDED);
            }
        } catch (IllegalStateException closedOrUnavailable) {
            // The update stands all the same.
        }
    }

    private Version newest() {
        Version start = known.get();
        long floor = start == null ? 0 : start.number();
        while (true) {
            long begun = lastBegun(floor);
            // The last may not be chosen yet. The one before it is.
            for (long number = begun; ; number--) {
                if (start != null && number == start.number()) {
                    return start;
                }
                if (number == 0) {
                    return remember(new Version(0, origin.read()));
                }
                List<byte[]> chosen = versions.read(number, 1);
                if (!chosen.isEmpty()) {
                    if (!Arrays.equals(chosen.get(0), SUPERSEDED)) {
                        return remember(new Version(number, PlainCell.content(chosen.get(0))));
                    }
                    floor = number;
                    break;
                }
            }
        }
    }

    /** An exponential search, which takes one read if there is nothing after the floor. */
    private long lastBegun(long floor) {
        long last = floor;
        long step = 1;
        for (; versions.isBegun(last + step); step *= 2) {
            last += step;
        }
        for (step /= 2; step > 0; step /= 2) {
            last += versions.isBegun(last + step) ? step : 0;
        }
        return last;
    }

    private Version remember(Version version) {
        known.updateAndGet(other -> other != null && other.number() > version.number() ? other : version);
        return version;
    }
}
