package io.cairngraph.server.query;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The driver at the other end of a connection. One older than 3.8 sends steps that have since been removed, and uses
 * {@code Date} where 3.8 uses {@code OffsetDateTime}; {@link Incoming} and {@link OldGremlin} rewrite its requests.
 */
public final class Driver {
    private static final Pattern VERSION = Pattern.compile("Gremlin-[\\w.]+?\\.3\\.(\\d{1,3})\\.");

    private final boolean stated;
    private final boolean current;
    private volatile boolean old;

    /** A driver that does not state its version counts as old from when it first sends what only an old one would. */
    public Driver(String userAgent) {
        Matcher version = VERSION.matcher(userAgent);
        stated = version.find();
        current = stated && Integer.parseInt(version.group(1)) >= 8;
        old = stated && !current;
    }

    /** Whether dates must go back as {@code Date}. */
    public boolean isOld() {
        return old;
    }

    /** Whether it has said that it is of a line before 3.8. Only then do the steps that 3.8 changed keep their old meaning. */
    boolean statesOld() {
        return stated && !current;
    }

    boolean statesCurrent() {
        return current;
    }

    /** It has sent what only an old driver would. */
    void noteOld() {
        old = !current;
    }
}
