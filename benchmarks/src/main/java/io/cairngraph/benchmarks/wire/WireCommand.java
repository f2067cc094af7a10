package io.cairngraph.benchmarks.wire;

import io.cairngraph.benchmarks.harness.Answers;
import io.cairngraph.benchmarks.harness.Engine;
import io.cairngraph.benchmarks.harness.Jvm;
import io.cairngraph.benchmarks.harness.Operation;
import io.cairngraph.benchmarks.harness.Options;
import io.cairngraph.benchmarks.harness.Scratch;
import io.cairngraph.benchmarks.harness.Table;
import io.cairngraph.benchmarks.social.Contender;
import io.cairngraph.benchmarks.social.SocialDatabase;
import io.cairngraph.benchmarks.social.SocialGraph;
import io.cairngraph.benchmarks.wire.Clients.Outcome;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.apache.tinkerpop.gremlin.driver.Result;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Reports throughput and latency of reads on both servers. */
@Command(
        name = "wire",
        description = "Cairn's server beside a stock Gremlin Server on TinkerGraph, with 1 and 16 clients.")
public final class WireCommand implements Callable<Integer> {
    private record Request(String name, double target, Operation operation) {}

    private record Line(String name, double target, Outcome outcome, String answer) {}

    @Mixin
    private Options options = new Options();

    @Option(names = "--people", description = "Vertices in the graph, which has ten times as many edges.")
    private int people = 200_000;

    @Override
    public Integer call() throws Exception {
        List<Line> stock = run(Engine.TINKERGRAPH);
        List<Line> cairn = run(Engine.CAIRN);
        Table table =
                new Table(List.of("Requests/s", "Cairn", "Stock", "Ratio", "Target", "Cairn p99 µs", "Stock p99 µs"));
        boolean agree = true;
        for (int index = 0; index < cairn.size(); index++) {
            Line line = cairn.get(index);
            Outcome rival = stock.get(index).outcome();
            agree &= line.answer().equals(stock.get(index).answer());
            double ratio = line.outcome().requestsPerSecond() / rival.requestsPerSecond();
            table.add(List.of(
                    line.name(),
                    Table.figure(line.outcome().requestsPerSecond()),
                    Table.figure(rival.requestsPerSecond()),
                    Table.ratio(ratio),
                    Table.verdict(ratio, line.target()),
                    Table.figure(line.outcome().p99Microseconds()),
                    Table.figure(rival.p99Microseconds())));
        }
        System.out.println(table);
        System.out.println(agree ? "All answers agree." : "ANSWERS DIFFER");
        return agree ? 0 : 1;
    }

    private List<Line> run(Engine engine) throws Exception {
        Jvm jvm = Jvm.of(engine, options);
        SocialGraph data = new SocialGraph(people);
        try (Scratch copy = new SocialDatabase(engine, data, options).copy(jvm);
                RemoteServer server = engine == Engine.CAIRN
                        ? new RemoteServer(jvm, CairnHost.class.getName(), Contender.store(copy.path()))
                        : new RemoteServer(jvm, StockServer.class.getName(), copy.path(), people)) {
            List<Request> requests = requests(server, data);
            // The driver, the server and their compilers share the cores, so warming up takes long.
            new Clients(turn -> requests.get(turn % requests.size()).operation().run(turn / requests.size()))
                    .run(1, 15 * options.seconds());
            List<Line> lines = new ArrayList<>();
            for (Request request : requests) {
                String answer = Answers.fingerprint(
                        List.of(request.operation().run(0), request.operation().run(1)), false);
                Clients clients = new Clients(request.operation());
                clients.run(RemoteServer.MOST_CLIENTS, 2 * options.seconds());
                for (int count : List.of(1, RemoteServer.MOST_CLIENTS)) {
                    String name = request.name() + ", " + count + (count == 1 ? " client" : " clients");
                    lines.add(new Line(name, request.target(), clients.run(count, 2 * options.seconds()), answer));
                }
            }
            return lines;
        }
    }

    private static List<Request> requests(RemoteServer server, SocialGraph data) {
        List<Object> ids = IntStream.range(0, SocialGraph.STARTS)
                .mapToObj(turn -> server.g
                        .V()
                        .has("person", "name", data.name(data.start(turn)))
                        .id()
                        .next())
                .toList();
        IntFunction<Object> start = turn -> ids.get(turn % ids.size());
        return List.of(
                new Request(
                        "property by id",
                        1.5,
                        turn -> server.g.V(start.apply(turn)).values("name").toList()),
                new Request(
                        "1 hop, names",
                        1.5,
                        turn -> server.g
                                .V(start.apply(turn))
                                .out("knows")
                                .values("name")
                                .toList()),
                new Request(
                        "1 hop, as a script",
                        1.5,
                        turn -> server
                                .scripts
                                .submit("g.V(start).out('knows').values('name')", Map.of("start", start.apply(turn)))
                                .all()
                                .get()
                                .stream()
                                .map(Result::getObject)
                                .toList()),
                new Request(
                        "3 hops, distinct count",
                        4,
                        turn -> server.g
                                .V(start.apply(turn))
                                .out("knows")
                                .out("knows")
                                .out("knows")
                                .dedup()
                                .count()
                                .toList()));
    }
}
