package io.cairngraph.loader.graphson;

import io.cairngraph.loader.input.Json;
import io.cairngraph.loader.input.TextType;
import io.cairngraph.loader.input.Times;
import java.io.IOException;
import java.math.BigInteger;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.nio.ByteBuffer;
import java.sql.Timestamp;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.MonthDay;
import java.time.OffsetDateTime;
import java.time.OffsetTime;
import java.time.Period;
import java.time.Year;
import java.time.YearMonth;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.Base64;
import java.util.Date;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.apache.tinkerpop.gremlin.structure.Direction;
import org.apache.tinkerpop.gremlin.structure.T;
import org.apache.tinkerpop.shaded.jackson.core.JsonParser;
import org.jspecify.annotations.Nullable;

/**
 * Reads the values of GraphSON 1, 2 and 3. TinkerPop's own reader is not used, because it needs a provider's classes for
 * its types, and lets a file name classes to load and hosts to look up.
 *
 * @param zone for dates that name none; null to keep each date in its own class
 */
public record TypedValues(@Nullable ZoneId zone) {
    /** For what Cairn itself wrote. */
    public static final TypedValues EXACT = new TypedValues(null);

    private static final Pattern IP_VERSION_4 =
            Pattern.compile("((25[0-5]|2[0-4]\\d|1?\\d?\\d)\\.){3}(25[0-5]|2[0-4]\\d|1?\\d?\\d)");

    /** Throws {@link IllegalArgumentException} unless the text is one GraphSON value. */
    public Object parse(String text) {
        try (JsonParser parser = Json.FACTORY.createParser(text)) {
            Object value = parser.nextToken() == null ? null : decode(Json.read(parser));
            if (value != null && parser.nextToken() == null) {
                return value;
            }
        } catch (IOException e) {
            throw new IllegalArgumentException(TextType.quote(text) + " is not JSON", e);
        }
        throw new IllegalArgumentException(TextType.quote(text) + " is not one GraphSON value");
    }

    @Nullable
    Object decode(@Nullable Object json) {
        if (json instanceof Json.Numeral number) {
            return number.whole() ? narrowest(new BigInteger(number.text())) : TextType.DOUBLE.parse(number.text());
        }
        if (json instanceof List<?> items) {
            return decodeAll(items);
        }
        if (!(json instanceof Map<?, ?> members)) {
            return json;
        }
        if (members.get("@type") instanceof String type && members.containsKey("@value")) {
            Object value = members.get("@value");
            Object decoded = value == null ? null : typed(type, value);
            return decoded == null || zone == null ? decoded : Times.normalized(decoded, zone);
        }
        Map<@Nullable Object, @Nullable Object> map = new LinkedHashMap<>();
        members.forEach((key, value) -> map.put(key, decode(value)));
        return map;
    }

    private List<@Nullable Object> decodeAll(List<?> items) {
        List<@Nullable Object> list = new ArrayList<>(items.size());
        items.forEach(item -> list.add(decode(item)));
        return list;
    }

    private static Object narrowest(BigInteger number) {
        if (number.bitLength() < Integer.SIZE) {
            return number.intValue();
        }
        return number.bitLength() < Long.SIZE ? (Object) number.longValue() : number;
    }

    private Object typed(String type, Object value) {
        return switch (type) {
            case "g:List" -> decodeAll(Json.array(value));
            case "g:Set" -> new LinkedHashSet<>(decodeAll(Json.array(value)));
            case "g:Map" -> pairs(decodeAll(Json.array(value)));
            case "janusgraph:Geoshape" -> Geoshapes.toWkt(decode(value));
            case "janusgraph:RelationIdentifier" ->
                value instanceof Map<?, ?> members ? String.valueOf(members.get("relationId")) : value.toString();
            default -> {
                try {
                    yield scalar(type, value.toString());
                } catch (DateTimeException | UnknownHostException e) {
                    throw new IllegalArgumentException(TextType.quote(value) + " is not a " + type, e);
                }
            }
        };
    }

    private static Map<@Nullable Object, @Nullable Object> pairs(List<@Nullable Object> items) {
        if (items.size() % 2 != 0) {
            throw new IllegalArgumentException("a g:Map has a key without a value");
        }
        Map<@Nullable Object, @Nullable Object> map = new LinkedHashMap<>();
        for (int i = 0; i < items.size(); i += 2) {
            map.put(items.get(i), items.get(i + 1));
        }
        return map;
    }

    @SuppressWarnings("JavaUtilDate")
    private static Object scalar(String type, String text) throws UnknownHostException {
        return switch (type) {
            case "g:Int32" -> TextType.INT.parse(text);
            case "g:Int64" -> TextType.LONG.parse(text);
            case "g:Float" -> TextType.FLOAT.parse(text);
            case "g:Double" -> TextType.DOUBLE.parse(text);
            case "g:UUID" -> TextType.UUID.parse(text);
            case "g:Date" -> new Date((Long) TextType.LONG.parse(text));
            case "g:Timestamp" -> new Timestamp((Long) TextType.LONG.parse(text));
            case "g:T" -> T.valueOf(text);
            case "g:Direction" -> Direction.valueOf(text);
            case "gx:Byte" -> TextType.BYTE.parse(text);
            case "gx:Int16" -> TextType.SHORT.parse(text);
            case "gx:BigInteger" -> TextType.BIG_INTEGER.parse(text);
            case "gx:BigDecimal" -> TextType.BIG_DECIMAL.parse(text);
            case "gx:Char" -> TextType.CHAR.parse(text);
            case "gx:ByteBuffer" -> ByteBuffer.wrap(Base64.getDecoder().decode(text));
            case "gx:InetAddress" -> address(text);
            case "gx:Duration" -> Duration.parse(text);
            case "gx:Instant" -> Instant.parse(text);
            case "gx:LocalDate" -> LocalDate.parse(text);
            case "gx:LocalDateTime" -> LocalDateTime.parse(text);
            case "gx:LocalTime" -> LocalTime.parse(text);
            case "gx:MonthDay" -> MonthDay.parse(text);
            case "gx:OffsetDateTime" -> OffsetDateTime.parse(text);
            case "gx:OffsetTime" -> OffsetTime.parse(text);
            case "gx:Period" -> Period.parse(text);
            case "gx:Year" -> Year.of((Integer) TextType.INT.parse(text));
            case "gx:YearMonth" -> YearMonth.parse(text);
            case "gx:ZonedDateTime" -> ZonedDateTime.parse(text);
            case "gx:ZoneOffset" -> ZoneOffset.of(text);
            default ->
                throw new IllegalArgumentException("a value of the type " + TextType.quote(type) + " cannot be stored");
        };
    }

    /** A host name stays text: looking it up would let a file reach into the network. */
    @SuppressWarnings("AddressSelection") // A literal has one address.
    private static Object address(String text) throws UnknownHostException {
        if (text.contains(":")) {
            return InetAddress.getByName("[" + text + "]");
        }
        return IP_VERSION_4.matcher(text).matches() ? InetAddress.getByName(text) : text;
    }
}
