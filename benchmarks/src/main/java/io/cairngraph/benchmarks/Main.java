package io.cairngraph.benchmarks;

import io.cairngraph.benchmarks.book.BookCommand;
import io.cairngraph.benchmarks.cluster.ClusterCommand;
import io.cairngraph.benchmarks.cluster.FailoverCommand;
import io.cairngraph.benchmarks.cluster.OutgrowCommand;
import io.cairngraph.benchmarks.growth.ChurnCommand;
import io.cairngraph.benchmarks.growth.GrowthCommand;
import io.cairngraph.benchmarks.growth.SoakCommand;
import io.cairngraph.benchmarks.jobs.JobsCommand;
import io.cairngraph.benchmarks.jobs.TtlCommand;
import io.cairngraph.benchmarks.large.LargeCommand;
import io.cairngraph.benchmarks.load.LoadCommand;
import io.cairngraph.benchmarks.patterns.LsqbCommand;
import io.cairngraph.benchmarks.patterns.PathsCommand;
import io.cairngraph.benchmarks.patterns.PatternsCommand;
import io.cairngraph.benchmarks.recovery.RecoveryCommand;
import io.cairngraph.benchmarks.search.SearchCommand;
import io.cairngraph.benchmarks.snb.SnbCommand;
import io.cairngraph.benchmarks.social.RivalsCommand;
import io.cairngraph.benchmarks.sources.SourcesCommand;
import io.cairngraph.benchmarks.width.WidthCommand;
import io.cairngraph.benchmarks.wire.UpsertsCommand;
import io.cairngraph.benchmarks.wire.WireCommand;
import io.cairngraph.benchmarks.writes.WritesCommand;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ScopeType;

/** The entry point of {@code benchmarks/run}. A benchmark exits with 1 if answers differ or Cairn fails. */
@Command(
        name = "benchmarks/run",
        description = "Times Cairn beside its rivals.",
        mixinStandardHelpOptions = true,
        showDefaultValues = true,
        scope = ScopeType.INHERIT,
        subcommands = {
            RivalsCommand.class,
            io.cairngraph.benchmarks.analytics.AnalyticsCommand.class,
            WidthCommand.class,
            SnbCommand.class,
            PatternsCommand.class,
            LsqbCommand.class,
            PathsCommand.class,
            BookCommand.class,
            WritesCommand.class,
            LargeCommand.class,
            LoadCommand.class,
            SourcesCommand.class,
            SearchCommand.class,
            JobsCommand.class,
            TtlCommand.class,
            GrowthCommand.class,
            ChurnCommand.class,
            SoakCommand.class,
            RecoveryCommand.class,
            WireCommand.class,
            UpsertsCommand.class,
            ClusterCommand.class,
            FailoverCommand.class,
            OutgrowCommand.class,
        })
public final class Main {
    private Main() {}

    public static void main(String[] arguments) {
        System.exit(new CommandLine(new Main()).execute(arguments));
    }
}
