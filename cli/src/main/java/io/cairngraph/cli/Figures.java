package io.cairngraph.cli;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;

/** Reads and prints the numbers in a service's result. */
final class Figures {
    private static final List<String> UNITS = List.of("kB", "MB", "GB", "TB", "PB", "EB");

    private Figures() {}

    static Map<?, ?> map(Map<?, ?> result, String name) {
        return (Map<?, ?>) Objects.requireNonNull(result.get(name), name);
    }

    static List<Map<?, ?>> maps(Map<?, ?> result, String name) {
        return ((List<?>) Objects.requireNonNull(result.get(name), name))
                .stream().<Map<?, ?>>map(item -> (Map<?, ?>) item).toList();
    }

    static long number(Map<?, ?> result, Object name) {
        return ((Number) Objects.requireNonNull(result.get(name), name::toString)).longValue();
    }

    static String count(Map<?, ?> result, Object name) {
        return String.format(Locale.ROOT, "%,d", number(result, name));
    }

    static String size(Map<?, ?> result, Object name) {
        long bytes = number(result, name);
        int power = (Long.toString(bytes).length() - 1) / 3;
        return power == 0
                ? bytes + " B"
                : String.format(Locale.ROOT, "%.1f %s", bytes / Math.pow(1000, power), UNITS.get(power - 1));
    }
}
