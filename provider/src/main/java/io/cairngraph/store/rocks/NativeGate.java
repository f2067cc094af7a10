package io.cairngraph.store.rocks;

import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;

/** Keeps native calls and the closing of the database apart: a call after a close would crash the JVM. */
final class NativeGate {
    private final AtomicInteger calls = new AtomicInteger();
    private volatile boolean closed;

    /** On success the caller must {@link #leave}. */
    boolean tryEnter() {
        calls.incrementAndGet();
        if (closed) {
            leave();
            return false;
        }
        return true;
    }

    void enter() {
        if (!tryEnter()) {
            throw closedError();
        }
    }

    void leave() {
        calls.decrementAndGet();
    }

    boolean isOpen() {
        return !closed;
    }

    /** Lets a long call give up, so that closing need not wait for it. */
    void checkOpen() {
        if (closed) {
            throw closedError();
        }
    }

    /** Returns once no call is under way; false if it was closed already. */
    synchronized boolean close() {
        if (closed) {
            return false;
        }
        closed = true;
        while (calls.get() > 0) {
            LockSupport.parkNanos(100_000);
        }
        return true;
    }

    private static IllegalStateException closedError() {
        return new IllegalStateException("The graph is closed");
    }
}
