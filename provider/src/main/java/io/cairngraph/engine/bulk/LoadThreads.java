package io.cairngraph.engine.bulk;

import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.apache.commons.lang3.concurrent.BasicThreadFactory;
import org.apache.commons.lang3.exception.ExceptionUtils;

/** The threads of a load, and how an interrupt ends it. */
public final class LoadThreads {
    private LoadThreads() {}

    public static ExecutorService start(int count) {
        return Executors.newFixedThreadPool(
                count,
                new BasicThreadFactory.Builder()
                        .namingPattern("cairn-load-%d")
                        .daemon(true)
                        .build());
    }

    public static void checkInterrupt() {
        if (Thread.currentThread().isInterrupted()) {
            throw interrupted();
        }
    }

    /** Throws what the task threw, as it is. */
    public static <R> R await(Future<R> task) {
        try {
            return task.get();
        } catch (ExecutionException e) {
            return ExceptionUtils.rethrow(e.getCause());
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw interrupted();
        }
    }

    private static CancellationException interrupted() {
        return new CancellationException("The load was interrupted, and changed nothing.");
    }
}
