package io.cairngraph.benchmarks.harness;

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

    /** Empty for any other line: some engines log to standard output. */
    public static Optional<Measurement> parse(String line) {
        if (!line.startsWith(MARK)) {
            return Optional.empty();
        }
        String[] fields = line.split("\t", 4);
        return Optional.of(new Measurement(fields[1], Double.parseDouble(fields[2]), fields[3]));
    }
}
