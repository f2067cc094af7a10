package io.cairngraph.benchmarks.analytics;

import java.util.stream.DoubleStream;

/** One engine's way with the tasks. A subclass has a public constructor that takes its open contender and the data. */
public interface Analyst {
    /** Computes a whole result, and takes all of it. It builds first whatever the engine needs. */
    void run(Task task, int turn);

    /** The values of turn 0, untimed and in any order. Those of groups may be any names; unreached vertices have none. */
    DoubleStream values(Task task);
}
