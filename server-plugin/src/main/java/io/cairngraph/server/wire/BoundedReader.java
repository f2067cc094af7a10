package io.cairngraph.server.wire;

import io.cairngraph.server.query.RequestException;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.UnpooledByteBufAllocator;
import io.netty.buffer.UnpooledHeapByteBuf;
import java.io.IOException;
import java.util.EnumSet;
import java.util.Set;
import org.apache.tinkerpop.gremlin.structure.io.Buffer;
import org.apache.tinkerpop.gremlin.structure.io.binary.DataType;
import org.apache.tinkerpop.gremlin.structure.io.binary.GraphBinaryReader;

/**
 * Reads one GraphBinary request in time and memory that follow its size. TinkerPop's reader recurses without limit and
 * allocates whatever a length field says, before anyone has logged in. Here the lengths together may not exceed the
 * request, as each item that they count takes at least a byte.
 */
final class BoundedReader extends GraphBinaryReader {
    /** The types in which a four-byte integer is a value. In all others it is a length. */
    private static final Set<DataType> HOLDING_INTEGERS = EnumSet.of(
            DataType.INT,
            DataType.FLOAT,
            DataType.DURATION,
            DataType.INSTANT,
            DataType.LOCALDATE,
            DataType.LOCALDATETIME,
            DataType.OFFSETDATETIME,
            DataType.OFFSETTIME,
            DataType.PERIOD,
            DataType.YEAR,
            DataType.YEARMONTH,
            DataType.ZONEDATETIME,
            DataType.ZONEOFFSET,
            DataType.LAMBDA);
    /** The message's own maps, and a predicate or binding around a value, are not levels of the query. */
    private static final int ENVELOPE = 4;

    private final int nestingDepth;
    private final ByteBuf bytes;
    private long unclaimed;
    private int depth;
    private boolean integersAreLengths = true;
    private boolean scaleComes;

    BoundedReader(byte[] request, int nestingDepth) {
        this.nestingDepth = nestingDepth;
        this.unclaimed = request.length;
        this.bytes = new UnpooledHeapByteBuf(UnpooledByteBufAllocator.DEFAULT, request, request.length) {
            @Override
            public int readInt() {
                return checked(super.readInt());
            }
        };
    }

    ByteBuf bytes() {
        return bytes;
    }

    private int checked(int value) {
        if (scaleComes) {
            scaleComes = false;
        } else if (integersAreLengths) {
            unclaimed -= value;
            if (value < 0 || unclaimed < 0) {
                throw new IllegalArgumentException("a length of " + value + " does not fit in it");
            }
        }
        return value;
    }

    @Override
    @SuppressWarnings("TypeParameterUnusedInFormals") // TinkerPop's signature.
    public <T> T read(Buffer buffer) throws IOException {
        DataType type = DataType.get(bytes.getUnsignedByte(bytes.readerIndex()));
        if (type == DataType.BULKSET) {
            throw Formats.bulkSetRefused();
        }
        if (++depth > nestingDepth + ENVELOPE) {
            throw RequestException.tooDeep(nestingDepth);
        }
        boolean outer = integersAreLengths;
        integersAreLengths = !HOLDING_INTEGERS.contains(type);
        scaleComes = type == DataType.BIGDECIMAL;
        T value = super.read(buffer);
        scaleComes = false;
        integersAreLengths = outer;
        depth--;
        return value;
    }

    @Override
    public <T> T readValue(Buffer buffer, Class<T> type, boolean nullable) throws IOException {
        boolean outer = integersAreLengths;
        integersAreLengths |= type == String.class;
        T value = super.readValue(buffer, type, nullable);
        integersAreLengths = outer;
        return value;
    }
}
