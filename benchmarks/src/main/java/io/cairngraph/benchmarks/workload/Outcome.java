package io.cairngraph.benchmarks.workload;

import io.cairngraph.benchmarks.harness.Measurement;
import java.util.stream.Stream;

/** How a row ended. All but the first are told by the beginning of the measurement's answer. */
public enum Outcome {
    MEASURED,
    /** The figure is the least that a run would have taken. */
    CUT_OFF,
    FAILED,
    /** The engine has no form of the query. */
    ABSENT;

    public static Outcome of(Measurement measurement) {
        return Stream.of(values())
                .filter(outcome -> measurement.answer().startsWith(outcome.name()))
                .findFirst()
                .orElse(MEASURED);
    }

    Measurement on(String row, double value, Object reason) {
        return new Measurement(row, value, (name() + " " + reason).replaceAll("\\s+", " "));
    }
}
