package io.cairngraph.server.standby;

import io.cairngraph.store.Epochs;
import io.cairngraph.store.Snapshot;
import io.cairngraph.store.Store;
import io.cairngraph.store.rocks.CommitStream;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.apache.tinkerpop.shaded.jackson.databind.DeserializationFeature;
import org.apache.tinkerpop.shaded.jackson.databind.ObjectMapper;
import org.jspecify.annotations.Nullable;

/** What the two sides send each other. A request is one of these records as JSON, and so is a reply unless it has frames. */
final class Protocol {
    static final ObjectMapper JSON = new ObjectMapper().disable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES);
    /** How long the primary may keep a request before it answers that there is no news. */
    static final Duration POLL = Duration.ofSeconds(1);

    static final int PIECE_BYTES = 1 << 20;

    /** A reply with commits starts with one of these, the primary's newest commit, and its time in microseconds. */
    static final int COMMITS_HEADER = 1 + 2 * Long.BYTES;

    static final byte FRAMES = 0;
    /** As {@link #FRAMES}, from a primary whose commits wait for the next request. */
    static final byte AWAITED_FRAMES = 1;
    /** The standby is too far behind, or has commits that the primary lacks. */
    static final byte COPY_AFRESH = 2;

    private Protocol() {}

    /**
     * A server's spaces and users.
     *
     * @param id of its data folder
     * @param run differs each time that it starts
     * @param spaces without those that cannot be opened
     * @param users the text of the users' file, if there is one
     */
    record ServerState(
            String id,
            String run,
            List<String> names,
            Map<String, SpaceState> spaces,
            @Nullable String users) {}

    /** How far a space has come. */
    record SpaceState(Epochs epochs, long commit) {
        static SpaceState of(Store store) {
            try (Snapshot snapshot = store.snapshot()) {
                return new SpaceState(
                        Epochs.of(snapshot), CommitStream.of(store).durable());
            }
        }

        long lastSharedWith(SpaceState other) {
            return epochs.lastShared(commit, other.epochs, other.commit);
        }
    }

    /**
     * One of a series of requests that belong together. After any failure the standby starts another series.
     *
     * @param step counts from 0
     */
    record Series(String standby, String space, String id, long step) {
        Series next() {
            return new Series(standby, space, id, step + 1);
        }
    }

    /** Asks for the next frames. The first of a series gets those after the commit; each confirms the commit. */
    record Commits(Series series, long epoch, long commit) {}

    /** The sizes of a copy's files by name, or null while it is being prepared. */
    record Listing(@Nullable Map<String, Long> files) {}

    /** Asks for part of a copy's file, as one frame. */
    record Piece(Series series, String file, long offset) {}

    /** Names the server that is to take over. */
    record Handover(String address) {}
}
