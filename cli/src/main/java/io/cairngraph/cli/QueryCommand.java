package io.cairngraph.cli;

import io.cairngraph.CairnGraph;
import io.cairngraph.JobStatus;
import io.cairngraph.cli.output.Output;
import io.cairngraph.server.query.Queries;
import io.cairngraph.server.query.Query;
import io.cairngraph.store.rocks.NativeLibrary;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import org.apache.tinkerpop.gremlin.util.iterator.IteratorUtils;
import org.apache.tinkerpop.shaded.jackson.core.JsonProcessingException;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(name = "query", description = "Run a script as one transaction, and print its results.")
final class QueryCommand implements Callable<Integer> {
    @Spec
    private CommandSpec spec;

    @Mixin
    private GraphOptions graphOptions;

    @Mixin
    private ServerOptions serverOptions;

    @Option(
            names = "--parameters",
            paramLabel = "JSON",
            description = "Values for the script's variables, such as {\"code\":\"AUS\"}.")
    private @Nullable String parameters;

    @Option(names = "--output", paramLabel = "FORM", description = "lines (the default), table, csv or jsonl.")
    private Output output = Output.LINES;

    @Parameters(paramLabel = "GREMLIN", description = "The script, or - to read it from standard input.")
    private String gremlin;

    @Override
    public Integer call() throws Exception {
        String script = gremlin.equals("-") ? new String(System.in.readAllBytes(), StandardCharsets.UTF_8) : gremlin;
        Optional<RemoteServer> server = serverOptions.find(graphOptions);
        if (server.isPresent()) {
            List<?> results = output == Output.LINES
                    ? server.get().query(script, parameters())
                    : server.get().values(script, parameters(), Map.of());
            print(capture(results.iterator()));
        } else {
            // The store's library loads while the script is parsed.
            NativeLibrary.loadInBackground();
            runLocally(Queries.local(script, parameters()));
        }
        return 0;
    }

    private Map<String, Object> parameters() {
        if (parameters == null) {
            return Map.of();
        }
        try {
            return Json.parameters(parameters);
        } catch (JsonProcessingException e) {
            throw new IllegalArgumentException("--parameters must be a JSON object: " + e.getOriginalMessage(), e);
        }
    }

    private void runLocally(Query query) throws Exception {
        if (!query.outline().mayWrite() && !graphOptions.isOnCluster() && !Files.exists(graphOptions.directory())) {
            throw new IOException(
                    "There is no folder " + graphOptions.directory() + ". A query that writes creates it.");
        }
        try (CairnGraph graph = graphOptions.open()) {
            Set<Long> earlierJobs =
                    graph.jobs().list().stream().map(JobStatus::id).collect(Collectors.toSet());
            Iterator<?> results = query.start(graph.traversal());
            if (!query.outline().mayWrite()) {
                print(capture(results));
                return;
            }
            // Nothing is printed that a failed commit would make untrue.
            List<@Nullable Object> captured = IteratorUtils.list(capture(results));
            if (query.outline().ending() != Query.Ending.ROLLBACK) {
                graph.tx().commit();
            }
            print(captured.iterator());
            awaitDetachedRuns(graph, earlierJobs);
        }
    }

    /** An algorithm's job would end with this process, and unlike other jobs it does not resume. */
    private static void awaitDetachedRuns(CairnGraph graph, Set<Long> earlierJobs) {
        for (JobStatus job : graph.jobs().list()) {
            if (job.kind().startsWith("algo.") && !earlierJobs.contains(job.id())) {
                graph.jobs().get(job.id()).await();
            }
        }
    }

    private Iterator<@Nullable Object> capture(Iterator<?> results) {
        return IteratorUtils.map(results, output::capture);
    }

    private void print(Iterator<@Nullable Object> captured) {
        output.print(captured, spec.commandLine().getOut());
    }
}
