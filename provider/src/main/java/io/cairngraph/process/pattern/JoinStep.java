package io.cairngraph.process.pattern;

import io.cairngraph.process.logical.Demand;
import io.cairngraph.process.row.Bulk;
import java.util.Arrays;
import java.util.List;

/** Runs one step of a join, a batch at a time: it finds candidates, and weighs each by how many matches it stands for. For one thread. */
final class JoinStep {
    final Candidates candidates;
    final Batch rows;
    private final List<Factor> factors;
    private final long maxWeight;

    /** @param factors each sees only the rows that those before it have left */
    JoinStep(Candidates candidates, List<Factor> factors, long maxWeight) {
        this.candidates = candidates;
        this.rows = candidates.rows;
        this.factors = factors;
        this.maxWeight = maxWeight;
    }

    /** Makes a batch that is not empty; false if the one that it was started with gives no more. */
    boolean next() {
        while (candidates.next()) {
            rows.multiply(factors, maxWeight);
            if (rows.size > 0) {
                return true;
            }
        }
        return false;
    }

    /** Multiplies the weights by those of the rows that they extend. */
    void inherit(Batch before) {
        Factor inherited = (own, numbers) -> {
            for (int row = 0; row < own.size; row++) {
                numbers[row] = before.weights[own.parents[row]];
            }
        };
        rows.multiply(List.of(inherited), maxWeight);
    }

    /**
     * As the count of a part that starts with this step.
     *
     * @param peeks whether, where a few matches are enough, the first few entries of every list are tried before the rest of any
     */
    Factor counted(boolean peeks) {
        int few = (int) Math.min(maxWeight, Batch.LARGEST) + 1;
        return (in, counts) -> {
            Arrays.fill(counts, 0, in.size, 0);
            if (maxWeight == Demand.ANY_NUMBER) {
                candidates.start(in);
            } else if (peeks) {
                candidates.start(in, 0, few, counts, maxWeight);
                addTo(counts);
                candidates.start(in, few, Integer.MAX_VALUE, counts, maxWeight);
            } else {
                candidates.start(in, 0, Integer.MAX_VALUE, counts, maxWeight);
            }
            addTo(counts);
        };
    }

    private void addTo(long[] counts) {
        while (next()) {
            int[] parents = rows.parents;
            long[] weights = rows.weights;
            for (int row = 0; row < rows.size; row++) {
                long sum = counts[parents[row]] + weights[row];
                counts[parents[row]] =
                        sum >= 0 ? Math.min(sum, maxWeight) : Bulk.add(counts[parents[row]], weights[row], maxWeight);
            }
        }
    }
}
