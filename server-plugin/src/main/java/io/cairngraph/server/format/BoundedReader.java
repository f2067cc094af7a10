package io.cairngraph.server.format;

import io.cairngraph.server.query.JanusText;
import io.cairngraph.server.query.KnownClasses;
import io.cairngraph.server.query.RequestException;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.UnpooledByteBufAllocator;
import io.netty.buffer.UnpooledHeapByteBuf;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.EnumSet;
import java.util.Set;
import org.apache.tinkerpop.gremlin.process.traversal.P;
import org.apache.tinkerpop.gremlin.process.traversal.TextP;
import org.apache.tinkerpop.gremlin.process.traversal.strategy.TraversalStrategyProxy;
import org.apache.tinkerpop.gremlin.structure.io.Buffer;
import org.apache.tinkerpop.gremlin.structure.io.binary.DataType;
import org.apache.tinkerpop.gremlin.structure.io.binary.GraphBinaryReader;
import org.apache.tinkerpop.gremlin.structure.io.binary.TypeSerializerRegistry;
import org.apache.tinkerpop.gremlin.structure.io.binary.types.ClassSerializer;
import org.apache.tinkerpop.gremlin.structure.io.binary.types.PSerializer;
import org.jspecify.annotations.Nullable;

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

    private static final String JANUS_PREDICATE = "janusgraph.P";

    private static final TypeSerializerRegistry TYPES = TypeSerializerRegistry.build()
            .add(Class.class, new KnownClassSerializer())
            .create();

    private final int nestingDepth;
    private final ByteBuf bytes;
    private long unclaimed;
    private int depth;
    private boolean integersAreLengths = true;
    private boolean scaleComes;

    BoundedReader(byte[] request, int nestingDepth) {
        super(TYPES);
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
        T value = readAs(type, buffer);
        scaleComes = false;
        integersAreLengths = outer;
        depth--;
        if (value instanceof TraversalStrategyProxy<?> strategy) {
            Formats.check(strategy);
        }
        return value;
    }

    @SuppressWarnings({"unchecked", "TypeParameterUnusedInFormals"}) // As TinkerPop's own read().
    private <T> T readAs(@Nullable DataType type, Buffer buffer) throws IOException {
        int start = bytes.readerIndex();
        if (type == DataType.CUSTOM && textAt(start + 1).equals(JANUS_PREDICATE)) {
            // After the type's name come its number and the flag for null.
            bytes.readerIndex(afterText(start + 1) + Integer.BYTES + 1);
            return (T) JanusPredicates.of(readValue(buffer, String.class, false), read(buffer));
        } else if ((type != DataType.P && type != DataType.TEXTP) || bytes.getByte(start + 1) != 0) {
            return super.read(buffer);
        }
        // A predicate is its type, the flag for null, its name, the number of its operands, and those.
        String name = textAt(start + 2);
        int operands = bytes.getInt(afterText(start + 2));
        if (operands == 1 && JanusText.NAMES.contains(name)) {
            bytes.readerIndex(afterText(start + 2) + Integer.BYTES);
            return (T) JanusPredicates.of(name, read(buffer));
        } else if (operands > 2) {
            // The shared serializer would keep, for ever, the list of classes of every within() that it has seen.
            bytes.skipBytes(1);
            return (T) (type == DataType.P ? new PSerializer<>(type, P.class) : new PSerializer<>(type, TextP.class))
                    .read(buffer, this);
        }
        return super.read(buffer);
    }

    private String textAt(int index) {
        return bytes.slice(index + Integer.BYTES, bytes.getInt(index)).toString(StandardCharsets.UTF_8);
    }

    private int afterText(int index) {
        return index + Integer.BYTES + bytes.getInt(index);
    }

    @Override
    public <T> T readValue(Buffer buffer, Class<T> type, boolean nullable) throws IOException {
        boolean outer = integersAreLengths;
        integersAreLengths |= type == String.class;
        T value = super.readValue(buffer, type, nullable);
        integersAreLengths = outer;
        return value;
    }

    @SuppressWarnings("rawtypes") // The registry's key is Class.class.
    private static final class KnownClassSerializer extends ClassSerializer {
        @Override
        protected Class readValue(Buffer buffer, GraphBinaryReader context) throws IOException {
            return KnownClasses.named(context.readValue(buffer, String.class, false));
        }
    }
}
