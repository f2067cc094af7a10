package io.cairngraph.benchmarks.workload;

import static org.assertj.core.api.Assertions.assertThat;

import io.cairngraph.benchmarks.harness.Engine;
import io.cairngraph.benchmarks.harness.Measurement;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import org.apache.tinkerpop.gremlin.structure.Graph;

/** Runs workloads in the test's own JVM. */
public final class Workloads {
    private Workloads() {}

    public static Path write(Path folder, Contest.Generator generator) throws IOException {
        Path files = Files.createDirectory(folder.resolve("files"));
        try (CsvGraphWriter writer = new CsvGraphWriter(files, true)) {
            generator.write(writer);
        }
        return files;
    }

    /** Each row's first pass, by the row's name. */
    public static Map<String, Measurement> run(Engine engine, Mode mode, Workload workload, Path folder, double budget)
            throws Exception {
        Job job = new Job(engine, mode, workload, workload.rows(), folder.toString(), 0, budget);
        GremlinDatabase database = new GremlinDatabase(job);
        if (engine.usesDisk()) {
            database.load();
        }
        database.open();
        Map<String, Measurement> measured = new LinkedHashMap<>();
        try (Graph unused = database.graph()) {
            JobRunner.run(job, database, each -> measured.put(each.row(), each));
        }
        return measured;
    }

    /** Every spelling finds something and has one answer on both engines, and the query has its other texts. */
    public static void assertOneAnswerEach(Workload workload, Path folder, Engine... withTexts) throws Exception {
        Map<String, Measurement> expected = run(Engine.TINKERGRAPH, Mode.EMBEDDED, workload, folder, 600);
        Map<String, Measurement> found = run(Engine.CAIRN, Mode.EMBEDDED, workload, folder, 600);
        Map<String, String> answers = new HashMap<>();
        for (Row row : workload.rows()) {
            Measurement rival = expected.get(row.name());
            if (Outcome.of(rival) != Outcome.ABSENT) {
                assertThat(Outcome.of(rival)).as(rival.toString()).isEqualTo(Outcome.MEASURED);
                assertThat(rival.answer()).as(row.name()).doesNotMatch("(\\[0?\\])+ #.*");
                answers.putIfAbsent(row.query(), rival.answer());
                assertThat(rival.answer()).as(row.name() + " on TinkerGraph").isEqualTo(answers.get(row.query()));
            }
            assertThat(found.get(row.name()).answer()).as(row.name()).isEqualTo(answers.get(row.query()));
            for (Engine engine : withTexts) {
                assertThat(new QueryTexts(workload.gremlin(), engine).find(row.query()))
                        .as(row.name())
                        .isPresent();
            }
        }
    }
}
