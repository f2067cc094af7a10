package io.cairngraph.store;

/** A commit was refused, and changed nothing. */
public final class GuardViolation extends Exception {
    private static final long serialVersionUID = 1L;

    private final long guard;
    private final boolean tooOld;

    public GuardViolation(long guard, boolean tooOld) {
        super(null, null, false, false);
        this.guard = guard;
        this.tooOld = tooOld;
    }

    /** The name of the first guard that failed. */
    public long guard() {
        return guard;
    }

    /** Whether the guard failed only because the store no longer knows what happened since. */
    public boolean tooOld() {
        return tooOld;
    }
}
