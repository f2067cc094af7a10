package io.cairngraph.loader;

/** Hears how far a load has come, on the thread that runs it, up to about ten times a second. */
public interface Progress {
    Progress NONE = (fraction, activity) -> {};

    /** The fraction is of the whole load, from 0 to 1: an estimate that never goes back. */
    void update(double fraction, String activity);
}
