package io.cairngraph.benchmarks.search;

import io.cairngraph.benchmarks.harness.Operation;
import io.cairngraph.benchmarks.harness.Timer;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.tinkerpop.gremlin.structure.Graph;

/** One engine with a text index and a geo index on the {@link Corpus}. Each search gives its elements' numbers. */
public abstract class Searcher {
    private static final int CHECKED_TURNS = 20;

    protected abstract Graph graph();

    protected abstract void load(int elements);

    /** The best ten for any of some words. */
    protected abstract List<?> ranked(String words);

    /** Every element that has all of some words. */
    protected abstract List<?> having(List<String> words);

    protected abstract List<?> withPrefix(String prefix);

    protected abstract List<?> around(double[] place, double metres);

    protected abstract List<?> inBox(double west, double south, double east, double north);

    /** Rows that only this engine can answer. */
    protected Map<String, Operation> ownRows() {
        return Map.of();
    }

    /** A word whose rank lies in a range, which sets how many elements have it. */
    protected static String word(int turn, int from, int to) {
        return Corpus.word(from + (int) (turn * 7919L % (to - from)));
    }

    /** Near a town, but no element's own place. */
    protected static double[] place(int turn) {
        double[] place = Corpus.place(Integer.MAX_VALUE - turn);
        return new double[] {place[0] + 3e-6, place[1] + 3e-6};
    }

    private Map<String, Operation> rows() {
        Map<String, Operation> rows = new LinkedHashMap<>();
        // The engines break ties differently, so only the number of results is compared.
        rows.put(
                "text: best 10 for two words",
                turn -> List.of(ranked(word(turn, 50, 500) + " " + word(turn, 500, 5000))
                        .size()));
        rows.put("text: all with a rare word", turn -> having(List.of(word(turn, 10_000, 50_000))));
        rows.put("text: all with two words", turn -> having(List.of(word(turn, 20, 100), word(turn, 100, 1000))));
        rows.put(
                "text: all with a prefix",
                turn -> withPrefix(word(turn, 10_000, 50_000).substring(0, 5)));
        rows.put("geo: all within 10 km", turn -> around(place(turn), 10_000));
        rows.put("geo: all in a box", turn -> {
            double[] corner = place(turn);
            return inBox(corner[0], corner[1], corner[0] + 0.2, corner[1] + 0.2);
        });
        rows.putAll(ownRows());
        return rows;
    }

    /** Takes {@code load} and a number of elements, or {@code time} and the seconds for each row. */
    protected final void run(String action, String amount) throws Exception {
        try (Graph graph = graph()) {
            if (action.equals("load")) {
                load(Integer.parseInt(amount));
                return;
            }
            for (Map.Entry<String, Operation> row : rows().entrySet()) {
                Timer.measure(row.getKey(), Double.parseDouble(amount), CHECKED_TURNS, false, turn -> {
                            List<?> results = row.getValue().run(turn);
                            graph.tx().rollback();
                            return results;
                        })
                        .report();
            }
        }
    }
}
