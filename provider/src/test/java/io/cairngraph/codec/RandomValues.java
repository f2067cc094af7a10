package io.cairngraph.codec;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.nio.ByteBuffer;
import java.sql.Timestamp;
import java.time.Duration;
import java.time.Instant;
import java.time.MonthDay;
import java.time.Period;
import java.time.Year;
import java.time.YearMonth;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Date;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.UUID;
import java.util.stream.Collectors;
import org.apache.tinkerpop.gremlin.structure.Direction;
import org.apache.tinkerpop.gremlin.structure.T;

/** Values of every type, drawn mostly from near the edges where encodings go wrong. */
public final class RandomValues {
    private static final long[] LONG_EDGES = {
        0, 1 << 24, 1L << 53, Long.MAX_VALUE, Long.MIN_VALUE, -(1L << 53), 1L << 62, Integer.MAX_VALUE
    };
    private static final double[] DOUBLE_EDGES = {
        0,
        -0.0,
        Double.NaN,
        Double.POSITIVE_INFINITY,
        Double.NEGATIVE_INFINITY,
        Double.MIN_VALUE,
        Double.MAX_VALUE,
        0.1,
        0x1p63,
        0x1p53
    };
    private static final String[] LETTERS = {
        "\0", "a", "b", "~", "\177", "\u0080", "\u07fe", "\u07ff", "\ud7ff", "\ufffd", "\uffff", "\ud83d\ude00"
    };
    private static final String[] ZONES = {"Z", "+02:00", "Europe/Paris", "America/St_Johns"};
    private static final int SCALAR_TYPES = ValueType.BYTE_BUFFER.code();

    private final Random random;

    public RandomValues(long seed) {
        this.random = new Random(seed);
    }

    public Object any() {
        return of(ValueType.ofCode(1 + random.nextInt(ValueType.values().length)));
    }

    @SuppressWarnings("JavaUtilDate")
    public Object of(ValueType type) {
        return switch (type) {
            case BOOLEAN -> random.nextBoolean();
            case BYTE -> (byte) whole();
            case SHORT -> (short) whole();
            case INTEGER -> (int) whole();
            case LONG -> whole();
            case FLOAT -> (float) fraction();
            case DOUBLE -> fraction();
            case STRING ->
                random.ints(random.nextInt(4), 0, LETTERS.length)
                        .mapToObj(i -> LETTERS[i])
                        .collect(Collectors.joining());
            case CHARACTER -> (char) whole();
            case BIG_INTEGER -> BigInteger.valueOf(whole()).shiftLeft(random.nextInt(2) * random.nextInt(1100));
            case BIG_DECIMAL -> BigDecimal.valueOf(whole(), random.nextInt(2) * random.nextInt(-400, 400));
            case UUID -> new UUID(whole(), whole());
            case OFFSET_DATE_TIME -> time().toOffsetDateTime();
            case DATE -> new Date(whole());
            case TIMESTAMP -> Timestamp.from(time().toInstant());
            case INSTANT -> time().toInstant();
            case LOCAL_DATE -> time().toLocalDate();
            case LOCAL_TIME -> time().toLocalTime();
            case LOCAL_DATE_TIME -> time().toLocalDateTime();
            case ZONED_DATE_TIME -> time();
            case OFFSET_TIME -> time().toOffsetDateTime().toOffsetTime();
            case ZONE_OFFSET -> time().getOffset();
            case DURATION -> Duration.ofNanos(whole());
            case PERIOD -> Period.of((int) whole(), (int) whole(), (int) whole());
            case YEAR -> Year.from(time());
            case YEAR_MONTH -> YearMonth.from(time());
            case MONTH_DAY -> MonthDay.from(time());
            case INET_ADDRESS -> address();
            case BYTE_BUFFER -> ByteBuffer.wrap(bytes(random.nextInt(5)));
            case LIST ->
                new ArrayList<>(Arrays.asList(scalar(), null, new ArrayList<>(List.of(scalar())))
                        .subList(0, random.nextInt(4)));
            case SET -> new LinkedHashSet<>(List.of(scalar(), scalar()));
            case MAP -> new LinkedHashMap<>(Map.of(scalar(), of(ValueType.LIST)));
            case ARRAY ->
                pick(new Object[] {
                    bytes(3),
                    new long[] {whole()},
                    new float[] {(float) fraction()},
                    new char[] {(char) whole()},
                    new boolean[0],
                    new String[] {"a", null},
                    new Object[] {scalar()},
                    new short[][] {{1}, {}},
                    new Double[] {fraction()}
                });
            case TOKEN -> pick(T.values());
            case DIRECTION -> pick(Direction.values());
        };
    }

    public Number number() {
        return (Number) of(pick(new ValueType[] {
            ValueType.BYTE,
            ValueType.INTEGER,
            ValueType.LONG,
            ValueType.LONG,
            ValueType.FLOAT,
            ValueType.DOUBLE,
            ValueType.BIG_INTEGER,
            ValueType.BIG_DECIMAL
        }));
    }

    private Object scalar() {
        return of(ValueType.ofCode(1 + random.nextInt(SCALAR_TYPES)));
    }

    private long whole() {
        return random.nextInt(5) == 0
                ? random.nextLong()
                : LONG_EDGES[random.nextInt(LONG_EDGES.length)] + random.nextInt(-3, 4);
    }

    private double fraction() {
        return random.nextBoolean()
                ? DOUBLE_EDGES[random.nextInt(DOUBLE_EDGES.length)]
                : whole() / (double) random.nextInt(1, 4);
    }

    private ZonedDateTime time() {
        // The last is in the hour that Paris has twice.
        long second = pick(new Long[] {0L, -1L, random.nextLong(-400_000_000_000L, 400_000_000_000L), 1_698_541_200L});
        return Instant.ofEpochSecond(second, random.nextInt(2) * (long) random.nextInt(1_000_000_000))
                .atZone(ZoneId.of(pick(ZONES)));
    }

    private InetAddress address() {
        try {
            return InetAddress.getByAddress(bytes(random.nextBoolean() ? 4 : 16));
        } catch (UnknownHostException e) {
            throw new AssertionError(e);
        }
    }

    private byte[] bytes(int length) {
        byte[] bytes = new byte[length];
        random.nextBytes(bytes);
        return bytes;
    }

    private <E> E pick(E[] choices) {
        return choices[random.nextInt(choices.length)];
    }
}
