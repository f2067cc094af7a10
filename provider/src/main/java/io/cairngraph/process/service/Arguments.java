package io.cairngraph.process.service;

import io.cairngraph.catalog.ElementKind;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import org.apache.tinkerpop.gremlin.util.NumberHelper;
import org.apache.tinkerpop.gremlin.util.iterator.IteratorUtils;

/** The parameters of one service call, read with errors that name what is wrong. */
public final class Arguments {
    private final String service;
    private final Map<?, ?> values;

    /** Refuses any parameter that is not {@code known}. */
    public Arguments(String service, Map<?, ?> values, Set<String> known) {
        this.service = service;
        this.values = values;
        for (Object name : values.keySet()) {
            if (!known.contains(String.valueOf(name))) {
                throw new IllegalArgumentException(service + " has no parameter " + name + ". It takes "
                        + (known.isEmpty() ? "none" : String.join(", ", new TreeSet<>(known))) + ".");
            }
        }
    }

    public <V> Optional<V> optional(String name, Class<V> type) {
        Object value = values.get(name);
        if (value != null && !type.isInstance(value)) {
            throw invalid(name, "a " + type.getSimpleName().toLowerCase(Locale.ROOT));
        }
        return Optional.ofNullable(type.cast(value));
    }

    public <V> V required(String name, Class<V> type) {
        return optional(name, type)
                .orElseThrow(() -> new IllegalArgumentException(service + " needs the parameter " + name + "."));
    }

    public boolean flag(String name) {
        return optional(name, Boolean.class).orElse(false);
    }

    /** A required whole number, of whichever class the driver chose for it. */
    public long whole(String name) {
        Number number = required(name, Number.class);
        if (NumberHelper.compare(number, number.longValue()) != 0) {
            throw invalid(name, "a whole number");
        }
        return number.longValue();
    }

    /** A required number of seconds, which may have a fraction. */
    public Duration seconds(String name) {
        double seconds = required(name, Number.class).doubleValue();
        if (!(seconds > 0)) {
            throw invalid(name, "a positive number of seconds");
        }
        if (seconds > Duration.ofDays(365_000).toSeconds()) {
            throw invalid(name, "at most a thousand years (31,536,000,000 seconds)");
        }
        return Duration.ofMillis(Math.round(seconds * 1000));
    }

    /** One of some constants, each given as its {@code toString} in lower case. */
    public <E extends Enum<E>> E choice(String name, E[] allowed, E absent) {
        Map<String, E> byName = new LinkedHashMap<>();
        for (E each : allowed) {
            byName.put(each.toString().toLowerCase(Locale.ROOT), each);
        }
        E chosen = has(name) ? byName.get(String.valueOf(values.get(name)).toLowerCase(Locale.ROOT)) : absent;
        if (chosen == null) {
            throw invalid(name, "one of " + String.join(", ", byName.keySet()));
        }
        return chosen;
    }

    /** A list of maps, each of which may have the known names. Empty if it is not given. */
    public List<Arguments> each(String name, Set<String> known) {
        List<Arguments> items = new ArrayList<>();
        Collection<?> given = optional(name, Collection.class).orElse(List.of());
        for (Object item : given) {
            if (!(item instanceof Map<?, ?> map)) {
                throw invalid(name, "a list of maps");
            }
            items.add(new Arguments("item " + (items.size() + 1) + " of " + name + " in " + service, map, known));
        }
        return items;
    }

    public boolean has(String name) {
        return values.get(name) != null;
    }

    /** A list of strings, for which one string may stand. Empty if it is not given. */
    public List<String> texts(String name) {
        Object value = values.get(name);
        List<String> texts = new ArrayList<>();
        for (Iterator<?> items = value == null ? Collections.emptyIterator() : IteratorUtils.asIterator(value);
                items.hasNext(); ) {
            if (!(items.next() instanceof String text)) {
                throw invalid(name, "a list of strings");
            }
            texts.add(text);
        }
        return texts;
    }

    /** The parameter {@code on}, which is vertex unless it says edge. */
    public ElementKind kind() {
        return switch (optional("on", String.class).orElse("vertex")) {
            case "vertex" -> ElementKind.VERTEX;
            case "edge" -> ElementKind.EDGE;
            default -> throw invalid("on", "vertex or edge");
        };
    }

    public IllegalArgumentException invalid(String name, String expected) {
        return new IllegalArgumentException("The parameter " + name + " of " + service + " must be " + expected
                + ", but is " + values.get(name) + ".");
    }
}
