package io.cairngraph.loader.input;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.DateTimeException;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.OffsetTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.UUID;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** The types that a value written as text can be declared to have. Each refuses text that it would have to guess at. */
public enum TextType {
    STRING(String.class, "text", "string"),
    BOOLEAN(Boolean.class, "true or false", "boolean", "bool"),
    BYTE(Byte.class, "a whole number from -128 to 127", "byte"),
    SHORT(Short.class, "a whole number from -32768 to 32767", "short"),
    INT(Integer.class, "a whole number that fits 32 bits", "int", "integer"),
    LONG(Long.class, "a whole number that fits 64 bits", "long"),
    FLOAT(Float.class, "a float, written like -1234.5", "float"),
    DOUBLE(Double.class, "a double, written like -1234.5", "double"),
    BIG_INTEGER(BigInteger.class, "a whole number", "biginteger"),
    BIG_DECIMAL(BigDecimal.class, "a decimal, written like -1234.5", "bigdecimal"),
    CHAR(Character.class, "one character", "char"),
    UUID(java.util.UUID.class, "a UUID", "uuid"),
    DATE_TIME(
            OffsetDateTime.class,
            "a date, written like 2024-12-31 or 2024-12-31T23:59:00Z",
            "datetime",
            "date",
            "localdatetime"),
    LOCAL_TIME(LocalTime.class, "a time, written like 23:59:00", "localtime"),
    TIME(OffsetTime.class, "a time, written like 23:59:00+01:00", "time"),
    DURATION(java.time.Duration.class, "a duration, written like P1DT2H", "duration");

    /** Parsing a longer number takes time that grows with the square of its length. */
    private static final int LONGEST_NUMBER = 10_000;

    private static final Pattern UUID_TEXT = Pattern.compile("\\p{XDigit}{8}(-\\p{XDigit}{4}){3}-\\p{XDigit}{12}");

    private final Class<?> javaClass;
    private final String expectation;

    @SuppressWarnings("ImmutableEnumChecker") // Made by List.of.
    private final List<String> names;

    TextType(Class<?> javaClass, String expectation, String... names) {
        this.javaClass = javaClass;
        this.expectation = expectation;
        this.names = List.of(names);
    }

    public static @Nullable TextType find(String name) {
        String wanted = name.strip().toLowerCase(Locale.ROOT);
        return Arrays.stream(values())
                .filter(type -> type.names.contains(wanted))
                .findFirst()
                .orElse(null);
    }

    public static TextType named(String name) {
        TextType type = find(name);
        if (type == null) {
            throw new IllegalArgumentException("the type " + quote(name) + " is none of "
                    + Arrays.stream(values()).map(TextType::toString).collect(Collectors.joining(", ")));
        }
        return type;
    }

    /** The type that reads back the {@code toString} of this class's values, if there is one. */
    public static @Nullable TextType ofClass(Class<?> type) {
        for (TextType candidate : values()) {
            if (candidate.javaClass == type) {
                return candidate;
            }
        }
        return null;
    }

    public Class<?> javaClass() {
        return javaClass;
    }

    public boolean isWhole() {
        return this == BYTE || this == SHORT || this == INT || this == LONG;
    }

    public Object parse(String text) {
        return parse(text, ZoneOffset.UTC);
    }

    /** Throws {@link IllegalArgumentException} with a message that says what was expected. */
    public Object parse(String text, ZoneId zone) {
        try {
            return switch (this) {
                case STRING -> text;
                case BOOLEAN -> bool(text);
                case BYTE -> Byte.valueOf(whole(text));
                case SHORT -> Short.valueOf(whole(text));
                case INT -> Integer.valueOf(whole(text));
                case LONG -> Long.valueOf(whole(text));
                case FLOAT -> inRange(Float.valueOf(decimal(text)), text);
                case DOUBLE -> inRange(Double.valueOf(decimal(text)), text);
                case BIG_INTEGER -> new BigInteger(bounded(text));
                case BIG_DECIMAL -> new BigDecimal(bounded(text));
                case CHAR -> character(text);
                case UUID -> java.util.UUID.fromString(UUID_TEXT.matcher(text).matches() ? text : "");
                case DATE_TIME -> Times.dateTime(text, zone);
                case LOCAL_TIME -> LocalTime.parse(text);
                case TIME -> Times.time(text, zone);
                case DURATION -> Times.duration(text);
            };
        } catch (IllegalArgumentException | DateTimeException | ArithmeticException e) {
            throw new IllegalArgumentException(quote(text) + " is not " + expectation, e);
        }
    }

    static boolean bool(String text) {
        if (!text.equalsIgnoreCase("true") && !text.equalsIgnoreCase("false")) {
            throw new IllegalArgumentException("write true or false");
        }
        return Boolean.parseBoolean(text);
    }

    static char character(String text) {
        if (text.length() != 1) {
            throw new IllegalArgumentException("write one character");
        }
        return text.charAt(0);
    }

    /** pandas writes 5.0 for 5 in a column that has gaps. */
    private static String whole(String text) {
        return StringUtils.removeEnd(text, ".0");
    }

    /** Java's parser would also take 1f, 2d and hexadecimal. */
    private static String decimal(String text) {
        if (StringUtils.containsOnly(text, "0123456789+-.eE")) {
            return text;
        }
        return switch (text.toLowerCase(Locale.ROOT)) {
            case "nan" -> "NaN";
            case "infinity", "+infinity", "inf", "+inf" -> "Infinity";
            case "-infinity", "-inf" -> "-Infinity";
            default -> throw new NumberFormatException();
        };
    }

    private static Number inRange(Number number, String text) {
        if (Double.isInfinite(number.doubleValue()) && Character.isDigit(text.charAt(text.length() - 1))) {
            throw new NumberFormatException();
        }
        return number;
    }

    private static String bounded(String text) {
        if (text.length() > LONGEST_NUMBER) {
            throw new NumberFormatException();
        }
        return text;
    }

    /** Whether the text is a long exactly as Java prints it, so that reading it as one loses nothing. */
    public static boolean isPrintedLong(String text) {
        String digits = StringUtils.removeStart(text, "-");
        if (digits.isEmpty() || digits.length() > 19 || !StringUtils.containsOnly(digits, "0123456789")) {
            return false;
        }
        return digits.charAt(0) == '0'
                ? text.length() == 1
                : digits.length() < 19 || new BigInteger(text).bitLength() < Long.SIZE;
    }

    /** A user's text, shortened and with its control characters made harmless, for a message. */
    public static String quote(Object text) {
        return '"' + StringUtils.abbreviate(text.toString(), 60).replaceAll("\\p{Cntrl}", "?") + '"';
    }

    @Override
    public String toString() {
        return names.get(0);
    }
}
