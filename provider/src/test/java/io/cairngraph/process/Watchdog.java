package io.cairngraph.process;

import java.util.Timer;
import java.util.TimerTask;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Interrupts work that takes too long. It counts its own beats, so a process that was stopped for a while is not late. */
final class Watchdog {
    private static final Watchdog INSTANCE = new Watchdog();

    private @Nullable Thread watched;
    private int secondsLeft;

    private Watchdog() {
        TimerTask beat = new TimerTask() {
            @Override
            public void run() {
                beat();
            }
        };
        new Timer("watchdog", true).schedule(beat, 1000, 1000);
    }

    /** For one thread at a time. */
    static <R> R within(int seconds, Supplier<R> work) {
        INSTANCE.watch(Thread.currentThread(), seconds);
        try {
            return work.get();
        } finally {
            INSTANCE.watch(null, 0);
            boolean unused = Thread.interrupted();
        }
    }

    private synchronized void watch(@Nullable Thread thread, int seconds) {
        watched = thread;
        secondsLeft = seconds;
    }

    private synchronized void beat() {
        if (watched != null && secondsLeft-- == 0) {
            watched.interrupt();
        }
    }
}
