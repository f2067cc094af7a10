package io.cairngraph.benchmarks.wire;

import io.cairngraph.benchmarks.harness.Engine;
import io.cairngraph.benchmarks.harness.EngineAbsentException;
import io.cairngraph.benchmarks.harness.Jvm;
import io.cairngraph.benchmarks.harness.Options;
import io.cairngraph.benchmarks.harness.Scratch;
import io.cairngraph.benchmarks.harness.Table;
import io.cairngraph.benchmarks.harness.Timer;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.LongAdder;
import java.util.stream.IntStream;
import org.apache.tinkerpop.gremlin.driver.exception.ResponseException;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.GraphTraversalSource;
import org.apache.tinkerpop.gremlin.process.traversal.dsl.graph.__;
import org.apache.tinkerpop.gremlin.util.message.ResponseStatusCode;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

/** Reports upserts a second on both servers, and looks for duplicates. */
@Command(name = "upserts", description = "Streaming upserts from 16 clients, on Cairn's server and on JanusGraph's.")
public final class UpsertsCommand implements Callable<Integer> {
    private static final int EDGE_ENDS = 1000;
    private static final double TARGET = 5;

    private record Line(double rowsPerSecond, double retriesPerRequest) {}

    private record Run(List<Line> lines, long duplicates) {}

    @Mixin
    private Options options = new Options();

    @Override
    public Integer call() throws Exception {
        List<Line> rival = List.of();
        String rivalNote;
        try {
            Run janusGraph = run(Engine.JANUSGRAPH);
            rival = janusGraph.lines();
            rivalNote = "Duplicates in JanusGraph: " + janusGraph.duplicates();
        } catch (EngineAbsentException absent) {
            rivalNote = "JanusGraph is absent: " + absent.getMessage();
        }
        Run cairn = run(Engine.CAIRN);
        Table table = new Table(
                List.of("Rows/s", "Cairn", "Retries a request", "JanusGraph", "Retries a request", "Ratio", "Target"));
        for (int row = 0; row < Upsert.values().length; row++) {
            Upsert upsert = List.of(Upsert.values()).get(row);
            Line ours = cairn.lines().get(row);
            List<String> cells = new ArrayList<>(
                    List.of(upsert.title, Table.figure(ours.rowsPerSecond()), Table.figure(ours.retriesPerRequest())));
            Line theirs = rival.isEmpty() ? new Line(0, 0) : rival.get(row);
            double ratio = ours.rowsPerSecond() / theirs.rowsPerSecond();
            cells.addAll(
                    theirs.rowsPerSecond() == 0
                            ? List.of("none", "", "", "")
                            : List.of(
                                    Table.figure(theirs.rowsPerSecond()),
                                    Table.figure(theirs.retriesPerRequest()),
                                    Table.ratio(ratio),
                                    Table.verdict(ratio, TARGET)));
            table.add(cells);
        }
        System.out.println(table);
        System.out.println("Duplicates in Cairn: " + cairn.duplicates());
        System.out.println(rivalNote);
        return cairn.duplicates() == 0 ? 0 : 1;
    }

    private Run run(Engine engine) throws Exception {
        String mainClass =
                engine == Engine.CAIRN ? CairnHost.class.getName() : "io.cairngraph.benchmarks.rivals.JanusGraphServer";
        try (Scratch scratch = Scratch.in(options);
                RemoteServer server = new RemoteServer(Jvm.of(engine, options), mainClass, scratch.path())) {
            GraphTraversalSource g = server.g;
            if (engine == Engine.CAIRN) {
                g.call(
                                "cairn.index.create",
                                Map.of("on", "vertex", "label", "user", "keys", List.of("handle"), "unique", true))
                        .toList();
            }
            List<Object> ends = IntStream.range(0, EDGE_ENDS)
                    .mapToObj(end ->
                            g.addV("user").property("handle", "end" + end).id().next())
                    .toList();
            List<Line> lines = new ArrayList<>();
            for (Upsert upsert : Upsert.values()) {
                Stream stream = new Stream(engine, g, ends, upsert);
                // One client leaves the compilers a core; among 16 they would get too little of it to finish.
                stream.run(1, (lines.isEmpty() ? 18 : 8) * options.seconds());
                stream.run(RemoteServer.MOST_CLIENTS, 4 * options.seconds());
                Line line = stream.run(RemoteServer.MOST_CLIENTS, 4 * options.seconds());
                System.err.printf("%s, %s: %s%n", engine.title(), upsert.title, Table.figure(line.rowsPerSecond()));
                lines.add(line);
            }
            long vertices = g.V().count().next()
                    - g.V().values("handle").dedup().count().next();
            long edges = g.V(ends).outE().count().next()
                    - g.V(ends).local(__.out().dedup()).count().next();
            return new Run(lines, vertices + edges);
        }
    }

    /** One kind of upsert, sent again after a conflict until it succeeds or the time is up. */
    private static final class Stream {
        private final LongAdder done = new LongAdder();
        private final LongAdder retries = new LongAdder();
        private final Clients clients;
        private final int rows;
        private volatile long deadline;

        Stream(Engine engine, GraphTraversalSource g, List<Object> ends, Upsert upsert) {
            rows = upsert.rows;
            clients = new Clients(turn -> {
                for (int attempt = 0; System.nanoTime() - deadline < 0; attempt++) {
                    try {
                        upsert.request(g, ends, turn).count().next();
                        done.increment();
                        break;
                    } catch (CompletionException failure) {
                        if (!isConflict(engine, failure)) {
                            throw failure;
                        }
                        retries.increment();
                        TimeUnit.MILLISECONDS.sleep(ThreadLocalRandom.current().nextInt(1 << Math.min(attempt, 8)));
                    }
                }
                return List.of();
            });
        }

        Line run(int writers, double seconds) throws Exception {
            done.reset();
            retries.reset();
            long start = System.nanoTime();
            deadline = start + (long) (seconds * 1e9);
            clients.run(writers, seconds);
            double requests = done.doubleValue();
            return new Line(
                    requests * rows * 1e6 / Timer.microsecondsSince(start),
                    retries.doubleValue() / Math.max(1, requests));
        }

        /** JanusGraph reports a lost race as any other error. */
        private static boolean isConflict(Engine engine, CompletionException failure) {
            return failure.getCause() instanceof ResponseException response
                    && (engine != Engine.CAIRN
                            || response.getResponseStatusCode() == ResponseStatusCode.SERVER_ERROR_TEMPORARY);
        }
    }
}
