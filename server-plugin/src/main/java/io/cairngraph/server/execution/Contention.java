package io.cairngraph.server.execution;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import java.time.Duration;
import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;

/**
 * Makes writes that keep conflicting take turns. Of many large overlapping transactions only about one in a round can
 * commit, and the others' work is lost; a few at a time finish sooner.
 *
 * <p>Requests of one kind get a gate at their first conflict. As with TCP's window, each conflict narrows it and each
 * commit widens it, so writes that seldom conflict go on sharing their syncs. It affects only speed. Thread-safe.
 */
final class Contention {
    private static final double FIRST_WIDTH = 16;
    private static final double GREATEST_WIDTH = 256;
    private static final double AFTER_CONFLICT = 0.7;
    private static final double AFTER_COMMIT = 1.04;

    /** Requests with the same steps, from one user in one space. */
    record Kind(String space, String user, int shape) {}

    private final long patienceNanoseconds;
    private final Cache<Kind, Gate> gates = Caffeine.newBuilder()
            .maximumSize(1_000)
            .expireAfterAccess(Duration.ofSeconds(10))
            .executor(Runnable::run)
            .build();

    /** @param patience how long a gate may stand still before it lets one more in, so that no slow request blocks it */
    Contention(Duration patience) {
        this.patienceNanoseconds = patience.toNanos();
    }

    /** Waits until a request may try. It must then end the turn. */
    Turn await(Kind kind) throws InterruptedException {
        Gate gate = gates.getIfPresent(kind);
        if (gate != null) {
            gate.enter();
        }
        return new Turn(kind, gate);
    }

    final class Turn {
        private final Kind kind;
        private final @Nullable Gate gate;

        private Turn(Kind kind, @Nullable Gate gate) {
            this.kind = kind;
            this.gate = gate;
        }

        void end(boolean conflicted) {
            if (gate != null) {
                gate.leave(conflicted ? AFTER_CONFLICT : AFTER_COMMIT);
            } else if (conflicted) {
                gates.asMap().computeIfAbsent(kind, unused -> new Gate());
            }
        }
    }

    private final class Gate {
        private final ReentrantLock lock = new ReentrantLock(true);
        private final Condition room = lock.newCondition();
        private double width = FIRST_WIDTH;
        private int inside;
        private long lastEntry = System.nanoTime();

        void enter() throws InterruptedException {
            lock.lock();
            try {
                while (inside >= (int) width) {
                    long left = lastEntry + patienceNanoseconds - System.nanoTime();
                    if (left <= 0) {
                        break;
                    }
                    room.awaitNanos(left);
                }
                inside++;
                lastEntry = System.nanoTime();
            } finally {
                lock.unlock();
            }
        }

        void leave(double factor) {
            lock.lock();
            try {
                inside--;
                width = Math.max(1, Math.min(GREATEST_WIDTH, width * factor));
                for (int free = (int) width - inside; free > 0 && lock.hasWaiters(room); free--) {
                    room.signal();
                }
            } finally {
                lock.unlock();
            }
        }
    }
}
