package io.cairngraph.server.execution;

import static org.assertj.core.api.Assertions.assertThat;

import io.cairngraph.QueryTooLargeException;
import io.cairngraph.TransactionTooLargeException;
import java.util.stream.Stream;
import org.apache.tinkerpop.gremlin.util.message.ResponseStatusCode;
import org.junit.jupiter.api.Test;

class FailuresTest {
    @Test
    void everyGuardOnMemoryGivesOneStatus() {
        assertThat(Stream.of(
                                new QueryTooLargeException(1 << 20),
                                new IllegalStateException(new QueryTooLargeException(1 << 20, "paths")),
                                new TransactionTooLargeException("too big"),
                                new OutOfMemoryError(),
                                MemoryGuard.outOfMemory(1 << 20))
                        .map(failure -> Failures.explain(failure, 1 << 20).status()))
                .containsOnly(ResponseStatusCode.SERVER_ERROR);
    }
}
