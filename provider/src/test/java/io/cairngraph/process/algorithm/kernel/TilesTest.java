package io.cairngraph.process.algorithm.kernel;

import static org.assertj.core.api.Assertions.assertThat;

import io.cairngraph.concurrent.Workers;
import java.util.Arrays;
import java.util.SplittableRandom;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TilesTest {
    private static final Workers.Observer NOBODY = new Workers.Observer() {
        @Override
        public void check() {}

        @Override
        public void progress(long done, long total) {}
    };

    /** The largest graph fills both 16-bit offsets. Its size is the seed. */
    @ParameterizedTest
    @CsvSource({"1, 0, 1", "1, 3, 2", "1025, 5000, 2", "70000, 10, 3", "600000, 900000, 1"})
    void sumsAreThoseOfOnePassOverTheEdges(int vertices, int edges, int threads) {
        SplittableRandom random = new SplittableRandom(vertices);
        int[] sources = random.ints(edges, 0, vertices).sorted().toArray();
        int[] targets = random.doubles(edges)
                .mapToInt(chance -> (int) (vertices * Math.pow(chance, 3)))
                .toArray();
        double[] values = random.doubles(vertices).toArray();
        double[] expected = new double[vertices];
        for (int edge = 0; edge < edges; edge++) {
            expected[targets[edge]] += values[sources[edge]];
        }

        // Of the backward lists only the lengths are read.
        Tiles tiles = new Tiles(
                new Workers(threads, NOBODY), lists(vertices, sources, targets), lists(vertices, targets, sources));
        double[] sums = new double[vertices];
        Arrays.fill(sums, Double.NaN);
        for (int block = 0; block < tiles.blocks(); block++) {
            tiles.sum(block, values, sums);
        }

        assertThat(Arrays.mismatch(sums, expected))
                .as("the first vertex that differs")
                .isEqualTo(-1);
    }

    private static Neighbours lists(int vertices, int[] owners, int[] others) {
        int[] starts = new int[vertices + 1];
        Arrays.stream(owners).forEach(owner -> starts[owner + 1]++);
        Arrays.parallelPrefix(starts, Integer::sum);
        return new Neighbours(vertices, others.length, starts, starts, 1, others, Neighbours.NO_WEIGHTS);
    }
}
