package io.cairngraph.cli;

import io.cairngraph.CairnGraph;
import io.cairngraph.JobStatus;
import io.cairngraph.server.query.Queries;
import io.cairngraph.server.query.Query;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.NoSuchElementException;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import org.apache.tinkerpop.gremlin.util.iterator.IteratorUtils;
import org.apache.tinkerpop.shaded.jackson.core.JsonProcessingException;
import org.apache.tinkerpop.shaded.jackson.core.type.TypeReference;
import org.apache.tinkerpop.shaded.jackson.databind.DeserializationFeature;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(name = "query", description = "Run one traversal as one transaction, and print one result a line.")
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
            description = "Values for the traversal's variables, such as {\"code\":\"AUS\"}.")
    private String parameters = "{}";

    @Parameters(paramLabel = "GREMLIN", description = "The traversal, or - to read it from standard input.")
    private String gremlin;

    @Override
    public Integer call() throws Exception {
        String script = gremlin.equals("-") ? new String(System.in.readAllBytes(), StandardCharsets.UTF_8) : gremlin;
        Optional<RemoteServer> server = serverOptions.find(graphOptions);
        if (server.isPresent()) {
            print(server.get().query(script, parameters()).iterator());
        } else {
            runLocally(Queries.local(script, parameters()));
        }
        return 0;
    }

    private Map<String, Object> parameters() {
        try {
            return RemoteServer.JSON
                    .readerFor(new TypeReference<Map<String, Object>>() {})
                    .with(DeserializationFeature.USE_LONG_FOR_INTS)
                    .readValue(parameters);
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
                print(results);
                return;
            }
            // Nothing is printed that a failed commit would make untrue.
            List<String> lines = IteratorUtils.list(IteratorUtils.map(results, String::valueOf));
            if (query.outline().ending() != Query.Ending.ROLLBACK) {
                graph.tx().commit();
            }
            print(lines.iterator());
            awaitDetachedRuns(graph, earlierJobs);
        } catch (NoSuchElementException e) {
            throw new IllegalArgumentException("next() found no result.", e);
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

    /** Stops when nobody reads any more, as after {@code | head}. */
    private void print(Iterator<?> results) {
        PrintWriter out = spec.commandLine().getOut();
        for (long count = 1; results.hasNext(); count++) {
            out.append(String.valueOf(results.next())).append(System.lineSeparator());
            if (count % 1_000 == 0 && out.checkError()) {
                return;
            }
        }
        out.flush();
    }
}
