package io.cairngraph.benchmarks.width;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.cairngraph.benchmarks.harness.Engine;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class QueriesTest {
    @TempDir
    Path folder;

    @Test
    void cairnAnswersAsTinkerGraphOnAirRoutes() throws Exception {
        assertSameAnswers(new AirRoutes());
    }

    @Test
    void cairnAnswersAsTinkerGraphOnTheSnbSample() throws Exception {
        Path sample = Path.of("../../shared/data/snb-sample");
        assumeTrue(Files.isDirectory(sample), "no SNB sample beside the checkout");
        assertSameAnswers(new SocialNetwork(sample));
    }

    @Test
    void cairnAnswersAsTinkerGraphOnPayments() throws Exception {
        assertSameAnswers(new Payments(2000));
    }

    private void assertSameAnswers(Dataset dataset) throws Exception {
        Map<String, String> expected = answers(Engine.TINKERGRAPH, dataset);

        assertThat(expected).hasSameSizeAs(dataset.queries());
        assertThat(expected.values()).noneMatch(answer -> answer.startsWith("[] ") || answer.startsWith("[0] "));
        assertThat(answers(Engine.CAIRN, dataset)).containsExactlyEntriesOf(expected);
    }

    private Map<String, String> answers(Engine engine, Dataset dataset) throws Exception {
        Map<String, String> answers = new LinkedHashMap<>();
        new QueryRunner(
                        engine,
                        folder,
                        0,
                        Pattern.compile(""),
                        measured -> answers.put(measured.row(), measured.answer()))
                .run(dataset);
        return answers;
    }
}
