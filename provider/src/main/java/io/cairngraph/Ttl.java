package io.cairngraph;

import java.time.Duration;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * How long the elements of a label live.
 *
 * @param key the property whose time the duration counts from; null to count from the element's last write
 * @param unit what a number under that key counts since the epoch
 */
public record Ttl(Duration duration, @Nullable String key, TimeUnit unit) {
    private static final Duration SHORTEST = Duration.ofMillis(1);
    private static final Duration LONGEST = Duration.ofDays(365_000);

    public Ttl {
        if (duration.compareTo(SHORTEST) < 0 || duration.compareTo(LONGEST) > 0) {
            throw new IllegalArgumentException(
                    "A TTL must be between a millisecond and a thousand years, but is " + duration + ".");
        }
        if (key == null && unit != TimeUnit.SECONDS) {
            throw new IllegalArgumentException("A TTL's unit is that of its time key, and this one has no key.");
        }
    }

    public static Ttl afterLastWrite(Duration duration) {
        return new Ttl(duration, null, TimeUnit.SECONDS);
    }

    /** The key holds a date and time, or a number of seconds since the epoch. */
    public static Ttl after(String key, Duration duration) {
        return new Ttl(duration, key, TimeUnit.SECONDS);
    }

    public Ttl countedIn(TimeUnit newUnit) {
        return new Ttl(duration, key, newUnit);
    }
}
