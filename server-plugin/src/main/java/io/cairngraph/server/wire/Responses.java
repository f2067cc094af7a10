package io.cairngraph.server.wire;

import io.cairngraph.server.query.Driver;
import io.cairngraph.server.query.RequestException;
import java.util.Map;
import java.util.UUID;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.tinkerpop.gremlin.process.traversal.Failure;
import org.apache.tinkerpop.gremlin.util.Tokens;
import org.apache.tinkerpop.gremlin.util.message.ResponseMessage;
import org.apache.tinkerpop.gremlin.util.message.ResponseStatusCode;
import org.jspecify.annotations.Nullable;

/** How a failure is told, over either protocol. */
final class Responses {
    /** A message may quote the request, and an error must be short enough to send when nothing else has room. */
    private static final int LONGEST_TEXT = 8_000;

    private Responses() {}

    static String reasonOf(RequestException failure) {
        return StringUtils.abbreviateMiddle(failure.reason(), " ... ", LONGEST_TEXT);
    }

    /** What a program can use beside the message. */
    static Map<String, Object> detailsOf(RequestException failure) {
        Map<String, Integer> position = failure.position();
        return position == null ? Map.of() : Map.of("position", position);
    }

    static ResponseMessage error(@Nullable UUID id, RequestException failure, Driver driver) {
        // Drivers throw away a response whose status they do not know.
        boolean unknown = failure.status() == ResponseStatusCode.SERVER_ERROR_FAIL_STEP
                && driver.agent().isBefore(6);
        ResponseMessage.Builder response = ResponseMessage.build(id)
                .code(unknown ? ResponseStatusCode.SERVER_ERROR_EVALUATION : failure.status())
                .statusMessage(reasonOf(failure));
        detailsOf(failure).forEach(response::statusAttribute);
        if (failure.getCause() != null) {
            response.statusAttribute(
                    Tokens.STATUS_ATTRIBUTE_EXCEPTIONS,
                    ExceptionUtils.getThrowableList(failure.getCause()).stream()
                            .map(cause -> cause.getClass().getName())
                            .toList());
        }
        if (failure.getCause() instanceof Failure step) {
            response.statusAttribute(
                    Tokens.STATUS_ATTRIBUTE_FAIL_STEP_MESSAGE, StringUtils.abbreviate(describe(step), LONGEST_TEXT));
        }
        return response.create();
    }

    /** TinkerPop's report prints the traversal from its bytecode, and throws for one that was built without any. */
    private static String describe(Failure step) {
        try {
            return step.format();
        } catch (RuntimeException e) {
            return String.valueOf(step.getMessage());
        }
    }
}
