package io.cairngraph.server.wire;

import io.cairngraph.server.execution.Reply;
import io.cairngraph.server.format.Format;
import io.cairngraph.server.format.Formats;
import io.cairngraph.server.output.Outbox;
import io.cairngraph.server.output.Spool;
import io.cairngraph.server.query.RequestException;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.List;
import java.util.UUID;
import org.apache.tinkerpop.gremlin.util.message.ResponseMessage;
import org.apache.tinkerpop.gremlin.util.message.ResponseStatusCode;
import org.jspecify.annotations.Nullable;

/** The frames that answer one request. They are sent in runs, which saves system calls and leaves room to retry. */
final class WebSocketReply implements Reply {
    private static final int RUN_BYTES = 64 << 10;
    private static final int PATIENT_RUN_BYTES = 1 << 20;

    private final Connection connection;
    private final Outbox outbox;
    private final Formats formats;
    private final Format format;
    private final int opcode;
    private final @Nullable UUID id;
    private final int requestBytes;
    private @Nullable Spool run;
    private long sentBytes;
    private long lastMessage;
    private boolean ended;
    private @Nullable Runnable afterEnd;

    WebSocketReply(
            Connection connection,
            Formats formats,
            Format format,
            boolean binary,
            @Nullable UUID id,
            int requestBytes) {
        this.connection = connection;
        this.outbox = connection.outbox();
        this.formats = formats;
        this.format = format;
        this.opcode = binary ? Frames.BINARY : Frames.TEXT;
        this.id = id;
        this.requestBytes = requestBytes;
        connection.received(requestBytes);
    }

    @Override
    public void awaitTurn() throws InterruptedException {
        outbox.awaitRoom();
    }

    @Override
    public void add(List<@Nullable Object> batch, boolean last, boolean patient) throws InterruptedException {
        ResponseMessage response = batch.isEmpty()
                ? response(ResponseStatusCode.NO_CONTENT).create()
                : response(last ? ResponseStatusCode.SUCCESS : ResponseStatusCode.PARTIAL_CONTENT)
                        .result(batch)
                        .create();
        Spool spool = openRun();
        long start = spool.length();
        formats.write(target -> format.write(response, connection.driver(), target), spool, sentBytes + start);
        spool.insert(start, Frames.header(opcode, spool.length() - start));
        if (!last && spool.length() >= (patient ? PATIENT_RUN_BYTES : RUN_BYTES)) {
            sendRun();
            outbox.awaitRoom();
        }
    }

    private synchronized Spool openRun() throws InterruptedException {
        if (ended) {
            throw new InterruptedException();
        }
        if (run == null) {
            run = outbox.spool();
        }
        return run;
    }

    private synchronized void sendRun() {
        if (run != null) {
            sentBytes += run.length();
            lastMessage = outbox.send(null, run, false);
            run = null;
        }
    }

    @Override
    public synchronized boolean retract() {
        if (run != null) {
            run.close();
            run = null;
        }
        return sentBytes == 0;
    }

    @Override
    public synchronized void succeed() {
        if (!ended) {
            if (run == null) {
                send(response(ResponseStatusCode.NO_CONTENT).create());
            }
            sendRun();
            end();
        }
    }

    @Override
    public void awaitSent(Duration time) {
        outbox.awaitSent(lastMessage, time);
    }

    @Override
    public synchronized void fail(RequestException failure) {
        if (!ended) {
            retract();
            send(Responses.error(id, failure, connection.driver()));
            end();
        }
    }

    /** Asks the client to log in. The request stays open. */
    void challenge() {
        send(response(ResponseStatusCode.AUTHENTICATE).create());
    }

    /** Runs an action once the last frame is queued, which may be at once. It keeps only one. */
    synchronized void afterEnd(Runnable action) {
        if (ended) {
            action.run();
        } else {
            afterEnd = action;
        }
    }

    private void end() {
        ended = true;
        connection.answered(requestBytes);
        if (afterEnd != null) {
            afterEnd.run();
        }
    }

    private ResponseMessage.Builder response(ResponseStatusCode status) {
        return ResponseMessage.build(id).code(status);
    }

    /** For a response without results, which is short. */
    private void send(ResponseMessage response) {
        ByteArrayOutputStream payload = new ByteArrayOutputStream();
        try {
            format.write(response, connection.driver(), payload);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        Frames.send(outbox, opcode, payload.toByteArray(), false);
    }
}
