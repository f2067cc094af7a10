package io.cairngraph.maintenance;

import io.cairngraph.store.Frame;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeParseException;
import java.time.temporal.TemporalAccessor;

/**
 * The state to restore from an {@link Archive}. At most one of the two limits is below {@link Long#MAX_VALUE}.
 *
 * @param commit the last commit to apply
 * @param micros no commit that was made after this time, in microseconds since the epoch, is applied
 */
public record RestorePoint(long commit, long micros) {
    /** All that the archive has. */
    public static final RestorePoint NEWEST = new RestorePoint(Long.MAX_VALUE, Long.MAX_VALUE);

    public static RestorePoint atCommit(long number) {
        return new RestorePoint(number, Long.MAX_VALUE);
    }

    public static RestorePoint at(Instant time) {
        return new RestorePoint(Long.MAX_VALUE, Frame.micros(time));
    }

    /** A commit's number, or an ISO 8601 date and time, which without a zone is in this machine's. */
    public static RestorePoint parse(String text) {
        if (text.matches("\\d{1,18}")) {
            return atCommit(Long.parseLong(text));
        }
        try {
            TemporalAccessor time = DateTimeFormatter.ISO_DATE_TIME.parseBest(
                    text.strip().replaceFirst(" ", "T"), ZonedDateTime::from, LocalDateTime::from);
            return at(Instant.from(time instanceof LocalDateTime local ? local.atZone(ZoneId.systemDefault()) : time));
        } catch (DateTimeParseException | ArithmeticException e) {
            throw new IllegalArgumentException(
                    "\"" + text + "\" is neither a commit number nor a time such as 2027-01-31T14:05:00Z.", e);
        }
    }

    boolean admits(long number, long time) {
        return number <= commit && time <= micros;
    }

    /** As {@link #parse} reads it, for any but {@link #NEWEST}. */
    @Override
    public String toString() {
        return commit != Long.MAX_VALUE
                ? Long.toString(commit)
                : micros != Long.MAX_VALUE ? Frame.instant(micros).toString() : "the newest commit";
    }
}
