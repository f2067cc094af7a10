package io.cairngraph.server.execution;

import io.cairngraph.server.query.RequestException;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Where a request's results go. Only {@link #fail} may be called from a thread other than the request's. */
public interface Reply {
    /** Waits until the client has read most of its earlier replies, so that no work is done that would only pile up. */
    void awaitTurn() throws InterruptedException;

    /**
     * Takes a batch of results, whose elements it reads now, while their transaction is open. May wait for a slow
     * reader. The last batch, which may be empty, is held back until {@link #succeed}.
     *
     * @param patient hold back more than usual, since the request may have to run again
     */
    void add(List<@Nullable Object> batch, boolean last, boolean patient) throws InterruptedException;

    /** Forgets the results so far. False if some have been sent. */
    boolean retract();

    void succeed();

    /** After {@link #succeed}, waits until the client has nearly all. If the time ends first, its connection is closed. */
    void awaitSent(Duration time);

    /** Ends the reply with an error, unless it has ended. */
    void fail(RequestException failure);
}
