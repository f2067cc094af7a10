package io.cairngraph.process.exec;

import io.cairngraph.catalog.Ordinals;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The source of a pipeline that copies of it on other cores can share. */
public interface Divisible {
    /** Starts reading. If that means many vertices, it reads none and returns them; otherwise null. */
    @Nullable
    List<Ordinals.Range> divide();

    /** Goes on with a part of those vertices, and nothing else. */
    void read(List<Ordinals.Range> part);
}
