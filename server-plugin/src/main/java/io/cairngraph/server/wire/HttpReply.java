package io.cairngraph.server.wire;

import io.cairngraph.server.execution.Reply;
import io.cairngraph.server.format.Formats;
import io.cairngraph.server.format.ResultWriter;
import io.cairngraph.server.output.Spool;
import io.cairngraph.server.query.RequestException;
import io.netty.handler.codec.http.DefaultHttpResponse;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpResponse;
import io.netty.handler.codec.http.HttpResponseStatus;
import io.netty.handler.codec.http.HttpVersion;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * All the results of a request in one response. Its status and length go first, so nothing is sent until the end; but each
 * batch is turned into bytes as it comes, and they wait in a spool.
 */
final class HttpReply implements Reply {
    private final HttpExchange exchange;
    private final Formats formats;
    private final ResultWriter writer;
    private final String contentType;
    private final UUID id;
    private @Nullable Spool body;
    private int count;
    private long number;
    private boolean ended;

    HttpReply(HttpExchange exchange, Formats formats, ResultWriter writer, String contentType, UUID id) {
        this.exchange = exchange;
        this.formats = formats;
        this.writer = writer;
        this.contentType = contentType;
        this.id = id;
    }

    /** Every HTTP request has waited before it is routed. */
    @Override
    public void awaitTurn() {}

    @Override
    public void add(List<@Nullable Object> batch, boolean last, boolean patient) throws InterruptedException {
        Spool spool = openBody();
        boolean first = count == 0;
        count += batch.size();
        formats.write(
                target -> {
                    writer.writeResults(batch, first, exchange.connection().driver(), target);
                    if (last) {
                        ResultWriter.Envelope envelope = writer.envelope(id, count);
                        spool.insert(0, envelope.before());
                        target.write(envelope.after());
                    }
                },
                spool,
                spool.length());
    }

    private synchronized Spool openBody() throws InterruptedException {
        if (ended) {
            throw new InterruptedException();
        }
        if (body == null) {
            body = exchange.connection().outbox().spool();
        }
        return body;
    }

    @Override
    public boolean retract() {
        count = 0;
        discard();
        return true;
    }

    private synchronized void discard() {
        if (body != null) {
            body.close();
            body = null;
        }
    }

    @Override
    public synchronized void succeed() {
        if (!ended) {
            ended = true;
            HttpResponse head = HttpExchange.labelled(
                    new DefaultHttpResponse(HttpVersion.HTTP_1_1, HttpResponseStatus.OK), contentType);
            head.headers().add(HttpHeaderNames.VARY, HttpHeaderNames.ACCEPT);
            number = exchange.send(head, Objects.requireNonNull(body));
            body = null;
        }
    }

    @Override
    public void awaitSent(Duration time) {
        exchange.connection().outbox().awaitSent(number, time);
    }

    @Override
    public synchronized void fail(RequestException failure) {
        ended = true;
        discard();
        exchange.fail(failure, id);
    }
}
