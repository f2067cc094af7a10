package io.cairngraph.engine.tx;

import io.cairngraph.codec.Keys;
import io.cairngraph.codec.Values;
import io.cairngraph.store.KeyRange;
import java.util.Map;
import java.util.SortedSet;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Reads the space's named values. {@link Editor#putVariable} writes them. */
public final class Variables {
    private Variables() {}

    public static @Nullable Object get(Transaction transaction, String name) {
        Map<String, @Nullable Object> own = own(transaction);
        if (own.containsKey(name)) {
            Object value = own.get(name);
            return value == null ? null : Values.copy(value);
        }
        byte[] stored = transaction.snapshot.get(Keys.variable(name));
        return stored == null ? null : Values.decode(stored);
    }

    public static SortedSet<String> names(Transaction transaction, String prefix) {
        SortedSet<String> names = new TreeSet<>();
        transaction.snapshot.scan(
                KeyRange.withPrefix(Keys.variable(prefix)),
                entry -> names.add(Keys.variableName(entry.key(), entry.keyLength())));
        own(transaction).forEach((name, value) -> {
            if (value == null) {
                names.remove(name);
            } else if (name.startsWith(prefix)) {
                names.add(name);
            }
        });
        return names;
    }

    private static Map<String, @Nullable Object> own(Transaction transaction) {
        WriteBuffer buffer = transaction.buffer();
        return buffer == null ? Map.of() : buffer.variables;
    }
}
