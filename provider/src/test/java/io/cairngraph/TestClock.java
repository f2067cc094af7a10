package io.cairngraph;

import io.cairngraph.structure.Internals;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;

/** A clock that moves only when told to. It starts in the future, because a graph's own clock never goes back. */
public final class TestClock implements InstantSource {
    private volatile Instant now = Instant.parse("2200-01-01T00:00:00Z");

    /** Makes a graph read this clock, and sweep only when it is asked to. */
    public CairnGraph drive(CairnGraph graph) {
        Internals.of(graph).engine().sweeper().stop();
        Internals.of(graph).engine().clock().follow(this);
        return graph;
    }

    public synchronized void advance(Duration duration) {
        now = now.plus(duration);
    }

    @Override
    public Instant instant() {
        return now;
    }
}
