package io.cairngraph.codec;

import io.cairngraph.StorageException;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A stored map of named values, read with their types. One that is missing or of another type is damage. */
public record Fields(Map<String, Object> values) {
    @SuppressWarnings("unchecked")
    public static Fields of(Object decoded) {
        if (!(decoded instanceof Map<?, ?>)) {
            throw new StorageException("A stored record is damaged: it is " + decoded + " and not a map");
        }
        return new Fields((Map<String, Object>) decoded);
    }

    public <V> V get(String name, Class<V> type) {
        Object value = values.get(name);
        if (!type.isInstance(value)) {
            throw new StorageException("A stored record is damaged: " + values + " has no proper " + name);
        }
        return type.cast(value);
    }

    public <V> @Nullable V find(String name, Class<V> type) {
        return values.containsKey(name) ? get(name, type) : null;
    }

    public Fields nested(String name) {
        return of(get(name, Map.class));
    }

    public List<Fields> list(String name) {
        List<?> items = get(name, List.class);
        return items.stream().map(Fields::of).toList();
    }
}
