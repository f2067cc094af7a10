package io.cairngraph.server.query;

import io.cairngraph.server.query.syntax.Mistake;
import io.cairngraph.server.query.syntax.Span;
import java.util.Map;
import org.apache.tinkerpop.gremlin.util.message.ResponseStatusCode;
import org.jspecify.annotations.Nullable;

/** Why a request failed, in words and with a status meant for the client. */
public final class RequestException extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final ResponseStatusCode status;

    public RequestException(ResponseStatusCode status, String message) {
        this(status, message, null);
    }

    public RequestException(ResponseStatusCode status, String message, @Nullable Throwable cause) {
        super(message, cause, false, false);
        this.status = status;
    }

    public static RequestException invalid(String message) {
        return new RequestException(ResponseStatusCode.REQUEST_ERROR_INVALID_REQUEST_ARGUMENTS, message);
    }

    static RequestException of(Mistake mistake) {
        return new RequestException(
                ResponseStatusCode.SERVER_ERROR_EVALUATION, String.valueOf(mistake.getMessage()), mistake);
    }

    public static RequestException forbidden(String message) {
        return new RequestException(ResponseStatusCode.FORBIDDEN, message);
    }

    /** A failure that the same request may well not meet again. */
    public static RequestException temporary(String message) {
        return new RequestException(ResponseStatusCode.SERVER_ERROR_TEMPORARY, message);
    }

    /** Says what went past which limit, such as "The query has more than 5000 steps", and names the setting. */
    public static RequestException overLimit(ResponseStatusCode status, String what, String setting) {
        return new RequestException(status, what + ", the limit set by cairn.server." + setting + ".");
    }

    public static RequestException overLimit(String what, String setting) {
        return overLimit(ResponseStatusCode.REQUEST_ERROR_INVALID_REQUEST_ARGUMENTS, what, setting);
    }

    public static RequestException tooDeep(int depth) {
        return overLimit("The request nests deeper than " + depth + " levels", "nestingDepth");
    }

    public ResponseStatusCode status() {
        return status;
    }

    /** Where in the script the fault is, if that is known: see {@link Span#position}. */
    public @Nullable Map<String, Integer> position() {
        Span place = getCause() instanceof Mistake mistake ? mistake.place() : null;
        return place == null ? null : place.position();
    }

    public String reason() {
        return String.valueOf(getMessage());
    }
}
