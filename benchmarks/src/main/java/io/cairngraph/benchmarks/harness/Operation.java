package io.cairngraph.benchmarks.harness;

import java.util.List;

/** The work that is timed. */
@FunctionalInterface
public interface Operation {
    /** Does the work once and returns its results. The turn counts from 0 and picks the parameters. */
    List<?> run(int turn) throws Exception;
}
