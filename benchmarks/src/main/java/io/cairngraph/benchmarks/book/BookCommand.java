package io.cairngraph.benchmarks.book;

import io.cairngraph.benchmarks.harness.Engine;
import io.cairngraph.benchmarks.workload.Contest;
import io.cairngraph.benchmarks.workload.Dataset;
import io.cairngraph.benchmarks.workload.Row;
import io.cairngraph.benchmarks.workload.Workload;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.regex.Pattern;
import org.apache.tinkerpop.shaded.jackson.databind.ObjectMapper;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

/** A row is named by its line in the file and the beginning of its script. */
@Command(
        name = "book",
        description = "Scripts from a file, such as Practical Gremlin's examples, on air-routes beside TinkerGraph.")
public final class BookCommand implements Callable<Integer> {
    private static final int SHOWN = 70;

    /** Steps whose results depend on chance, on the clock, or on the order of elements, which each engine may choose. */
    private static final Pattern OPEN = Pattern.compile(
            "\\b(limit|range|tail|skip|sample|coin|timeLimit|profile|index)\\(|shuffle"
                    // Which path survives dedup(), the ids of properties, and the order of a valueMap()'s keys.
                    + "|dedup\\(.*path\\(|properties\\(.*(\\bid\\(|hasId|tokens)|valueMap\\(.*conjoin\\(",
            Pattern.DOTALL);

    /** The same, where only steps that give one result for each follow. */
    private static final Pattern OPEN_BUT_FOR_THE_NUMBER = Pattern.compile(
            "\\.(limit|range|tail|skip|sample)\\([\\d,\\s-]+\\)(\\s*\\.\\s*(path|by|valueMap|elementMap|project|select|id|label|fold|count|next|toList)\\([^()]*\\))*\\s*$");

    @Mixin
    private Contest contest = new Contest();

    @Parameters(description = "A file with a script on each line, as a JSON string. The scripts only read.")
    private Path file = Path.of("");

    @Override
    public Integer call() throws IOException, InterruptedException {
        List<String> lines = Files.readAllLines(file);
        List<Row> rows = rows(lines);
        System.out.printf("%d of the %d lines are traversals in TinkerPop's grammar.%n%n", rows.size(), lines.size());
        String name = Contest.nameOf("book", file);
        Dataset noFiles = new Dataset(contest.files(name, false, writer -> {}).toString(), Map.of(), Map.of());
        return contest.run(
                name,
                new Workload(noFiles, BookQueries.class.getName(), rows),
                List.of(Engine.CAIRN, Engine.TINKERGRAPH));
    }

    static List<Row> rows(List<String> lines) throws IOException {
        ObjectMapper json = new ObjectMapper();
        List<Row> rows = new ArrayList<>();
        for (int line = 0; line < lines.size(); line++) {
            String script = lines.get(line).isBlank() ? "" : json.readValue(lines.get(line), String.class);
            if (BookQueries.parse(script).isPresent()) {
                String text = script.replaceAll("\\s+", " ").replace(". ", ".");
                String name = (line + 1) + ": " + (text.length() > SHOWN ? text.substring(0, SHOWN) + "..." : text);
                rows.add(new Row(name, "", kind(script), List.of(Map.of(BookQueries.SCRIPT, script))));
            }
        }
        return rows;
    }

    private static Row.Kind kind(String script) {
        long open = OPEN.matcher(script).results().count();
        if (open == 0) {
            return Row.Kind.UNORDERED;
        }
        return open == 1 && OPEN_BUT_FOR_THE_NUMBER.matcher(script).find() ? Row.Kind.COUNTED : Row.Kind.UNCOMPARED;
    }
}
