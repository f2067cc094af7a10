package io.cairngraph.loader.input;

import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** The options that were given to a load. Immutable. */
public final class LoadOptions {
    public static final LoadOptions NONE = new LoadOptions(Map.of());

    private static final int MOST_THREADS = 64;

    private final Map<LoadOption<?>, Object> values;

    private LoadOptions(Map<LoadOption<?>, Object> values) {
        this.values = values;
    }

    public <T> LoadOptions with(LoadOption<T> option, T value) {
        Map<LoadOption<?>, Object> more = new HashMap<>(values);
        more.put(option, value);
        return new LoadOptions(more);
    }

    public <T> @Nullable T get(LoadOption<T> option) {
        return option.type().cast(values.get(option));
    }

    public <T> T get(LoadOption<T> option, T otherwise) {
        return Objects.requireNonNullElse(get(option), otherwise);
    }

    public boolean is(LoadOption<Boolean> flag) {
        return get(flag, false);
    }

    public int threads() {
        int threads = get(
                LoadOption.THREADS, Math.min(MOST_THREADS, Runtime.getRuntime().availableProcessors()));
        if (threads < 1 || threads > MOST_THREADS) {
            throw new IllegalArgumentException("--threads must be from 1 to " + MOST_THREADS + ".");
        }
        return threads;
    }

    public ZoneId zone() {
        return get(LoadOption.TIME_ZONE, ZoneOffset.UTC);
    }

    /** The type that {@link LoadOption#TYPES} gives a column. */
    public @Nullable TextType typeOf(String column) {
        return get(LoadOption.TYPES, new LoadOption.ColumnTypes(Map.of())).byName().entrySet().stream()
                .filter(type -> simplified(type.getKey()).equals(simplified(column)))
                .map(Map.Entry::getValue)
                .findFirst()
                .orElse(null);
    }

    /** A column's name as options are matched with it. */
    public static String simplified(String name) {
        return StringUtils.replaceChars(name, "_- ", "").toLowerCase(Locale.ROOT);
    }

    public List<String> nulls() {
        return List.of(StringUtils.split(get(LoadOption.NULLS, ""), ','));
    }

    /** Sets an option from its text, as the command line has it. */
    public <T> LoadOptions withText(LoadOption<T> option, String text) {
        return with(option, option.parse(text));
    }
}
