package io.cairngraph;

import io.cairngraph.engine.feed.Feed;
import io.cairngraph.structure.BaseGraph;
import io.cairngraph.structure.Internals;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A space's committed changes, in order.
 *
 * <pre>{@code
 * for (GraphChange change : graph.feed().read(position, 1000)) {
 *     handle(change);
 *     position = change.position();
 * }
 * }</pre>
 */
public final class ChangeFeed {
    private final BaseGraph graph;
    private final Feed feed;

    ChangeFeed(BaseGraph graph) {
        this.graph = graph;
        this.feed = Internals.of(graph).engine().feed();
    }

    /** Records every commit from now on, and keeps it at least this long. Calling it again changes the time. */
    public void enable(Duration retention) {
        feed.enable(retention);
    }

    /** Stops recording, and discards what was recorded. */
    public void disable() {
        feed.disable();
    }

    /** Empty while the feed is off. */
    public Optional<Duration> retention() {
        return feed.status().map(Feed.Status::retention);
    }

    /** The position after everything that is committed now. */
    public String newestPosition() {
        return feed.status().orElseThrow(Feed::isOff).newest();
    }

    /**
     * Up to {@code limit} changes after a position, or with null from the oldest that is kept. Empty only if there are none.
     *
     * @throws IllegalStateException if the feed is off, or has discarded changes after that position
     */
    public List<GraphChange> read(@Nullable String after, int limit) {
        return feed.read(after, limit, Internals.of(graph).access());
    }
}
