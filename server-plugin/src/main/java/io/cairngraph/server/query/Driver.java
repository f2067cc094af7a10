package io.cairngraph.server.query;

/**
 * The driver at the other end of a connection. One older than 3.8 sends steps that have since been removed, and uses
 * {@code Date} where 3.8 uses {@code OffsetDateTime}; {@link Incoming} and {@link OldGremlin} rewrite its requests.
 */
public final class Driver {
    private final UserAgent agent;
    private final boolean stated;
    private final boolean current;
    private volatile boolean old;

    /** A driver that does not state its version counts as old from when it first sends what only an old one would. */
    public Driver(UserAgent agent) {
        this.agent = agent;
        stated = agent.line() != UserAgent.UNSTATED;
        current = agent.line() == UserAgent.CURRENT;
        old = stated && !current;
    }

    public Driver(String userAgent) {
        this(UserAgent.of(userAgent, false, null));
    }

    public UserAgent agent() {
        return agent;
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
