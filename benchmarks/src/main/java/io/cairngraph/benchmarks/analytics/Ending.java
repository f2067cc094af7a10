package io.cairngraph.benchmarks.analytics;

/** What becomes of a service's rows, one for each vertex. */
enum Ending {
    /** Only the first is taken, which times the kernel alone. */
    FIRST_ROW,
    /** They are reduced to their largest value. */
    REDUCED,
    /** The ten with the largest values are taken. */
    RANKED;

    /** The name of a task's figure with this ending. Under the task's own name is the time to its last row. */
    String of(Task task) {
        return task + ", " + this;
    }
}
