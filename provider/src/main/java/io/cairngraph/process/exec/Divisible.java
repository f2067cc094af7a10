package io.cairngraph.process.exec;

import io.cairngraph.catalog.Ordinals;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The source of a pipeline that copies of it on other cores can share. */
public interface Divisible {
    /** Starts reading. If that means many vertices, or the edges of many, it reads none and returns them; otherwise null. */
    @Nullable
    List<Ordinals.Range> divide();

    /** Goes on with a part of what the first of the copies has divided, and nothing else. */
    void read(Divisible first, List<Ordinals.Range> part);
}
