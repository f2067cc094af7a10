package io.cairngraph.concurrent;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.apache.tinkerpop.gremlin.process.traversal.util.TraversalInterruptedException;
import org.junit.jupiter.api.Test;

class WorkersTest {
    private final CountDownLatch started = new CountDownLatch(1);
    private final AtomicInteger running = new AtomicInteger();

    @Test
    void nestedRunsFinishHoweverFewThreadsAreFree() {
        assertThat(leaves(5)).isEqualTo(1024);
    }

    private static int leaves(int depth) {
        return depth == 0
                ? 1
                : new Workers(4, () -> {})
                        .map(4, part -> leaves(depth - 1)).stream()
                                .mapToInt(sum -> sum)
                                .sum();
    }

    @Test
    void forksGiveTheirResultsWithOrWithoutHelpers() {
        for (int count : new int[] {1, 2, 64}) {
            try (Workers workers = new Workers(count, () -> {})) {
                List<Workers.Fork<Integer>> forks = IntStream.range(0, 1000)
                        .mapToObj(i -> workers.fork(() -> workers.fork(() -> i).join()))
                        .toList();
                assertThat(forks.stream().map(Workers.Fork::join))
                        .isEqualTo(IntStream.range(0, 1000).boxed().toList());
            }
        }
    }

    @Test
    void anInterruptOfTheOwnerReachesABlockedHelper() {
        assertThatThrownBy(() -> besideABlockedHelper(
                        new Workers(2, () -> {}), () -> Thread.currentThread().interrupt()))
                .isInstanceOf(TraversalInterruptedException.class);
        assertThat(running).hasValue(0);
        assertThat(Thread.interrupted()).isFalse();
    }

    @Test
    void cancellingReachesABlockedHelper() {
        AtomicBoolean cancelled = new AtomicBoolean();
        Workers workers = new Workers(2, () -> {
            if (cancelled.get()) {
                throw new CancellationException();
            }
        });
        assertThatThrownBy(() -> besideABlockedHelper(workers, () -> cancelled.set(true)))
                .isInstanceOf(CancellationException.class);
        assertThat(running).hasValue(0);
    }

    @Test
    void theFirstFailureIsTheOneThrown() {
        assertThatThrownBy(() -> besideABlockedHelper(new Workers(2, () -> {}), () -> {
                    throw new ArithmeticException();
                }))
                .isInstanceOf(ArithmeticException.class);
        assertThat(running).hasValue(0);
    }

    @Test
    void closingEndsForkedWork() {
        try (Workers workers = new Workers(2, () -> {})) {
            workers.fork(this::block);
            await(started);
        }
        assertThat(running).hasValue(0);
    }

    private void besideABlockedHelper(Workers workers, Runnable owner) {
        workers.run(2, 1, (worker, from, to) -> {
            if (worker == 0) {
                await(started);
                owner.run();
            } else {
                block();
            }
        });
    }

    private boolean block() {
        running.incrementAndGet();
        started.countDown();
        try {
            await(new CountDownLatch(1));
            return true;
        } finally {
            running.decrementAndGet();
        }
    }

    private static void await(CountDownLatch latch) {
        try {
            latch.await();
        } catch (InterruptedException e) {
            throw new IllegalStateException(e);
        }
    }
}
