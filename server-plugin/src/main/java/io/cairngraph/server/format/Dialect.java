package io.cairngraph.server.format;

import io.cairngraph.server.query.Driver;
import io.cairngraph.server.query.RequestException;
import io.cairngraph.server.query.UserAgent;
import io.cairngraph.server.query.UserAgent.Language;
import java.lang.reflect.Array;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.net.InetAddress;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.Period;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.temporal.TemporalAccessor;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Date;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.apache.tinkerpop.gremlin.process.traversal.GType;
import org.apache.tinkerpop.gremlin.process.traversal.step.util.BulkSet;
import org.apache.tinkerpop.gremlin.process.traversal.step.util.Tree;
import org.apache.tinkerpop.gremlin.process.traversal.util.Metrics;
import org.apache.tinkerpop.gremlin.process.traversal.util.TraversalExplanation;
import org.apache.tinkerpop.gremlin.process.traversal.util.TraversalMetrics;
import org.apache.tinkerpop.gremlin.structure.Direction;
import org.apache.tinkerpop.gremlin.structure.Element;
import org.apache.tinkerpop.gremlin.structure.Graph;
import org.apache.tinkerpop.gremlin.structure.T;
import org.apache.tinkerpop.gremlin.structure.util.reference.ReferenceElement;
import org.apache.tinkerpop.gremlin.structure.util.reference.ReferenceFactory;
import org.apache.tinkerpop.gremlin.util.iterator.IteratorUtils;
import org.apache.tinkerpop.gremlin.util.message.ResponseStatusCode;
import org.jspecify.annotations.Nullable;

/**
 * What one driver can read in one encoding. A driver that meets a type it does not know fails the whole result, and some
 * drop the connection, so such a value is sent as the nearest thing that it does know. The rules follow each driver's table
 * of deserializers.
 *
 * @param line the 7 of 3.7
 */
record Dialect(Language language, int line, Encoding encoding) {
    /** Go counts nanoseconds in 64 bits, and .NET tenths of microseconds. Python's range is wider than both. */
    private static final Duration LONGEST_IN_GO = Duration.ofNanos(Long.MAX_VALUE);

    private static final Duration LONGEST_IN_DOTNET = LONGEST_IN_GO.multipliedBy(100);
    private static final int DOTNET_DECIMAL_BITS = 96;
    private static final int DOTNET_DECIMAL_PLACES = 28;
    private static final int DOTNET_OFFSET_SECONDS = 14 * 3600;

    enum Encoding {
        BINARY,
        TYPED_JSON,
        PLAIN_JSON
    }

    static Dialect of(Driver driver, Encoding encoding) {
        UserAgent agent = driver.agent();
        int line = agent.line() != UserAgent.UNSTATED ? agent.line() : UserAgent.CURRENT - (driver.isOld() ? 1 : 0);
        return new Dialect(agent.language(), line, encoding);
    }

    /** The value itself if the driver reads it. What a container holds is adapted when its own turn comes. */
    Object adapt(Object value) {
        if (value instanceof String || value instanceof Long || value instanceof Integer || value instanceof Double) {
            return value;
        } else if (value instanceof OffsetDateTime time) {
            return dateTime(time);
        } else if (encoding == Encoding.PLAIN_JSON) {
            return value;
        } else if (value.getClass().isArray()) {
            return value instanceof byte[] bytes
                    ? ByteBuffer.wrap(bytes)
                    : IntStream.range(0, Array.getLength(value))
                            .mapToObj(i -> Array.get(value, i))
                            .toList();
        } else if (value instanceof Element) {
            // Before 3.7 an element had no properties here, and most drivers insist on the two bytes that said so.
            return isBinary() && line < 7 ? reference(value) : value;
        } else if (value instanceof GType type && line < 8) {
            return type.name();
        }
        return readsEverything() ? value : structure(scalar(value));
    }

    /** JavaScript's GraphSON reader passes on the bare content of any type that it does not know. */
    private boolean readsEverything() {
        return language == Language.JAVA
                || language == Language.OTHER
                || (language == Language.JAVASCRIPT && !isBinary());
    }

    private boolean isBinary() {
        return encoding == Encoding.BINARY;
    }

    private static Object reference(Object element) {
        return element instanceof ReferenceElement<?> ? element : ReferenceFactory.<Object>detach(element);
    }

    private Object dateTime(OffsetDateTime time) {
        if (!holdsYearOf(time.toInstant())
                || !holdsYearOf(time.toLocalDateTime().toInstant(ZoneOffset.UTC))) {
            return time.toString();
        } else if (line < 8) {
            return Date.from(time.toInstant());
        }
        int offset = time.getOffset().getTotalSeconds();
        return language == Language.DOTNET && (offset % 60 != 0 || Math.abs(offset) > DOTNET_OFFSET_SECONDS)
                ? time.withOffsetSameInstant(ZoneOffset.UTC)
                : time;
    }

    /** Python and .NET know the years 1 to 9999, and JavaScript, which is the next narrowest, 273,000 either way. */
    private boolean holdsYearOf(Instant instant) {
        long second = instant.getEpochSecond();
        return switch (language) {
            case PYTHON, DOTNET -> second >= -62_135_596_800L && second < 253_402_300_800L;
            default -> (line >= 8 && language != Language.JAVASCRIPT) || Math.abs(second) < 8_640_000_000_000L;
        };
    }

