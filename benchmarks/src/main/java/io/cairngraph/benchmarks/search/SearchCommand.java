package io.cairngraph.benchmarks.search;

import io.cairngraph.benchmarks.harness.Engine;
import io.cairngraph.benchmarks.harness.EngineAbsentException;
import io.cairngraph.benchmarks.harness.Jvm;
import io.cairngraph.benchmarks.harness.Kept;
import io.cairngraph.benchmarks.harness.Measurement;
import io.cairngraph.benchmarks.harness.Options;
import io.cairngraph.benchmarks.harness.Scratch;
import io.cairngraph.benchmarks.harness.Table;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Loads what each part needs, once, then times it and reports. */
@Command(
        name = "search",
        description = "Text and geo searches beside JanusGraph, vectors beside bare Lucene, and the cost of a commit.")
public final class SearchCommand implements Callable<Integer> {
    enum Part {
        queries,
        vectors,
        commits
    }

    @Mixin
    private Options options = new Options();

    @Option(names = "--parts", split = ",", description = "Those to run.")
    private List<Part> parts = List.of(Part.values());

    @Option(names = "--elements", description = "Vertices with a text and a place.")
    private int elements = 1_000_000;

    @Option(names = "--vectors", description = "Vertices with a vector of 128 dimensions.")
    private int vectors = 200_000;

    @Option(names = "--load-only", description = "Fetch and load the engines, and time nothing.")
    private boolean loadOnly;

    @Override
    public Integer call() throws IOException, InterruptedException, EngineAbsentException {
        boolean agree = !parts.contains(Part.queries) || queries();
        if (parts.contains(Part.vectors)) {
            vectors();
        }
        if (parts.contains(Part.commits) && !loadOnly) {
            commits();
        }
        return agree ? 0 : 1;
    }

    /** Returns whether the answers agree. */
    private boolean queries() throws IOException, InterruptedException, EngineAbsentException {
        List<Measurement> cairn = queries(Engine.CAIRN, CairnSearcher.class.getName());
        List<Measurement> rival = queries(Engine.JANUSGRAPH, "io.cairngraph.benchmarks.rivals.JanusGraphSearcher");
        Table table = new Table(List.of("µs", "Cairn", "JanusGraph", "Ratio", "Target"));
        boolean agree = true;
        for (Measurement own : cairn) {
            Measurement other = rival.stream()
                    .filter(each -> each.row().equals(own.row()))
                    .findFirst()
                    .orElse(null);
            if (other == null) {
                table.add(List.of(own.row(), Table.figure(own.value()), "", "", ""));
                continue;
            }
            double ratio = other.value() / own.value();
            table.add(List.of(
                    own.row(),
                    Table.figure(own.value()),
                    Table.figure(other.value()),
                    Table.ratio(ratio),
                    Table.verdict(ratio, 2)));
            if (!own.answer().equals(other.answer())) {
                System.out.printf("ANSWERS DIFFER on %s:%n  %s%n  %s%n", own.row(), own.answer(), other.answer());
                agree = false;
            }
        }
        if (!loadOnly) {
            System.out.println(table + (agree ? "All answers agree.\n" : ""));
        }
        return agree;
    }

    private List<Measurement> queries(Engine engine, String main)
            throws IOException, InterruptedException, EngineAbsentException {
        Jvm jvm = Jvm.of(engine, options);
        Kept kept = new Kept(options, "search-" + engine + "-" + elements);
        kept.ensure(folder -> jvm.run(main, folder, "load", elements));
        if (loadOnly) {
            return List.of();
        }
        try (Scratch copy = kept.copy()) {
            return jvm.run(main, copy.path(), "time", options.seconds());
        }
    }

    private void vectors() throws IOException, InterruptedException, EngineAbsentException {
        Jvm jvm = Jvm.of(Engine.CAIRN, options);
        Kept kept = new Kept(options, "search-vectors-" + vectors);
        kept.ensure(folder -> jvm.run(Vectors.class.getName(), folder, vectors, 0));
        if (loadOnly) {
            return;
        }
        try (Scratch copy = kept.copy()) {
            List<Measurement> all = jvm.run(Vectors.class.getName(), copy.path(), vectors, options.seconds());
            Table table = new Table(List.of("Nearest 10 vectors", "µs", "Recall", "Time over Lucene's"));
            for (String engine : List.of(Vectors.CAIRN, Vectors.LUCENE)) {
                double time = Measurement.valueOf(all, engine);
                table.add(List.of(
                        engine,
                        Table.figure(time),
                        Table.figure(Measurement.valueOf(all, engine + Vectors.RECALL)),
                        Table.ratio(time / Measurement.valueOf(all, Vectors.LUCENE))));
            }
            System.out.println(table);
        }
    }

    private void commits() throws IOException, InterruptedException, EngineAbsentException {
        Table table = new Table(List.of("One commit, µs", "No index", "With one", "Ratio"));
        for (boolean sync : new boolean[] {true, false}) {
            try (Scratch scratch = Scratch.in(options)) {
                List<Measurement> all = Jvm.of(Engine.CAIRN, options)
                        .with("-Dcairn.sync=" + sync)
                        .run(Commits.class.getName(), scratch.path(), options.seconds());
                for (String kind : Commits.KINDS) {
                    double plain = Measurement.valueOf(all, kind + Commits.PLAIN);
                    double indexed = Measurement.valueOf(all, kind);
                    table.add(List.of(
                            kind + (sync ? "" : ", unsynced"),
                            Table.figure(plain),
                            Table.figure(indexed),
                            Table.ratio(indexed / plain)));
                }
            }
        }
        System.out.println(table);
    }
}
