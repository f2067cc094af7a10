package io.cairngraph.cli;

import static io.cairngraph.cli.Figures.count;
import static io.cairngraph.cli.Figures.number;

import java.io.IOException;
import java.io.PrintWriter;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(name = "job", description = "Start, watch and cancel the work that goes on beside queries.")
final class JobCommand {
    private static final long POLL_MILLIS = 100;

    @Spec
    private CommandSpec spec;

    /** Names a label. */
    static final class LabelOptions {
        @Parameters(index = "0", paramLabel = "LABEL")
        private String label;

        @Option(names = "--edge", description = "The label is of edges, not of vertices.")
        private boolean edge;

        Map<String, Object> parameters() {
            return new HashMap<>(Map.of("on", edge ? "edge" : "vertex", "label", label));
        }
    }

    @Command(name = "list", description = "Print the jobs that run and the last hundred that ended.")
    void list(@Mixin SpaceOptions options) throws IOException {
        try (OpenServices services = options.open()) {
            services.all("cairn.job.list", Map.of()).forEach(this::print);
        }
    }

    @Command(name = "wait", description = "Show a job's progress until it ends. Exits with 1 unless it is done.")
    void await(@Mixin SpaceOptions options, @Parameters(paramLabel = "ID") long id)
            throws IOException, InterruptedException {
        try (OpenServices services = options.open()) {
            print(watch(services, id, spec));
        }
    }

    @Command(name = "cancel", description = "Stop a job.")
    void cancel(@Mixin SpaceOptions options, @Parameters(paramLabel = "ID") long id) throws IOException {
        print(options.call("cairn.job.cancel", Map.of("id", id)));
    }

    @Command(name = "index", description = "Build an index, unless there is such a one.")
    void index(
            @Mixin SpaceOptions options,
            @Mixin LabelOptions label,
            @Parameters(index = "1..*", arity = "1..*", paramLabel = "KEY") List<String> keys,
            @Option(names = "--unique", description = "No two elements may share the values.") boolean unique)
            throws IOException, InterruptedException {
        Map<String, Object> parameters = label.parameters();
        parameters.putAll(Map.of("keys", keys, "unique", unique));
        run(options, "cairn.index.create", parameters);
    }

    @Command(name = "drop-index", description = "Drop an index.")
    void dropIndex(@Mixin SpaceOptions options, @Parameters(paramLabel = "NAME") String name) throws IOException {
        if (!Boolean.TRUE.equals(
                options.call("cairn.index.drop", Map.of("name", name)).get("dropped"))) {
            throw new IllegalArgumentException("There is no index " + name + ".");
        }
    }

    @Command(name = "empty-label", description = "Remove a label's elements. This cannot be undone.")
    void emptyLabel(@Mixin SpaceOptions options, @Mixin LabelOptions label) throws IOException, InterruptedException {
        run(options, "cairn.label.empty", label.parameters());
    }

    @Command(name = "drop-label", description = "Remove a label with its elements and indexes. This cannot be undone.")
    void dropLabel(@Mixin SpaceOptions options, @Mixin LabelOptions label) throws IOException, InterruptedException {
        run(options, "cairn.label.drop", label.parameters());
    }

    @Command(name = "clear", description = "Remove every vertex and edge. This cannot be undone.")
    void clear(@Mixin SpaceOptions options) throws IOException, InterruptedException {
        run(options, "cairn.clear", Map.of());
    }

    @Command(name = "sweep", description = "Remove what has expired.")
    void sweep(@Mixin SpaceOptions options) throws IOException, InterruptedException {
        run(options, "cairn.sweep", Map.of());
    }

    @Command(name = "compact", description = "Rewrite the files without what was deleted.")
    void compact(@Mixin SpaceOptions options) throws IOException, InterruptedException {
        run(options, "cairn.compact", Map.of());
    }

    private void run(SpaceOptions options, String service, Map<String, ?> parameters)
            throws IOException, InterruptedException {
        try (OpenServices services = options.open()) {
            print(run(services, service, parameters, spec));
        }
    }

    /** Starts a job and gives it when it is done. It is polled, since a server limits the time of one request. */
    static Map<?, ?> run(OpenServices services, String service, Map<String, ?> parameters, CommandSpec spec)
            throws IOException, InterruptedException {
        Map<String, Object> detached = new HashMap<>(parameters);
        detached.put("wait", false);
        return watch(services, number(services.one(service, detached), "id"), spec);
    }

    private static Map<?, ?> watch(OpenServices services, long id, CommandSpec spec)
            throws IOException, InterruptedException {
        try (ProgressBar bar = new ProgressBar(spec.commandLine().getErr(), Terminal.isInteractive())) {
            while (true) {
                Map<?, ?> job = services.one("cairn.job.status", Map.of("id", id));
                if ("done".equals(job.get("state"))) {
                    return job;
                }
                if (job.containsKey("ended")) {
                    throw new IllegalStateException(
                            job.containsKey("error")
                                    ? String.valueOf(job.get("error"))
                                    : "Job " + id + " ended as " + job.get("state") + ".");
                }
                if (job.containsKey("total")) {
                    long total = number(job, "total");
                    bar.update(total == 0 ? 0 : (double) number(job, "done") / total, String.valueOf(job.get("stage")));
                }
                Thread.sleep(POLL_MILLIS);
            }
        }
    }

    private void print(Map<?, ?> job) {
        Object detail = "";
        if (job.containsKey("error")) {
            detail = job.get("error");
        } else if (job.get("result") instanceof Map<?, ?> result && !result.isEmpty()) {
            detail = result;
        } else if (job.containsKey("stage") && !job.containsKey("ended")) {
            detail = job.get("stage") + ", " + count(job, "done") + " of " + count(job, "total");
        }
        PrintWriter out = spec.commandLine().getOut();
        out.println(String.format(
                        "%-4s %-10s %s  %s",
                        job.get("id"),
                        job.get("state"),
                        job.get(job.containsKey("description") ? "description" : "kind"),
                        detail)
                .stripTrailing());
        out.flush();
    }
}
