package io.cairngraph.process.exec;

import io.cairngraph.catalog.Ordinals;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The source of a pipeline that copies of it on other cores can share. */
public interface Divisible {
    /** Starts reading. If that means many vertices, or the edges of many, it reads none and returns them; otherwise null. */
    @Nullable
    List<Ordinals.Range> divide();

    /** Before a copy reads a part: takes over what the source that was divided has planned. */
    default void follow(Divisible divided) {}

    /** Goes on with a part of those vertices, and nothing else. */
    void read(List<Ordinals.Range> part);
}
