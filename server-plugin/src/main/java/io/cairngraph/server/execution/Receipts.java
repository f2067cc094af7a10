package io.cairngraph.server.execution;

import io.cairngraph.CairnGraph;
import io.cairngraph.ConflictException;
import io.cairngraph.engine.tx.Access;
import io.cairngraph.engine.tx.Transaction;
import io.cairngraph.engine.tx.Variables;
import io.cairngraph.server.access.Logins;
import io.cairngraph.server.access.Role;
import io.cairngraph.server.access.ServiceRules;
import io.cairngraph.server.query.Query;
import io.cairngraph.server.query.RequestException;
import io.cairngraph.structure.Internals;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufUtil;
import io.netty.buffer.Unpooled;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Iterator;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.apache.tinkerpop.gremlin.structure.io.Buffer;
import org.apache.tinkerpop.gremlin.structure.io.binary.GraphBinaryReader;
import org.apache.tinkerpop.gremlin.structure.io.binary.GraphBinaryWriter;
import org.apache.tinkerpop.gremlin.structure.util.CloseableIterator;
import org.apache.tinkerpop.gremlin.util.ser.NettyBufferFactory;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * What requests with an idempotency key did. A receipt is a hidden variable, written in the request's own transaction, so
 * it exists exactly if the writes do. Two requests that race with one key conflict over it, and the loser's retry finds it.
 */
final class Receipts {
    private static final Logger LOG = LoggerFactory.getLogger(Receipts.class);
    private static final String PREFIX = "~receipt:";
    private static final int MOST_BYTES = 1 << 20;
    private static final int SHARDS = 256;
    private static final NettyBufferFactory BUFFERS = new NettyBufferFactory();

    /** @param results null if they were too large to keep */
    private record Receipt(
            long time, String request, @Nullable ByteBuffer results) {
        static @Nullable Receipt read(Transaction transaction, String name) {
            return Variables.get(transaction, name) instanceof List<?> fields
                    ? new Receipt(
                            (Long) fields.get(0),
                            (String) fields.get(1),
                            fields.size() > 2 ? (ByteBuffer) fields.get(2) : null)
                    : null;
        }
    }

    private final Duration lifetime;
    private int nextShard;

    Receipts(Duration lifetime) {
        this.lifetime = lifetime;
    }

    /** The results that the key first gave; or else runs the query, and adds its receipt to the transaction. */
    Iterator<?> once(Object key, Caller caller, Query query, OpenTransaction open, Supplier<Iterator<?>> run) {
        if (!query.outline().mayWrite() || !open.grant().role().includes(Role.WRITER)) {
            return run.get();
        }
        for (String service : query.outline().services()) {
            if (!ServiceRules.isRepeatable(service)) {
                throw RequestException.invalid(
                        service + " works outside the transaction, so an idempotency key cannot cover it.");
            }
        }
        String name = PREFIX + Logins.sha256(caller.user().name() + ":" + key);
        // The grant is part of the request, so that results are not shown again to a user who has since been narrowed.
        String request = Logins.sha256(open.grant().describe() + query.identity());
        Receipt receipt = Receipt.read(Internals.of(open.graph()).current(), name);
        if (receipt == null || isExpired(receipt)) {
            return new Recording(
                    run.get(),
                    results -> put(
                            Internals.of(open.graph()).current(),
                            name,
                            results == null
                                    ? List.of(System.currentTimeMillis(), request)
                                    : List.of(System.currentTimeMillis(), request, results)));
        } else if (!receipt.request().equals(request)) {
            throw RequestException.invalid("The idempotency key " + key + " was used for a different request.");
        } else if (receipt.results() == null) {
            throw RequestException.invalid("The request with the idempotency key " + key
                    + " was committed, but its results were too large to keep.");
        }
        return decode(receipt.results()).iterator();
    }

    /** Sweeps the next small share of the receipts, so that no pass is long. Called by one thread. */
    void forgetSomeExpired(Collection<CairnGraph> graphs) {
        String shard = PREFIX + "%02x".formatted(nextShard);
        nextShard = (nextShard + 1) % SHARDS;
        for (CairnGraph graph : graphs) {
            if (Internals.of(graph).engine().store().isStandby()) {
                continue;
            }
            try (Transaction transaction = Internals.of(graph).engine().begin(Access.UNRESTRICTED)) {
                for (String name : Variables.names(transaction, shard)) {
                    Receipt receipt = Receipt.read(transaction, name);
                    if (receipt != null && isExpired(receipt)) {
                        put(transaction, name, null);
                    }
                }
                transaction.commit();
            } catch (ConflictException e) {
                LOG.debug("An expired key was used again; the others wait for the next round", e);
            }
        }
    }

    private boolean isExpired(Receipt receipt) {
        return System.currentTimeMillis() - receipt.time() > lifetime.toMillis();
    }

    private static void put(Transaction transaction, String name, @Nullable Object value) {
        transaction.edit(editor -> {
            editor.putVariable(name, value);
            return true;
        });
    }

    /** Passes results on, and at their end hands over a copy of them, or null if it grew too large. */
    private static final class Recording implements CloseableIterator<@Nullable Object> {
        private final Iterator<?> results;
        private final Consumer<@Nullable ByteBuffer> atEnd;
        private final ByteBuf copy = Unpooled.buffer();
        private final Buffer buffer = BUFFERS.create(copy);
        private final GraphBinaryWriter writer = new GraphBinaryWriter();

        Recording(Iterator<?> results, Consumer<@Nullable ByteBuffer> atEnd) {
            this.results = results;
            this.atEnd = atEnd;
        }

        @Override
        public boolean hasNext() {
            boolean more = results.hasNext();
            if (!more) {
                atEnd.accept(isTooLarge() ? null : ByteBuffer.wrap(ByteBufUtil.getBytes(copy)));
            }
            return more;
        }

        @Override
        public @Nullable Object next() {
            Object result = results.next();
            try {
                if (!isTooLarge()) {
                    writer.write(result, buffer);
                }
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
            return result;
        }

        private boolean isTooLarge() {
            return copy.readableBytes() > MOST_BYTES;
        }

        @Override
        public void close() {
            CloseableIterator.closeIterator(results);
        }
    }

    private static List<@Nullable Object> decode(ByteBuffer bytes) {
        Buffer buffer = BUFFERS.create(Unpooled.wrappedBuffer(bytes));
        GraphBinaryReader reader = new GraphBinaryReader();
        List<@Nullable Object> results = new ArrayList<>();
        try {
            while (buffer.readableBytes() > 0) {
                results.add(reader.read(buffer));
            }
            return results;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
