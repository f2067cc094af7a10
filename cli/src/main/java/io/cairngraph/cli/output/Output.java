package io.cairngraph.cli.output;

import java.io.PrintWriter;
import java.util.Iterator;
import org.apache.tinkerpop.gremlin.util.iterator.IteratorUtils;
import org.jspecify.annotations.Nullable;

/** The forms in which results are printed. */
public enum Output {
    LINES,
    TABLE,
    CSV,
    JSONL;

    /** Reads from a result all that {@link #print} needs, which can then wait until the transaction has ended. */
    public @Nullable Object capture(@Nullable Object result) {
        return this == LINES ? String.valueOf(result) : Plain.of(result);
    }

    /** Prints what {@link #capture} gave. Lines stop when nobody reads any more, as after {@code | head}. */
    public void print(Iterator<@Nullable Object> captured, PrintWriter out) {
        switch (this) {
            case TABLE -> new Table(IteratorUtils.list(captured)).writeAligned(out);
            case CSV -> new Table(IteratorUtils.list(captured)).writeCsv(out);
            case LINES, JSONL -> {
                for (long count = 1; captured.hasNext() && (count % 1_000 != 0 || !out.checkError()); count++) {
                    Object result = captured.next();
                    out.append(this == LINES ? String.valueOf(result) : Plain.json(result))
                            .append(System.lineSeparator());
                }
            }
        }
        out.flush();
    }
}
