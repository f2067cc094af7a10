package io.cairngraph.engine.record;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** What reading a key gives where a vertex has more than one value for it. No property value has this class. */
public record MultiValue(List<Object> values) {
    /** The values behind the result of a read, however many. */
    public static List<Object> of(@Nullable Object read) {
        if (read instanceof MultiValue multi) {
            return multi.values;
        }
        return read == null ? List.of() : List.of(read);
    }
}
