package io.cairngraph.benchmarks.sources;

import io.cairngraph.benchmarks.harness.Engine;
import io.cairngraph.benchmarks.harness.EngineAbsentException;
import io.cairngraph.benchmarks.harness.Jvm;
import io.cairngraph.benchmarks.harness.Measurement;
import io.cairngraph.benchmarks.harness.Options;
import io.cairngraph.benchmarks.harness.Scratch;
import io.cairngraph.benchmarks.harness.Table;
import io.cairngraph.benchmarks.social.SocialGraph;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Reports the time of loading one graph from each kind of source, at several sizes. */
@Command(
        name = "sources",
        description = "Loads of the social graph from CSV, Parquet, a mapping and JDBC, and with edge ids or an index.")
public final class SourcesCommand implements Callable<Integer> {
    enum Kind {
        CSV,
        PARQUET,
        EDGE_IDS,
        EDGE_INDEX,
        MAPPED,
        JDBC
    }

    private static final String KUZU = "io.cairngraph.benchmarks.rivals.KuzuFiles";

    @Mixin
    private Options options = new Options();

    @Option(names = "--kinds", split = ",", description = "Of ${COMPLETION-CANDIDATES}; by default all but JDBC.")
    private List<Kind> kinds = List.of(Kind.CSV, Kind.PARQUET, Kind.EDGE_IDS, Kind.EDGE_INDEX, Kind.MAPPED);

    @Option(names = "--people", split = ",", description = "Vertices in each graph, which has ten times as many edges.")
    private List<Integer> sizes = List.of(200_000);

    @Option(
            names = "--jdbc",
            description = "An empty database, in which the tables person and knows are made and dropped.")
    private String url = "";

    @Option(names = "--jdbc-driver", description = "Its driver's jar.")
    private String driver = "";

    @Override
    public Integer call() throws IOException, InterruptedException, EngineAbsentException {
        Table table = new Table(List.of("Source", "Edges", "Seconds", "Processor seconds", "Kuzu's seconds"));
        for (int people : sizes) {
            SocialGraph data = new SocialGraph(people);
            try (Scratch files = Scratch.in(options)) {
                data.writeFiles(files.path());
                for (Kind kind : kinds) {
                    table.add(measure(kind, data, files.path()));
                }
            }
        }
        System.out.println(table);
        return 0;
    }

    private List<String> measure(Kind kind, SocialGraph data, Path files)
            throws IOException, InterruptedException, EngineAbsentException {
        String rival = "";
        if (kind == Kind.CSV || kind == Kind.PARQUET) {
            try (Scratch store = Scratch.in(options)) {
                List<Measurement> kuzu =
                        Jvm.of(Engine.KUZU, options).run(KUZU, kind, files, store.path(), data.edges());
                rival = Table.figure(Measurement.valueOf(kuzu, LoadSource.MICROSECONDS) / 1e6);
            }
        }
        try (Scratch store = Scratch.in(options)) {
            List<Measurement> figures = Jvm.of(Engine.CAIRN, options)
                    .with("-Xms1g", "-Xmx1g")
                    .run(LoadSource.class.getName(), kind, files, store.path(), data.people(), url, driver);
            return List.of(
                    kind.toString(),
                    Table.figure(data.edges()),
                    Table.figure(Measurement.valueOf(figures, LoadSource.MICROSECONDS) / 1e6),
                    Table.figure(Measurement.valueOf(figures, LoadSource.PROCESSOR) / 1e6),
                    rival);
        }
    }
}
