package io.cairngraph.benchmarks.width;

import io.cairngraph.benchmarks.harness.Engine;
import io.cairngraph.benchmarks.harness.EngineAbsentException;
import io.cairngraph.benchmarks.harness.Figures;
import io.cairngraph.benchmarks.harness.Jvm;
import io.cairngraph.benchmarks.harness.Measurement;
import io.cairngraph.benchmarks.harness.Options;
import io.cairngraph.benchmarks.harness.Scratch;
import io.cairngraph.benchmarks.harness.Table;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.regex.Pattern;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Runs the queries on both engines, and reports. */
@Command(name = "width", description = "Forty varied queries on three graphs, on Cairn and TinkerGraph.")
public final class WidthCommand implements Callable<Integer> {
    @Mixin
    private Options options = new Options();

    @Option(names = "--queries", description = "Run those in whose name this regular expression is found.")
    private Pattern wanted = Pattern.compile("");

    @Option(names = "--cairn-only", description = "Show TinkerGraph with the figures of its last run.")
    private boolean cairnOnly;

    @Option(
            names = "--snb",
            defaultValue = "${env:CAIRN_SNB_SAMPLE:-snb-sample}",
            description = "A folder with the SNB sample of ldbc/lsqb. Without it, its queries are left out.")
    private Path sample = Path.of("");

    @Override
    public Integer call() throws EngineAbsentException, IOException, InterruptedException {
        Figures figures = new Figures(options.work().resolve("results-width"));
        if (!cairnOnly) {
            figures.replace(Engine.TINKERGRAPH, List.of(), run(Engine.TINKERGRAPH));
        }
        Table table = new Table(List.of("µs", "Cairn", "TinkerGraph", "Ratio"));
        DoubleSummaryStatistics logarithms = new DoubleSummaryStatistics();
        List<String> disagreements = new ArrayList<>();
        for (Measurement cairn : run(Engine.CAIRN)) {
            Measurement rival = figures.get(Engine.TINKERGRAPH, cairn.row())
                    .orElseThrow(() -> new IOException("TinkerGraph has no figures yet: leave out --cairn-only"));
            double ratio = rival.value() / cairn.value();
            logarithms.accept(Math.log(ratio));
            table.add(
                    List.of(cairn.row(), Table.figure(cairn.value()), Table.figure(rival.value()), Table.ratio(ratio)));
            if (!cairn.answer().equals(rival.answer())) {
                disagreements.add(cairn.row() + ": Cairn " + cairn.answer() + ", TinkerGraph " + rival.answer());
            }
        }
        System.out.println(table);
        if (!Files.isDirectory(sample)) {
            System.out.println("The SNB sample is absent: no folder " + sample.normalize());
        }
        if (logarithms.getCount() == 0) {
            System.out.println("No query's name matches " + wanted);
            return 1;
        }
        System.out.printf(
                "%d queries: geometric mean %s (target 4×), worst %s (target 1×)%n",
                logarithms.getCount(),
                Table.ratio(Math.exp(logarithms.getAverage())),
                Table.ratio(Math.exp(logarithms.getMin())));
        System.out.println(disagreements.isEmpty() ? "All answers agree." : "ANSWERS DIFFER:");
        disagreements.forEach(System.out::println);
        return disagreements.isEmpty() ? 0 : 1;
    }

    private List<Measurement> run(Engine engine) throws EngineAbsentException, IOException, InterruptedException {
        try (Scratch scratch = Scratch.in(options)) {
            return Jvm.of(engine, options)
                    .withGryo()
                    .run(
                            QueryRunner.class.getName(),
                            engine.name(),
                            scratch.path(),
                            options.seconds(),
                            wanted,
                            sample.toAbsolutePath());
        }
    }
}
