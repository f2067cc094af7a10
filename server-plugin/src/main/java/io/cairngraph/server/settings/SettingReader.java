package io.cairngraph.server.settings;

import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.configuration2.Configuration;

/** Reads typed values under {@code cairn.server}, and remembers the names so that any other can be refused. */
final class SettingReader {
    private static final Pattern QUANTITY = Pattern.compile("([1-9]\\d{0,17})([a-z]*)");
    private static final Map<String, Long> BYTES = Map.of("", 1L, "k", 1L << 10, "m", 1L << 20, "g", 1L << 30);
    private static final Map<String, Long> MILLISECONDS =
            Map.of("ms", 1L, "s", 1_000L, "m", 60_000L, "h", 3_600_000L, "d", 86_400_000L);
    private static final long LONGEST_MILLISECONDS = Duration.ofDays(3650).toMillis();

    private final Configuration settings;
    private final Set<String> known = new TreeSet<>();

    SettingReader(Configuration all) {
        settings = all.subset(ServerSettings.PREFIX);
    }

    String text(String name, String fallback) {
        known.add(name);
        return settings.getString(name, fallback).strip();
    }

    List<String> list(String name) {
        return Arrays.stream(text(name, "").split(","))
                .map(String::strip)
                .filter(item -> !item.isEmpty())
                .toList();
    }

    boolean flag(String name) {
        return switch (text(name, "false")) {
            case "true" -> true;
            case "false" -> false;
            default -> throw invalid(name, "true or false");
        };
    }

    int port(String name, int fallback) {
        return text(name, "").equals("0")
                ? 0
                : (int) quantity(name, Integer.toString(fallback), Map.of("", 1L), 65_535, "a port from 0 to 65535");
    }

    int count(String name, int fallback) {
        return (int) quantity(name, Integer.toString(fallback), Map.of("", 1L), 1 << 30, "a positive number");
    }

    long size(String name, String fallback) {
        return quantity(name, fallback, BYTES, Long.MAX_VALUE, "a size such as 512k, 64m or 2g");
    }

    int smallSize(String name, String fallback) {
        return (int) quantity(name, fallback, BYTES, 1 << 30, "a size such as 512k or 64m, up to 1g");
    }

    Duration duration(String name, String fallback) {
        return Duration.ofMillis(
                quantity(name, fallback, MILLISECONDS, LONGEST_MILLISECONDS, "a time such as 500ms, 30s, 5m or 24h"));
    }

    void refuseUnknown() {
        settings.getKeys().forEachRemaining(name -> {
            if (!known.contains(name)) {
                throw new IllegalArgumentException("Unknown setting %s.%s. The server's settings are: %s."
                        .formatted(ServerSettings.PREFIX, name, String.join(", ", known)));
            }
        });
    }

    private long quantity(String name, String fallback, Map<String, Long> units, long most, String expected) {
        Matcher matcher = QUANTITY.matcher(text(name, fallback).toLowerCase(Locale.ROOT));
        Long unit = matcher.matches() ? units.get(matcher.group(2)) : null;
        if (unit == null || Long.parseLong(matcher.group(1)) > most / unit) {
            throw invalid(name, expected);
        }
        return Long.parseLong(matcher.group(1)) * unit;
    }

    private IllegalArgumentException invalid(String name, String expected) {
        return new IllegalArgumentException(
                "%s.%s is \"%s\"; it must be %s.".formatted(ServerSettings.PREFIX, name, text(name, ""), expected));
    }
}