    @SuppressWarnings("JavaUtilDate") // The graph stores what it was given.
    private Object scalar(Object value) {
        if (value instanceof Instant instant) {
            return Math.abs(instant.getEpochSecond()) < 8_640_000_000_000L
                    ? dateTime(instant.atOffset(ZoneOffset.UTC))
                    : instant.toString();
        } else if (value instanceof ZonedDateTime time) {
            return dateTime(time.toOffsetDateTime());
        } else if (value instanceof Date date) {
            Instant instant = Instant.ofEpochMilli(date.getTime());
            return holdsYearOf(instant) ? date : instant.toString();
        } else if (value instanceof TemporalAccessor || value instanceof Period) {
            // A local date or time is no instant, and the drivers have nothing else. ISO 8601 loses nothing.
            return value.toString();
        } else if (value instanceof Duration duration) {
            return readsDuration(duration) ? duration : duration.toString();
        } else if (value instanceof BigDecimal decimal) {
            return decimal(decimal);
        } else if (value instanceof InetAddress address) {
            return address.getHostAddress();
        } else if (value instanceof Character) {
            return language == Language.GO || language == Language.JAVASCRIPT ? value.toString() : value;
        } else if (value instanceof Short number) {
            return language == Language.PYTHON && !isBinary() && line < 6 ? Integer.valueOf(number) : value;
        } else if (value instanceof Enum<?> token && !(token instanceof T || token instanceof Direction)) {
            return language == Language.GO || !isBinary() ? token.name() : value;
        }
        return value;
    }

    private boolean readsDuration(Duration duration) {
        Duration longest = language == Language.GO ? LONGEST_IN_GO : LONGEST_IN_DOTNET;
        // As text, Java puts the sign on each part, where the others expect it in front.
        Duration shortest = isBinary() ? longest.negated() : Duration.ZERO;
        return language != Language.JAVASCRIPT && duration.compareTo(shortest) >= 0 && duration.compareTo(longest) < 0;
    }

    private Object decimal(BigDecimal decimal) {
        if (language == Language.JAVASCRIPT) {
            // What its GraphSON reader makes of one.
            return decimal.doubleValue();
        }
        boolean fits = language != Language.DOTNET
                || (Math.abs(decimal.scale()) <= DOTNET_DECIMAL_PLACES
                        && decimal.setScale(Math.max(0, decimal.scale()), RoundingMode.UNNECESSARY)
                                        .unscaledValue()
                                        .abs()
                                        .bitLength()
                                <= DOTNET_DECIMAL_BITS);
        return fits ? decimal : decimal.toString();
    }

    private Object structure(Object value) {
        // Python's GraphSON reader hands over what it does not know as a dictionary, which programs take apart.
        boolean lenient = language == Language.PYTHON && !isBinary();
        boolean readsMetrics = language == Language.PYTHON || language == Language.GO;
        if (value instanceof Tree<?> tree && !lenient) {
            return structure(new LinkedHashMap<>(tree));
        } else if (value instanceof Graph graph && !lenient) {
            return Map.of("vertices", IteratorUtils.list(graph.vertices()), "edges", IteratorUtils.list(graph.edges()));
        } else if (value instanceof TraversalMetrics profile && !readsMetrics) {
            return Map.of(
                    "dur",
                    milliseconds(profile.getDuration(TimeUnit.NANOSECONDS)),
                    "metrics",
                    List.copyOf(profile.getMetrics()));
        } else if (value instanceof Metrics step && !readsMetrics) {
            return fieldsOf(step);
        } else if (value instanceof TraversalExplanation && language == Language.DOTNET && !isBinary()) {
            return value.toString();
        } else if (language == Language.PYTHON && value instanceof Set<?> set && !(set instanceof BulkSet)) {
            return set.stream().anyMatch(Dialect::isUnhashable) ? new ArrayList<>(set) : set;
        } else if (language == Language.DOTNET
                && value instanceof Map<?, ?> map
                && map.keySet().stream().anyMatch(Objects::isNull)) {
            throw new RequestException(
                    ResponseStatusCode.SERVER_ERROR_SERIALIZATION,
                    "A result is a map with null as a key, which Gremlin.Net cannot read. Give the key a value with coalesce().");
        }
        return value;
    }

    private static boolean isUnhashable(@Nullable Object item) {
        return item instanceof Collection
                || item instanceof Map
                || item instanceof Map.Entry
                || (item != null && item.getClass().isArray());
    }

    private static Map<String, Object> fieldsOf(Metrics step) {
        Map<String, Object> fields = new LinkedHashMap<>();
        fields.put("id", step.getId());
        fields.put("name", step.getName());
        fields.put("dur", milliseconds(step.getDuration(TimeUnit.NANOSECONDS)));
        fields.put("counts", step.getCounts());
        fields.put("annotations", step.getAnnotations());
        fields.put("metrics", List.copyOf(step.getNested()));
        return fields;
    }

    private static double milliseconds(long nanoseconds) {
        return nanoseconds / 1e6;
    }
}
