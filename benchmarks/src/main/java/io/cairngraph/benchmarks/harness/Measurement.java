package io.cairngraph.benchmarks.harness;

import java.util.List;
import java.util.Optional;

/**
 * One figure, as it travels from an engine's JVM to the report.
 *
 * @param answer from {@link Answers#fingerprint}, or empty for work that has no answer
 */
public record Measurement(String row, double value, String answer) {
    private static final String MARK = "measured\t";

    public Measurement(String row, double value) {
        this(row, value, "");
    }

    /** Hands this to {@link Jvm#run}, in the JVM that started this one. */
    public void report() {
        System.out.println(toLine());
    }

    public String toLine() {
        return MARK + row + "\t" + value + "\t" + answer;
    }

    /** The figure of a row that must be among them. */
    public static double valueOf(List<Measurement> measurements, String row) {
        return measurements.stream()
                .filter(measurement -> measurement.row.equals(row))
                .findFirst()
                .orElseThrow()
                .value;
    }

    /** Empty for any other line: some engines log to standard output. */
    public static Optional<Measurement> parse(String line) {
        if (!line.startsWith(MARK)) {
            return Optional.empty();
        }
        String[] fields = line.split("\t", 4);
        return Optional.of(new Measurement(fields[1], Double.parseDouble(fields[2]), fields[3]));
    }
}
