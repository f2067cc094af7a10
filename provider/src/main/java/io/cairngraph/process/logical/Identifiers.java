package io.cairngraph.process.logical;

import java.util.Arrays;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The ids of {@code V()} or {@code E()}, as a parameter. An element stands for its id. */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
public record Identifiers(@Nullable Object[] ids) {
    @Override
    public String toString() {
        return Arrays.stream(ids).map(String::valueOf).collect(Collectors.joining(", "));
    }
}
