package io.cairngraph.engine.bulk;

import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** One element cannot be loaded. Nothing of it was kept, so the load may go on. */
public final class RejectedException extends RuntimeException {
    public static final String ID = "~id";
    public static final String LABEL = "~label";
    public static final String FROM = "~from";
    public static final String TO = "~to";

    private static final long serialVersionUID = 1L;

    private final @Nullable String part;

    private final boolean repeatedId;

    public RejectedException(@Nullable String part, String message) {
        this(part, message, false);
    }

    private RejectedException(@Nullable String part, String message, boolean repeatedId) {
        // Without a stack trace, since a load may skip millions.
        super(message, null, false, false);
        this.part = part;
        this.repeatedId = repeatedId;
    }

    static RejectedException repeatedId(String message) {
        return new RejectedException(ID, message, true);
    }

    /** Turns the engine's sentence into the clause that a report of a bad row wants. */
    static RejectedException of(RuntimeException refusal) {
        return new RejectedException(
                null, StringUtils.uncapitalize(StringUtils.removeEnd(String.valueOf(refusal.getMessage()), ".")));
    }

    /** The property key at fault or one of this class's constants; null if it is the element as a whole. */
    public @Nullable String part() {
        return part;
    }

    /** The message, and after it the advice if an earlier element of the load has this one's id. */
    public String describe(@Nullable String adviceOnRepeats) {
        return getMessage() + (repeatedId && adviceOnRepeats != null ? ". " + adviceOnRepeats : "");
    }
}
