package io.cairngraph.benchmarks.growth;

import io.cairngraph.CairnGraph;
import io.cairngraph.benchmarks.harness.Options;
import io.cairngraph.benchmarks.harness.Scratch;
import io.cairngraph.benchmarks.harness.Table;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Finds quadratics: a ratio near 1 is linear work, and one near 10 is not. Each case checks what it has done. */
@Command(
        name = "growth",
        description = "Writes and admin operations at n and 10n values, keys, labels, edges, indexes and spaces.")
public final class GrowthCommand implements Callable<Integer> {
    @Mixin
    private Options options = new Options();

    @Option(names = "--matching", description = "Only the cases whose size or operation contains this.")
    private String matching = "";

    @Option(
            names = "--cpu",
            description = "The calling thread's processor time, for a busy machine. It misses what jobs do.")
    private boolean cpu;

    @Override
    public Integer call() throws IOException {
        Table table = new Table(List.of("Size", "Operation", "n", "µs an item at n", "At 10n", "Ratio"));
        for (Case each : Case.ALL) {
            if ((each.size() + " " + each.operation()).contains(matching)) {
                measure(each, each.base());
                double large = measure(each, 10 * each.base());
                // Last, when the code is as warm as it will be.
                double small = measure(each, each.base());
                table.add(List.of(
                        each.size(),
                        each.operation(),
                        String.valueOf(each.base()),
                        Table.figure(small),
                        Table.figure(large),
                        Table.ratio(large / small)));
            }
        }
        System.out.println(table);
        return 0;
    }

    private double measure(Case each, int n) throws IOException {
        try (Scratch folder = Scratch.in(options);
                CairnGraph graph = CairnGraph.open(Gauges.settings(folder.path().resolve("graph")))) {
            Trial trial = new Trial(graph, folder.path(), n);
            each.run().accept(trial);
            return trial.micros(cpu);
        }
    }
}
