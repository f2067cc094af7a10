package io.cairngraph.process.query;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.ForkJoinTask;
import java.util.function.Supplier;
import org.apache.tinkerpop.gremlin.process.traversal.util.TraversalInterruptedException;

/** Parts of one query that run on other cores, while its own thread does a part too. */
final class Workers<R> {
    static final int COUNT =
            Math.min(Runtime.getRuntime().availableProcessors(), ForkJoinPool.getCommonPoolParallelism() + 1);

    private final List<Run> runs = new ArrayList<>();
    private final List<ForkJoinTask<?>> tasks = new ArrayList<>();
    private final List<CompletableFuture<R>> results = new ArrayList<>();

    /** @param run from {@link Run#forWorker}, and used by nothing but the work */
    void start(Run run, Supplier<R> work) {
        CompletableFuture<R> result = new CompletableFuture<>();
        runs.add(run);
        results.add(result);
        tasks.add(ForkJoinPool.commonPool().submit(() -> {
            try {
                result.complete(work.get());
            } catch (RuntimeException | Error e) {
                result.completeExceptionally(e);
            }
        }));
    }

    /**
     * Does this thread's part, which may start workers, and returns their results in the order of their starts. However it
     * ends, no worker is still reading afterwards.
     */
    List<R> alongside(Runnable ownPart) {
        try {
            ownPart.run();
            if (tasks.isEmpty()) {
                return List.of();
            }
            // Last first, since those that no core has taken yet can then be run right here.
            for (int i = tasks.size() - 1; i >= 0; i--) {
                tasks.get(i).get();
            }
            return results.stream().map(CompletableFuture::join).toList();
        } catch (InterruptedException e) {
            throw new TraversalInterruptedException();
        } catch (CompletionException | ExecutionException e) {
            if (e.getCause() instanceof Error error) {
                throw error;
            }
            throw e.getCause() instanceof RuntimeException cause ? cause : new IllegalStateException(e);
        } finally {
            if (!tasks.isEmpty()) {
                runs.forEach(Run::stop);
                tasks.forEach(ForkJoinTask::quietlyJoin);
                runs.clear();
                tasks.clear();
                results.clear();
            }
        }
    }
}
