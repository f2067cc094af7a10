package io.cairngraph.benchmarks.snb;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.cairngraph.benchmarks.harness.Engine;
import io.cairngraph.benchmarks.workload.CsvFile;
import io.cairngraph.benchmarks.workload.Dataset;
import io.cairngraph.benchmarks.workload.Workload;
import io.cairngraph.benchmarks.workload.Workloads;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SnbQueriesTest {
    @TempDir
    Path folder;

    @Test
    void bothSpellingsAnswerAlikeOnCairnAndTinkerGraph() throws Exception {
        Path files = Workloads.write(folder, writer -> SnbGenerator.write(0.004, writer));
        Workload workload = SnbCommand.workload(files, 2);

        assertThat(workload.rows()).hasSize(2 * 21 + 8);
        Workloads.assertOneAnswerEach(workload, folder, Engine.NEO4J);
    }

    @Test
    void ldbcFilesKeepEveryElement() throws Exception {
        Path data = Path.of("../../shared/data/snb-interactive");
        assumeTrue(Files.isDirectory(data), "no SNB data beside the checkout");
        Dataset dataset = SnbCommand.workload(Workloads.write(folder, new LdbcFiles(data)::write), 1)
                .dataset();

        assertThat(rows(dataset.vertexFiles())).isEqualTo(34_735);
        assertThat(rows(dataset.edgeFiles())).isEqualTo(70_842);
    }

    private static long rows(List<CsvFile> files) {
        return files.stream().flatMap(CsvFile::rows).count();
    }
}
